#include <sycl/ext/oneapi/experimental/device_global.hpp>

#include <gtest/gtest.h>

using namespace sycl::ext::oneapi::experimental;

namespace {

using three =
    decltype(properties{init_mode_reset, device_image_scope, host_access_read});

TEST(properties, TheOrderDoesNotChangeTheType) {
  static_assert(std::is_same_v<three, decltype(properties(
                                          host_access_read, init_mode_reset,
                                          device_image_scope))>);
  static_assert(std::is_same_v<empty_properties_t, decltype(properties{})>);
  static_assert(is_property_list_v<three> && !is_property_list_v<int>);
  static_assert(!std::is_constructible_v<three, decltype(host_access_none)>);
}

TEST(properties, AListTellsItsValues) {
  EXPECT_TRUE(three::has_property<device_image_scope_key>());
  EXPECT_FALSE(three::has_property<implement_in_csr_key>());
  EXPECT_EQ(three::get_property<host_access_key>().value,
            host_access_enum::read);
  EXPECT_TRUE(three::get_property<init_mode_key>() == init_mode_reset);
  EXPECT_TRUE(three::get_property<init_mode_key>() != init_mode_reprogram);
}

TEST(device_global, HasTheTraitsOfItsExtension) {
  using array = device_global<int[2][3], three>;
  static_assert(is_property_key_v<host_access_key> && !is_property_key_v<int>);
  static_assert(is_property_key_of_v<host_access_key, array>);
  static_assert(
      is_property_value_of_v<init_mode_key::value_t<init_mode_enum::reset>,
                             array>);
  static_assert(!is_property_key_of_v<host_access_key, int>);
  static_assert(array::get_property<host_access_key>() == host_access_read);
  static_assert(std::is_same_v<array::element_type, int[3]>);
  static_assert(std::is_same_v<decltype(std::declval<const array &>()[0]),
                               const int (&)[3]>);
}

// The runtime takes the initial value from these bytes.
TEST(device_global, IsJustItsInitialValue) {
  static constexpr device_global<short> original{3};
  static constexpr device_global<long long> converted{original};
  static_assert(sizeof original == sizeof(short));
  EXPECT_EQ(converted.get(), 3);
}

} // namespace
