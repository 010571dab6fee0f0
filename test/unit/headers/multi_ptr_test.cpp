#include <sycl/multi_ptr.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace {

using pointer = sycl::raw_global_ptr<int>;

static_assert(sizeof(pointer) == sizeof(int *));
static_assert(std::is_convertible_v<int *, sycl::global_ptr<int>>);
static_assert(!std::is_convertible_v<int *, pointer>);
static_assert(std::is_convertible_v<pointer, sycl::raw_generic_ptr<const int>>);
static_assert(!std::is_convertible_v<pointer, sycl::raw_local_ptr<int>>);
static_assert(!std::is_convertible_v<sycl::raw_global_ptr<const int>, pointer>);

TEST(MultiPtr, MovesLikeAPointer) {
  int values[] = {4, 1, 3, 2};
  pointer first(values);
  const pointer last = first + 4u;
  std::sort(first, last);
  EXPECT_EQ(last - first, 4);
  EXPECT_EQ(first[3], 4);
  EXPECT_EQ(*first++, 1);
  EXPECT_EQ(*(first - 1), 1);
  EXPECT_TRUE(first < last && first != nullptr && pointer() == nullptr);
}

TEST(MultiPtr, OrdersNullFirst) {
  int value = 0;
  const sycl::constant_ptr<void> some = &value, none;
  EXPECT_TRUE(nullptr < some && some > nullptr && some >= nullptr);
  EXPECT_TRUE(none <= nullptr && nullptr >= none);
  EXPECT_FALSE(none < nullptr || some <= nullptr || nullptr > some);
}

TEST(MultiPtr, CastsBackFromVoidAndGeneric) {
  int value = 0;
  const pointer original(&value);
  const sycl::decorated_global_ptr<void> untyped = original;
  const sycl::raw_generic_ptr<int> generic = original;
  EXPECT_EQ(static_cast<pointer>(untyped).get(), &value);
  EXPECT_EQ(static_cast<pointer>(generic).get(), &value);
}

} // namespace
