// Sharpens a square picture in three kernels, which in SYCL are ordered by
// their accessors alone: blur the rows, blur the columns, subtract the blur.
// Each blur leaves out the two edges that it cannot compute.

#ifndef SCYTHE_BENCH_PIPELINE_HPP
#define SCYTHE_BENCH_PIPELINE_HPP

#include "array.hpp"

namespace bench {

BENCH_SHARED float blur(float before, float centre, float after) {
  return 0.25F * (before + after) + 0.5F * centre;
}

BENCH_SHARED float sharpen(float pixel, float blurred) {
  return pixel + 1.5F * (pixel - blurred);
}

template <class Device>
void run_pipeline(Device device) {
  using picture = typename Device::template buffer<float, 2>;
  const std::size_t n = device.size(8192, 4096, 131), framed = n + 2;
  constexpr whole_numbers<float, 8> in_at;
  picture in(device, framed, framed), rows(device, framed, n);
  picture blurred(device, n, n), out(device, n, n);
  in.fill(in_at);
  auto launch = [&] {
    device.blur_rows(rows, in, n);
    device.blur_columns(blurred, rows, n);
    device.sharpen(out, in, blurred, n);
  };
  report("pipeline", measure(device, launch), 7 * n * n * sizeof(float));

  auto row_at = [=](std::size_t i) {
    return blur(in_at(i - 1), in_at(i), in_at(i + 1));
  };
  out.check("pipeline", [=](std::size_t index, float value) {
    std::size_t i = (index / n + 1) * framed + index % n + 1;
    return value == sharpen(in_at(i), blur(row_at(i - framed), row_at(i),
                                           row_at(i + framed)));
  });
}

} // namespace bench

#endif
