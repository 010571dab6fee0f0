// What makes NVIDIA kernels fast survives from the source to the PTX.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90 -O2 -c %s -o kernels.o
// RUN: %sycl_inspect kernels.o --extract . | FileCheck %s --check-prefix=LISTED
// RUN: cat *.ptx > all
// RUN: FileCheck %s < all --check-prefix=COPY
// RUN: FileCheck %s < all --check-prefix=VEC
// RUN: FileCheck %s < all --check-prefix=TILE
// RUN: FileCheck %s < all --check-prefix=SUM
//
// No access is generic, and no parameter is copied to the stack.
// RUN: not grep -E '\b(ld|st)\.(local|v[24]|[bfsu][0-9])' all

#include <sycl/sycl.hpp>

// LISTED-DAG: tuned: 4 work-items a thread
// LISTED-DAG: tuned: constant sizes of local accessors

// COPY:         .entry {{.*}}stream{{.*}}$tuned(
// COPY:         .reqntid 256
// COPY:         griddepcontrol.wait
// COPY:         ld.global.b32 {{.*}}+3072]
// COPY-COUNT-4: st.global.b32
void copy(sycl::queue &queue, float *out, const float *in, std::size_t n) {
  queue.parallel_for<class stream>(n, [=](sycl::id<1> i) { out[i] = in[i]; });
}

// VEC:     .entry {{.*}}vectors
// VEC-NOT: .entry
// VEC:     ld.global.{{v4.b32|v2.b64}}
// VEC-NOT: .entry
// VEC:     st.global.{{v4.b32|v2.b64}}
void scale(sycl::queue &queue, sycl::float4 *data, std::size_t n) {
  queue.parallel_for<class vectors>(n, [=](sycl::id<1> i) { data[i] *= 2; });
}

// TILE:     .entry {{.*}}tiled{{.*}}$tuned(
// TILE-NOT: {{param_1\+8\]|\.entry}}
// TILE:     ld.shared.b32 {{.*}}+12]
void sum_rows(sycl::handler &cgh, float *data) {
  const sycl::local_accessor<float, 2> tile({4, 4}, cgh);
  cgh.parallel_for<class tiled>(
      sycl::nd_range<2>({4, 4}, {4, 4}), [=](sycl::nd_item<2> item) {
        tile[item.get_local_id()] = data[item.get_local_linear_id()];
        sycl::group_barrier(item.get_group());
        const auto row = tile[item.get_local_id(0)];
        data[item.get_local_linear_id()] = row[0] + row[1] + row[2] + row[3];
      });
}

// SUM:     .entry {{.*}}summed
// SUM:     .shared {{.*}}[128];
// SUM-NOT: shfl
// SUM:     redux.sync.add
// SUM:     bar.sync
//
// One that is conditional is in a loop, which ptxas cannot predicate.
// SUM:      redux.sync.add
// SUM-NEXT: and.b32
// SUM-NEXT: setp
// SUM-NEXT: bra
void sum(sycl::queue &queue, int *data) {
  queue.parallel_for<class summed>(
      sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> item) {
        int &own = data[item.get_global_id(0)];
        own = sycl::reduce_over_group(item.get_group(), own, sycl::plus<>());
      });
}
