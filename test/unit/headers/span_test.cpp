#include <sycl/span.hpp>

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace {

using sycl::span;

static_assert(sizeof(span<int, 4>) == sizeof(int *));
static_assert(std::is_trivially_copyable_v<span<int>>);
static_assert(!std::is_default_constructible_v<span<int, 1>>);
static_assert(std::is_convertible_v<span<int, 4>, span<const int>>);
static_assert(!std::is_constructible_v<span<int>, span<const int>>);
static_assert(!std::is_constructible_v<span<int, 3>, std::array<int, 4> &>);
static_assert(std::is_constructible_v<span<int, 4>, span<int>> &&
              !std::is_convertible_v<span<int>, span<int, 4>>);
static_assert(std::is_convertible_v<std::vector<int>, span<const int>> &&
              !std::is_constructible_v<span<int>, std::vector<int>>);

TEST(Span, DeducesElementAndExtent) {
  int plain[3] = {};
  const std::array<int, 2> fixed{};
  std::vector<int> growing(5);
  static_assert(std::is_same_v<decltype(span(plain)), span<int, 3>>);
  static_assert(std::is_same_v<decltype(span(fixed)), span<const int, 2>>);
  static_assert(std::is_same_v<decltype(span(growing)), span<int>>);
  EXPECT_EQ(span(growing).size_bytes(), 5 * sizeof(int));
  EXPECT_EQ(span(plain, plain + 2).size(), 2u);
  EXPECT_TRUE(span(plain, 0).empty());
}

TEST(Span, TakesIterators) {
  std::vector<int> values = {1, 2, 3};
  EXPECT_EQ(span(values.begin() + 1, values.end()).front(), 2);
  EXPECT_EQ(span<const int>(values.cbegin(), 2).back(), 2);
}

TEST(Span, TakesParts) {
  int values[] = {0, 1, 2, 3, 4};
  const span all(values);
  static_assert(decltype(all.subspan<2>())::extent == 3);
  EXPECT_EQ((all.subspan<1, 2>().back()), 2);
  EXPECT_EQ(all.last<2>().front(), 3);
  EXPECT_EQ(all.first(4).subspan(1).size(), 3u);
  for (std::byte &part : sycl::as_writable_bytes(all.last(1)))
    part = std::byte{0xff};
  EXPECT_EQ(values[4], -1);
}

} // namespace
