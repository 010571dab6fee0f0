// SPIR-V's indices have the forms from which a driver makes vector accesses.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -O2 -save-temps %s -o spirv-indices
// RUN: FileCheck %s < spirv-indices-spir64-0.opt.ll --implicit-check-not='define{{.*}}tuned'
// RUN: grep -a SPV_KHR_no_integer_wrap_decoration spirv-indices-spir64-0.spv

#include <sycl/sycl.hpp>

// The padding is cut off by a bound on the driver's own id.
// CHECK-LABEL: define {{.*}}wide_index
// CHECK:         [[ID:%.*]] = call {{.*}}get_global_id
// CHECK-NEXT:    icmp ult i64 [[ID]],
void wide_index(sycl::queue &queue, float *x) {
  queue.parallel_for(64, [=](sycl::id<1> i) { x[i] = 1; });
}

// CHECK-LABEL: define {{.*}}int_index
void int_index(sycl::queue &queue, float *x, int n) {
  queue.parallel_for(64, [=](int i) { x[i + n] = 1; });
}

// CHECK-LABEL: define {{.*}}cuda_index
// CHECK:         [[ID:%.*]] = call {{.*}}get_local_id
// CHECK-NEXT:    [[FITS:%.*]] = icmp ule i64 [[ID]], 2147483647
// CHECK-NEXT:    @llvm.assume(i1 [[FITS]])
// CHECK:         [[LOCAL:%.*]] = trunc i64 [[ID]] to i32
// CHECK-NEXT:    [[SUM:%.*]] = add i32 {{.*}}[[LOCAL]]
// CHECK-NEXT:    sext i32 [[SUM]]
void cuda_index(sycl::queue &queue, float *x) {
  queue.parallel_for(sycl::nd_range<1>(64, 16), [=](sycl::nd_item<1> item) {
    int i = item.get_group(0) * item.get_local_range(0) + item.get_local_id(0);
    x[i] = 1;
  });
}

// Only a kernel that narrows a global id needs a second entry.
// CHECK-LABEL: define {{.*}}int_index{{.*}}tuned
// CHECK:         [[ID:%.*]] = call {{.*}}get_global_id
// CHECK:         [[FITS:%.*]] = icmp ule i64 [[ID]], 2147483647
// CHECK-NEXT:    @llvm.assume(i1 [[FITS]])
// CHECK:         [[NARROW:%.*]] = trunc i64 [[ID]] to i32
// CHECK:         add nsw i32 {{.*}}[[NARROW]]

int main() {}
