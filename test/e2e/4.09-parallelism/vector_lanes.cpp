// Work-items that share a vector still take their own branches and loops, and
// touch only their own memory, whatever the sizes and the processor's level.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %if native_cpu %{ env SCYTHE_CPU_LEVEL=avx2 %{run} %t.out %}
// RUN: %if native_cpu %{ env SCYTHE_CPU_LEVEL=baseline %{run} %t.out %}
//
// Each kernel that is named so, but for the plain sum, has a version with 16
// lanes.
// RUN: llvm-nm %t.out | grep -c 'vectorised.*\.avx512$' | grep -x 12

#include "device_array.hpp"

template <class Body>
class vectorised;

constexpr unsigned untouched = 0xdead;

/// Enough arithmetic to make a vector worth its gathers.
unsigned mix(unsigned x) {
#pragma unroll
  for (int round = 0; round < 8; ++round)
    x = (x ^ (x >> 15)) * 0x2c1b3c6dU + 1;
  return x;
}

/// Runs body(i, n, in, out) for each i below n, and the same on the host.
template <class Body>
void check_range(sycl::queue &queue, Body body) {
  for (unsigned n : {1, 4, 15, 16, 17, 100, 4099}) {
    std::vector<unsigned> input(n), expected(3 * n + 40, untouched);
    for (unsigned i = 0; i < n; ++i)
      input[i] = mix(i);
    test::device_array<unsigned> in(queue, input), out(queue, expected);
    queue.parallel_for<vectorised<Body>>(
        n, [=, from = in.data(), to = out.data()](std::size_t i) {
          body(static_cast<unsigned>(i), n, from, to);
        });
    for (unsigned i = 0; i < n; ++i)
      body(i, n, input.data(), expected.data());
    out.check([&](std::size_t i) { return expected[i]; });
  }
}

#define RANGE_BODY(name)                                                       \
  struct name {                                                                \
    void operator()(unsigned i, unsigned n, const unsigned *in,                \
                    unsigned *out) const;                                      \
  };                                                                           \
  inline void name::operator()(unsigned i, [[maybe_unused]] unsigned n,        \
                               const unsigned *in, unsigned *out) const

RANGE_BODY(in_place) {
  out[i] += in[i];
  out[i] = mix(out[i]);
}

RANGE_BODY(branches) {
  const unsigned divisor = in[i] % 4;
  if (divisor == 0)
    return;
  if (in[i] & 16)
    out[i] = mix(in[i] / divisor);
  else if (n > 16)
    out[n + i] = mix(in[16]);
}

RANGE_BODY(uneven_loops) {
  unsigned x = in[i], steps = 0;
  for (unsigned outer = 0; outer < in[i] % 5; ++outer) {
    for (; x % 3 != 0; ++steps) {
      x = mix(x);
      if (x % 7 == 0)
        break;
      if (x % 11 == 0) {
        out[i] = steps;
        return;
      }
    }
    x += outer + 1;
  }
  out[n + i] = x + steps;
}

RANGE_BODY(edges) {
  const unsigned width = n / 3 + 1;
  const unsigned before = i - 1 < n ? in[i - 1] : 0;
  out[i] = mix(before) + mix(in[sycl::min(i + 1, n - 1)]) + in[(i + 5) % n] +
           in[i / width] + in[i % width];
}

RANGE_BODY(strides) {
  out[3 * i + 1] = mix(in[n - 1 - i]);
  out[3 * (i * 7 % n)] = mix(in[in[i] % n]);
}

RANGE_BODY(records) {
  unsigned *own = out + 3 * i;
  const unsigned x = own[0] + in[i], y = own[1] * in[i],
                 z = own[2] / (in[i] | 1);
  if (in[i] % 8 != 0) {
    own[2] = mix(x);
    own[0] = y;
    own[1] = z;
  }
}

RANGE_BODY(private_array) {
  unsigned counts[5] = {};
  for (unsigned k = 0; k < n % 7 + 2; ++k)
    counts[mix(in[i] + k) % 5] += k;
  out[i] = counts[in[i] % 5];
}

void check_groups(sycl::queue &queue, std::size_t rows, std::size_t columns) {
  const std::size_t size = rows * columns, count = 3 * size;
  const sycl::nd_range<2> items({3 * rows, columns}, {rows, columns});
  test::device_array<unsigned> out(queue, count);
  const auto value = [](std::size_t i) { return mix(i); };
  const auto sum_of = [&](std::size_t first, std::size_t last) {
    unsigned sum = 0;
    for (std::size_t i = first; i <= last; ++i)
      sum += value(i);
    return sum;
  };

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<unsigned> sums(size, handler);
    handler.parallel_for<vectorised<class doubling>>(
        items, [=, to = out.data()](sycl::nd_item<2> item) {
          const int own = static_cast<int>(item.get_local_linear_id());
          sums[own] = value(item.get_global_linear_id());
          for (int step = 1; step < static_cast<int>(size); step *= 2) {
            sycl::group_barrier(item.get_group());
            const unsigned earlier = own >= step ? sums[own - step] : 0;
            sycl::group_barrier(item.get_group());
            sums[own] += earlier;
          }
          to[item.get_global_linear_id()] = sums[own];
        });
  });
  out.check([&](std::size_t i) { return sum_of(i - i % size, i); });

  queue.parallel_for<vectorised<class algorithm>>(
      items, [=, to = out.data()](sycl::nd_item<2> item) {
        const std::size_t i = item.get_global_linear_id();
        to[i] = mix(sycl::inclusive_scan_over_group(item.get_group(), value(i),
                                                    sycl::plus<>()));
      });
  out.check([&](std::size_t i) { return mix(sum_of(i - i % size, i)); });

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<unsigned> total(1, handler);
    handler.parallel_for<vectorised<class collisions>>(
        items, [=, to = out.data()](sycl::nd_item<2> item) {
          const std::size_t i = item.get_global_linear_id();
          if (item.get_group().leader())
            total[0] = 0;
          sycl::group_barrier(item.get_group());
          sycl::atomic_ref<unsigned, sycl::memory_order::relaxed,
                           sycl::memory_scope::work_group>{total[0]} +=
              value(i);
          sycl::group_barrier(item.get_group());
          to[i] = total[0];
        });
  });
  out.check([&](std::size_t i) {
    return sum_of(i - i % size, i - i % size + size - 1);
  });

  queue.parallel_for<vectorised<class shuffles>>(
      items, [=, to = out.data()](sycl::nd_item<2> item) {
        const sycl::sub_group lanes = item.get_sub_group();
        const std::size_t i = item.get_global_linear_id();
        const unsigned first = sycl::group_broadcast(lanes, value(i));
        to[i] = first - value(i - lanes.get_local_linear_id());
      });
  out.check([](std::size_t) { return 0; });
}

/// With an inner loop, several work-items share each slice.
void check_reduction(sycl::queue &queue, unsigned n) {
  const auto term = [](unsigned x) {
    while (x % 4 != 0)
      x = mix(x);
    return x;
  };
  test::device_array<unsigned> total(queue, 1);
  queue.parallel_for<vectorised<class slices>>(
      sycl::range<1>(n), sycl::reduction(total.data(), sycl::plus<>()),
      [=](sycl::id<1> i, auto &sum) { sum += term(i[0]); });
  unsigned expected = 0;
  for (unsigned i = 0; i < n; ++i)
    expected += term(i);
  CHECK_EQ(total.to_host()[0], expected);

  // A plain sum is better left to LLVM, so this one adds no such version.
  queue.parallel_for<vectorised<class by_llvm>>(
      sycl::range<1>(n), sycl::reduction(total.data(), sycl::plus<>()),
      [](sycl::id<1>, auto &sum) { ++sum; });
  CHECK_EQ(total.to_host()[0], expected + n);
}

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  check_range(queue, in_place());
  check_range(queue, branches());
  check_range(queue, uneven_loops());
  check_range(queue, edges());
  check_range(queue, strides());
  check_range(queue, records());
  check_range(queue, private_array());
  for (unsigned n : {0, 2, 100, 4099})
    check_reduction(queue, n);
  for (std::size_t rows : {1, 3})
    for (std::size_t columns : {1, 5, 16, 24, 67})
      check_groups(queue, rows, columns);
}
