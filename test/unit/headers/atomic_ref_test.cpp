#include <sycl/atomic_ref.hpp>

#include <gtest/gtest.h>

#include <climits>
#include <thread>

namespace {

using sycl::memory_order;

template <class T>
using atomic =
    sycl::atomic_ref<T, memory_order::acq_rel, sycl::memory_scope::system>;

static_assert(atomic<int>::default_read_order == memory_order::acquire);
static_assert(atomic<int>::default_write_order == memory_order::release);
static_assert(sycl::detail::merge_orders(memory_order::release,
                                         memory_order::acquire) ==
              memory_order::acq_rel);
static_assert(sycl::detail::merge_orders(memory_order::relaxed,
                                         memory_order::seq_cst) ==
              memory_order::seq_cst);

template <class T>
class atomic_number : public testing::Test {};
using numbers =
    testing::Types<int, unsigned, long, unsigned long long, float, double>;
TYPED_TEST_SUITE(atomic_number, numbers, );

TYPED_TEST(atomic_number, LosesNoUpdateBetweenThreads) {
  TypeParam total = 0;
  const auto add = [&total] {
    for (int i = 0; i < 20000; ++i)
      atomic<TypeParam>{total} += 2;
  };
  std::thread other(add);
  add();
  other.join();
  EXPECT_EQ(total, TypeParam{80000});
}

TYPED_TEST(atomic_number, ComparesByItsOwnSignedness) {
  const auto minus_one = static_cast<TypeParam>(-1);
  TypeParam low = 1, high = 1;
  atomic<TypeParam>(low).fetch_min(minus_one);
  atomic<TypeParam>(high).fetch_max(minus_one);
  EXPECT_EQ(low, std::min<TypeParam>(1, minus_one));
  EXPECT_EQ(high, std::max<TypeParam>(1, minus_one));
}

TEST(AtomicRef, IntegersWrap) {
  int value = INT_MAX;
  const atomic<int> ref(value);
  EXPECT_EQ(++ref, INT_MIN);
  EXPECT_EQ(ref -= INT_MIN, 0);
}

TEST(AtomicRef, PointersMoveByElements) {
  double values[4];
  double *cursor = values;
  const atomic<double *> ref(cursor);
  EXPECT_EQ(ref += 3, values + 3);
  EXPECT_EQ(ref--, values + 3);
  EXPECT_EQ(cursor, values + 2);
}

} // namespace
