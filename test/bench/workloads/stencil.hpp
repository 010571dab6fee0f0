// A Jacobi step on the interior of a square and of a cube, each of side n.

#ifndef SCYTHE_BENCH_STENCIL_HPP
#define SCYTHE_BENCH_STENCIL_HPP

#include "array.hpp"

namespace bench {

template <class Grid, class Index>
BENCH_SHARED float five_point(Grid in, Index i, Index n) {
  return 0.5F * in[i] +
         0.125F * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

template <class Grid, class Index>
BENCH_SHARED float seven_point(Grid in, Index i, Index n) {
  return 0.25F * in[i] + 0.125F * (in[i - 1] + in[i + 1] + in[i - n] +
                                   in[i + n] + in[i - n * n] + in[i + n * n]);
}

template <int Dimensions, class Device>
void run_stencil(Device &device, const char *name, std::size_t n) {
  if (!device.options.wants(name))
    return;
  constexpr bool is_flat = Dimensions == 2;
  constexpr whole_numbers<float, 8> in_at;
  const std::size_t rows = is_flat ? n : n * n;
  array<float, Device> in(device, rows, n), out(device, rows, n);
  in.fill(in_at);
  auto launch = [&] {
    is_flat ? device.stencil_2d(out, in, n) : device.stencil_3d(out, in, n);
  };
  report(name, measure(device, launch), 2 * in.bytes());

  auto is_right = [=](std::size_t i, float value) {
    for (std::size_t axis = 0, rest = i; axis < Dimensions; ++axis, rest /= n)
      if (rest % n == 0 || rest % n == n - 1)
        return value == 0;
    return value ==
           (is_flat ? five_point(in_at, i, n) : seven_point(in_at, i, n));
  };
  out.check(name, is_right, device.size(7, 7, 1));
}

template <class Device>
void run_stencils(Device device) {
  run_stencil<2>(device, "stencil-2d", device.size(8192, 4096, 131));
  run_stencil<3>(device, "stencil-3d", device.size(512, 256, 37));
}

} // namespace bench

#endif
