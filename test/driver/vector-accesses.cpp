// A GPU moves a vec whole, even where the program names its elements, and
// computes with two halves at once.
// REQUIRES: cuda-toolkit
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90 -O2 -save-temps %s -o app
// RUN: FileCheck %s --implicit-check-not=.global --implicit-check-not=.local < app-nvidia_gpu_sm_90-0.ptx

#include <sycl/sycl.hpp>

struct data {
  sycl::float4 in, out;
  sycl::half2 pair;
  sycl::int2 constant, copy;
};

int main() {
  sycl::queue queue;
  auto *p = sycl::malloc_device<data>(1, queue);
  queue.single_task([=] {
    // CHECK-DAG: cvta.to.global
    // CHECK-DAG: ld.global.v4.b32
    // CHECK-DAG: st.global.v4.b32
    p->out = {p->in.x() + p->in.y(), p->in.z() * 2, p->in.w() - 1, 0};

    // CHECK-DAG: ld.global.b32
    // CHECK-DAG: mul.rn.f16x2
    // CHECK-DAG: st.global.b32
    p->pair *= p->pair;

    // CHECK-DAG: ld.global.nc.v2.b32
    // CHECK-DAG: st.global.v2.b32
    p->copy = sycl::ext::oneapi::experimental::cuda::ldg(&p->constant);
  });
}
