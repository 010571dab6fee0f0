#include <sycl/device_copyable.hpp>

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace {

struct declared {
  // NOLINTNEXTLINE(modernize-use-equals-default): it must not be trivial.
  declared(const declared &) {}
};

} // namespace

template <>
struct sycl::is_device_copyable<declared> : std::true_type {};

namespace {

template <class T>
constexpr int copyable_forms =
    sycl::is_device_copyable_v<const T> +
    sycl::is_device_copyable_v<volatile T> +
    sycl::is_device_copyable_v<const volatile T[2][3]> +
    sycl::is_device_copyable_v<std::array<T, 2>> +
    sycl::is_device_copyable_v<std::optional<T>[2]> +
    sycl::is_device_copyable_v<std::pair<int, const T>> +
    sycl::is_device_copyable_v<std::tuple<T, std::variant<int, T>>>;

TEST(DeviceCopyable, PassesToQualifiedAndCompoundTypes) {
  EXPECT_EQ(copyable_forms<std::string_view>, 7);
  EXPECT_EQ(copyable_forms<declared>, 7);
  EXPECT_EQ(copyable_forms<std::string>, 0);
}

} // namespace
