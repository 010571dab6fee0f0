// The front end guesses the row lengths of local accessors, by their offsets in
// the function object.
// RUN: %clangxx -fsycl -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 \
// RUN:   -S -emit-llvm %s -o - | grep -o 'scythe-likely-captures"="[^"]*' \
// RUN:   | FileCheck %s --match-full-lines --implicit-check-not=scythe

#include <sycl/sycl.hpp>

void launch(sycl::handler &cgh, std::size_t unknown, float *out) {
  const sycl::nd_range<1> groups(64, 64);
  constexpr int side = 16;
  const int padded = side + 1;
  const sycl::range<3> box{unknown, 4, 8};

  const sycl::local_accessor<float, 2> tile({side, padded}, cgh);
  const auto block = sycl::local_accessor<float, 3>(box, cgh);
  const sycl::local_accessor<float, 2> open(sycl::range<2>(side, unknown), cgh);
  const sycl::local_accessor<float, 1> line(side, cgh);

  // CHECK-DAG: scythe-likely-captures"="16=17,40=4,48=8
  cgh.parallel_for(groups, [out, tile, block](sycl::nd_item<1>) {
    *out = tile[1][1] + block[1][1][1];
  });

  // CHECK-DAG: scythe-likely-captures"="8=17
  auto read = [tile] { return tile[1][1]; };
  cgh.parallel_for(groups, [read, out](sycl::nd_item<1>) { *out = read(); });

  cgh.parallel_for(groups,
                   [=](sycl::nd_item<1>) { *out = open[1][1] + line[1]; });
}
