#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/nd_range.hpp>

#include <gtest/gtest.h>

namespace {

using sycl::id;
using sycl::range;
using sycl::detail::factory;

static_assert(std::is_same_v<decltype(range{1, 2}), range<2>>);
static_assert(std::is_same_v<decltype(id{1, 2, 3}), id<3>>);
static_assert(std::is_trivially_copyable_v<sycl::item<3>>);
static_assert(std::is_empty_v<sycl::nd_item<3>>);
static_assert(!std::is_convertible_v<id<2>, std::size_t>);
static_assert(!std::is_convertible_v<std::size_t, range<2>>);
static_assert(!std::is_default_constructible_v<sycl::nd_item<1>>);

TEST(IndexSpace, StartsAtZero) {
  EXPECT_TRUE(id<3>() == id(0, 0, 0));
  EXPECT_EQ(range<2>().size(), 0u);
}

TEST(IndexSpace, OperatorsWorkElementByElement) {
  const range a{12, 7}, b{5, 2};
  EXPECT_TRUE(a + b == range(17, 9));
  EXPECT_TRUE(a % b == range(2, 1));
  EXPECT_TRUE((a << 1) == range(24, 14));
  EXPECT_TRUE(100 / a == range(8, 14));
  EXPECT_TRUE((a > 7) == range(1, 0));
  EXPECT_TRUE((a && range(0, 3)) == range(0, 1));
  EXPECT_TRUE(-a + a == range(0, 0));
  EXPECT_TRUE(a != range(12, 8));
}

TEST(IndexSpace, AssignmentsUpdateInPlace) {
  id index{1, 2};
  index *= 3;
  index += range(10, 20);
  EXPECT_TRUE(index++ == id(13, 26));
  EXPECT_TRUE(index-- == id(14, 27));
  EXPECT_TRUE(--index == id(12, 25));
}

TEST(IndexSpace, OneDimensionalIdActsAsANumber) {
  const id index{3};
  const int values[] = {0, 10, 20, 30, 40};
  EXPECT_EQ(values[index], 30);
  EXPECT_EQ(*(values + index), 30);
  EXPECT_EQ(values[index + 1], 40);
  EXPECT_EQ(index * 0.5, 1.5);
  EXPECT_TRUE(index == 3 && 4u != index && index < 4L);
}

TEST(IndexSpace, ItemsLinearIdLeavesOutTheOffset) {
  const auto item =
      factory::make<sycl::item<2>>(id(12, 23), range(4, 5), id(10, 20));
  EXPECT_EQ(item.get_linear_id(), 13u);
  EXPECT_TRUE(id<2>(item) - item.get_offset() == id(2, 3));
}

TEST(IndexSpace, ItemConverts) {
  const auto plain = factory::make<sycl::item<1, false>>(id(7), range(9));
  const sycl::item<1> item = plain;
  const id<1> index = item;
  const int number = item;
  EXPECT_EQ(index[0], 7u);
  EXPECT_EQ(number, 7);
  EXPECT_EQ(item.get_offset()[0], 0u);
}

TEST(IndexSpace, NdRangeCountsGroups) {
  const sycl::nd_range space{range{8, 12}, range{2, 4}};
  EXPECT_TRUE(space.get_group_range() == range(4, 3));
  EXPECT_TRUE(space != sycl::nd_range<2>({8, 12}, {2, 4}, {0, 1}));
}

TEST(IndexSpaceDeathTest, HostCodeCannotActAsAWorkItem) {
  const auto item = factory::make<sycl::nd_item<1>>();
  EXPECT_DEATH(item.barrier(), "work-group barrier; only a kernel can");
}

} // namespace
