// SYCL_EXTERNAL may stand anywhere among other attributes and specifiers, and
// vec_type_hint wherever a kernel attribute may.

// RUN: %clangxx -fsycl -fsycl-targets=spir64 -Wall -Werror -fsycl-device-only -S -emit-llvm %s -o - | FileCheck %s

#include <sycl/sycl.hpp>

template <sycl::aspect Aspect>
SYCL_EXTERNAL [[sycl::device_has(Aspect)]] int before(int);
template <sycl::aspect Aspect>
[[sycl::device_has(Aspect)]] SYCL_EXTERNAL int after(int);
extern SYCL_EXTERNAL int inside(int);
extern "C" SYCL_EXTERNAL int with_c_linkage(int);

// CHECK-DAG: define {{.*}}@_Z6beforeILN4sycl6aspectE{{[0-9]+}}EEii
template <>
SYCL_EXTERNAL int before<sycl::aspect::gpu>(int x) {
  return x;
}

struct hinted {
  [[sycl::vec_type_hint(sycl::vec<float, 4>)]] void operator()() const {}
};

template <class T>
void launch(sycl::queue &queue, int *out) {
  queue.single_task(hinted());
  // CHECK-DAG: declare {{.*}}@_Z6insidei
  // CHECK-DAG: declare {{.*}}@with_c_linkage
  queue.single_task([=]() [[sycl::vec_type_hint(T)]] {
    *out = before<sycl::aspect::cpu>(1) + after<sycl::aspect::cpu>(2) +
           inside(3) + with_c_linkage(4);
  });
}
template void launch<sycl::int2>(sycl::queue &, int *);
