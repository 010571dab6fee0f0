// vec, its swizzles and marray compute in a kernel, and cross to it unchanged.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#define SYCL_SIMPLE_SWIZZLES
#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

using sycl::half;
using sycl::ext::oneapi::bfloat16;

template <class Vector, class... Elements>
bool holds(const Vector &vector, Elements... elements) {
  static_assert(Vector::size() == sizeof...(elements));
  int i = 0;
  return ((vector[i++] == elements) && ...);
}

/// Leaves the line of a failed check in `failed`.
#define EXPECT(...) ((__VA_ARGS__) ? void() : void(failed = __LINE__))

/// Runs `body(failed, 1)` on the host and in a kernel, which cannot see that
/// the 1 is a constant.
template <class Body>
void run(sycl::queue &queue, Body body) {
  int failed = 0;
  body(failed, 1);
  CHECK_EQ(failed, 0);
  const test::device_array<int> data(queue, std::vector{0, 1});
  queue.single_task([body, p = data.data()] { body(p[0], p[1]); });
  CHECK_EQ(data.to_host()[0], 0);
}

void operators(int &failed, int one) {
  sycl::int4 v{one, 2, 3, -4};
  EXPECT(holds(v * v + 1, 2, 5, 10, 17));
  EXPECT(holds(10 - v % 3, 9, 8, 10, 11));
  EXPECT(holds((v >> 1 | 8) ^ v, 9, 11, 10, 2));
  EXPECT(holds(v > 2 || !(v - 1), -1, 0, -1, 0));
  const sycl::int4 before = v++;
  v /= 2;
  EXPECT(holds(before, 1, 2, 3, -4) && holds(v, 1, 1, 2, -1));
  EXPECT(holds(sycl::uchar2(250, one) + 10, 4, 11));
  EXPECT(holds(sycl::float3(one, 2, 4) / 4.0f <= 0.5f, -1, -1, 0));
  EXPECT(holds(sycl::vec<bool, 2>(one, 0) && true, -1, 0));

  const sycl::vec<std::byte, 2> bytes(static_cast<std::byte>(one),
                                      std::byte{6});
  EXPECT(holds((~bytes & std::byte{7}).convert<int>(), 6, 1));

  sycl::marray<float, 5> m{one, sycl::mfloat3(2), 3};
  m *= m - 0.5f;
  EXPECT(holds(-m, -0.5f, -3, -3, -3, -7.5f));
  EXPECT(holds(m == 3, false, true, true, true, false));
}

void swizzles(int &failed, int one) {
  sycl::float4 v{one, 2, 3, 4};
  v.wzyx() = v;
  EXPECT(holds(v, 4, 3, 2, 1));
  v.xy() = v.yx();
  v.hi() += v.lo() * v.x();
  EXPECT(holds(v, 3, 4, 11, 13));
  v.bgr().hi().x() = 0;
  ++v.odd();
  EXPECT(holds(v.xxwy(), 0, 0, 14, 5) && v.wzx()[one] == 11);

  sycl::long16 wide(sycl::long8(one), v.convert<std::int64_t>().wzy(), 7,
                    sycl::long4(9));
  wide.hi().lo().even() = -1;
  EXPECT(holds(wide.swizzle<7, 8, 9, 10>(), 1, -1, 11, -1) && wide.sB() == 7);
}

void memory(int &failed, int one) {
  short values[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  sycl::short3 v;
  v.load(one, values);
  v.zyx().store(2, sycl::private_ptr<short>(values));
  v.xz().load(0, sycl::raw_private_ptr<const short>(values + 7));
  EXPECT(holds(v, 4, 4, 3) && values[6] == 5);

  EXPECT(
      holds(sycl::float2(one, -2).as<sycl::uint2>(), 0x3f800000u, 0xc0000000u));
  EXPECT(sycl::uchar4(one, 2, 3, 4).as<std::uint32_t>() == 0x04030201);
}

/// `big` is the first integer that Small follows with a gap.
template <class Small>
void small_floats(int &failed, int one, int big) {
  const Small x = big * one;
  EXPECT(x + 1 == big && x + 3 == big + 4 && x - Small(1) == big - 1);
  Small y = 1.5f * one;
  y *= y;
  const Small before = y++;
  EXPECT(before == 2.25f && -y < 0 && y / Small(0.5f) == 6.5f);
  const sycl::vec<Small, 2> v(y, one);
  EXPECT(holds(v * v - 1, 9.5625f, 0) && holds(v > v.yx(), -1, 0));
  EXPECT(holds(sycl::marray<Small, 3>(y) + y, 6.5f, 6.5f, 6.5f));
}

/// Padding and alignment must be the same on both sides.
struct mixed {
  char tag;
  sycl::float3 position;
  sycl::mshort3 counts;
  sycl::long16 wide;
  sycl::char2 last;
};

void check_layout(sycl::queue &queue) {
  const mixed captured{1, {2, 3, 4}, {5, 6, 7}, sycl::long16(8), {9, 10}};
  const test::device_array<mixed> array(queue, 2, captured);
  queue.parallel_for(2, [captured, p = array.data()](std::size_t i) {
    p[i].position += captured.position * i;
    p[i].counts += captured.counts;
    p[i].wide.sF() = captured.last.y();
    p[i].last = captured.last.yx() + captured.wide.s9();
  });
  const mixed result = array.to_host()[1];
  CHECK(holds(result.position, 4, 6, 8) && holds(result.counts, 10, 12, 14));
  CHECK(holds(result.wide.hi().hi(), 8, 8, 8, 10));
  CHECK(holds(result.last, 18, 17) && result.tag == 1);
}

int main() {
  sycl::queue queue;
  run(queue, [](int &failed, int one) {
    operators(failed, one);
    swizzles(failed, one);
    memory(failed, one);
    small_floats<bfloat16>(failed, one, 256);
  });
  if (test::can_test(queue, sycl::aspect::fp16, "half"))
    run(queue,
        [](int &failed, int one) { small_floats<half>(failed, one, 2048); });
  check_layout(queue);
}
