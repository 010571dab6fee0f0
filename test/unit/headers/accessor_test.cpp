// The types that buffers and accessors deduce, convert to and give, and what
// they do with no device.

#include <sycl/accessor.hpp>
#include <sycl/host_accessor.hpp>

#include <gtest/gtest.h>

#include <cstddef>
#include <memory>
#include <mutex>
#include <type_traits>
#include <unordered_set>
#include <utility>

namespace {

using sycl::access_mode;
using sycl::accessor;
using sycl::host_accessor;
using sycl::target;
namespace property = sycl::property;

#define EXPECT_TYPE(expression, ...)                                           \
  static_assert(std::is_same_v<decltype(expression), __VA_ARGS__>)

[[maybe_unused]] void deductions(sycl::buffer<int, 2> &grid,
                                 sycl::buffer<const int> &fixed,
                                 sycl::handler &cgh) {
  EXPECT_TYPE(accessor(grid), accessor<int, 2>);
  EXPECT_TYPE(accessor(fixed, cgh), accessor<const int>);
  EXPECT_TYPE(accessor(grid, cgh, {sycl::no_init}), accessor<int, 2>);
  EXPECT_TYPE(
      accessor(grid, cgh, {1, 1}, {0, 1}, sycl::write_only, {sycl::no_init}),
      accessor<int, 2, access_mode::write>);
  EXPECT_TYPE(grid.get_access(sycl::read_only_host_task),
              accessor<int, 2, access_mode::read, target::host_task>);
  EXPECT_TYPE(grid.get_access(), accessor<int, 2>);
  EXPECT_TYPE(grid.get_access<access_mode::write>(),
              accessor<int, 2, access_mode::write, target::host_buffer>);
  EXPECT_TYPE(grid.get_host_access(cgh, sycl::read_only_host_task),
              host_accessor<int, 2, access_mode::read>);
  EXPECT_TYPE(accessor(grid, sycl::read_only).get_pointer(),
              sycl::global_ptr<const int>);
  EXPECT_TYPE(accessor(grid, sycl::write_only_host_task).get_pointer(), int *);
  EXPECT_TYPE(grid.get_access<access_mode::atomic>(cgh)[0][0],
              sycl::atomic<int>);
  EXPECT_TYPE(grid.reinterpret<const float>(), sycl::buffer<const float, 2>);
}

template <class T, access_mode Mode>
using with = accessor<T, 1, Mode>;

static_assert(
    std::is_convertible_v<accessor<const int>, with<int, access_mode::read>>);
static_assert(
    !std::is_convertible_v<with<int, access_mode::write>, accessor<const int>>);
static_assert(!std::is_convertible_v<accessor<int>, host_accessor<int>>);
static_assert(!std::is_convertible_v<accessor<int>, accessor<const float>>);
static_assert(std::is_convertible_v<sycl::local_accessor<int>,
                                    sycl::local_accessor<const int>>);
static_assert(!std::is_convertible_v<sycl::local_accessor<const int>,
                                     sycl::local_accessor<int>>);
static_assert(!std::is_assignable_v<const accessor<const int, 0> &, int>);
static_assert(!std::is_constructible_v<accessor<int>, sycl::buffer<int> &,
                                       decltype(sycl::read_only)>);
static_assert(
    sycl::is_property_of_v<property::buffer::use_mutex, sycl::buffer<int>>);
static_assert(
    !sycl::is_property_of_v<property::buffer::use_mutex, accessor<int>>);

TEST(accessors, OnlyCopiesAreEqual) {
  sycl::buffer<int> first(1);
  sycl::buffer<int> second(1);
  accessor one(first);
  std::unordered_set<accessor<int>> all{one, accessor(one), accessor(first),
                                        accessor(second), accessor<int>()};
  EXPECT_EQ(all.size(), 4U);
  EXPECT_TRUE(accessor<const int>(one) == accessor<const int>(one));
  EXPECT_TRUE(host_accessor(first) != host_accessor(first));
}

TEST(accessors, OneOfNoDimensionsIsEmptyIfItsBufferIs) {
  sycl::buffer<int> none(sycl::range(0));
  host_accessor<int, 0> view(none);
  EXPECT_TRUE(view.empty());
  EXPECT_EQ(view.begin(), view.end());
}

TEST(accessors, KeepTheirProperties) {
  sycl::buffer<int> data(1);
  accessor discarding(data, sycl::no_init);
  accessor<int> plain;
  plain.swap(discarding);
  EXPECT_TRUE(plain.is_placeholder());
  EXPECT_TRUE(plain.has_property<property::no_init>());
  EXPECT_FALSE(discarding.has_property<property::no_init>());
  EXPECT_THROW(discarding.get_property<property::no_init>(), sycl::exception);
}

TEST(buffers, PassTheirPropertiesOn) {
  std::mutex mutex;
  const int fixed[2] = {};
  sycl::buffer<const int> whole(
      fixed, 2,
      {property::buffer::use_host_ptr(), property::buffer::use_mutex(mutex)});
  auto part = sycl::buffer<const int>(whole, 1, 1).reinterpret<const char>();
  EXPECT_EQ(part.get_property<property::buffer::use_mutex>().get_mutex_ptr(),
            &mutex);
  EXPECT_THROW(part.get_property<property::buffer::context_bound>(),
               sycl::exception);
  EXPECT_EQ(part.get_host_access().get_pointer(),
            static_cast<const void *>(fixed + 1));
}

template <class T>
struct failing_allocator {
  using value_type = T;
  T *allocate(std::size_t) { return nullptr; }
  void deallocate(T *, std::size_t) {}
};

TEST(buffers, ReportAnAllocatorThatFails) {
  sycl::buffer<int, 1, failing_allocator<int>> data(4);
  auto bytes = data.reinterpret<char>();
  EXPECT_TYPE(bytes.get_allocator(), failing_allocator<char>);
  EXPECT_THROW(bytes.get_host_access(), sycl::exception);
}

TEST(buffers, WriteBackToEveryKindOfDestination) {
  auto write_back_to = [](auto destination) {
    sycl::buffer<int> data(1);
    data.get_host_access()[0] = 7;
    data.set_final_data(std::move(destination));
  };
  double converted = 0;
  int untyped = 0;
  std::shared_ptr<int[]> shared(new int[1]);
  write_back_to(&converted);
  write_back_to(static_cast<void *>(&untyped));
  write_back_to(shared);
  write_back_to(std::weak_ptr<int>());
  write_back_to(static_cast<int *>(nullptr));
  EXPECT_EQ(converted, 7);
  EXPECT_EQ(untyped, 7);
  EXPECT_EQ(shared[0], 7);
}

} // namespace
