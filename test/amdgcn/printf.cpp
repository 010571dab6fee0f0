// printf reads the hostcall buffer from where the metadata has the runtime put
// it. That is 24 bytes into the hidden arguments in version 4, and 80 later.
//
// REQUIRES: rocm-device-libs
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -O3 -fPIC -c %s --offload-arch=gfx90a,gfx1100 -o a.o
// DEFINE: %{show} = llvm-readelf --notes
// DEFINE: %{wave64} = sycl-amd_gpu_gfx90a-0.hsaco
// DEFINE: %{wave32} = sycl-amd_gpu_gfx1100-0.hsaco
// DEFINE: %{offset} =
// DEFINE: %{check} = \
// DEFINE:   %{show} %{wave64} > wave64.txt && %{disassemble} %{wave64} >> wave64.txt && \
// DEFINE:   %{show} %{wave32} > wave32.txt && %{disassemble} %{wave32} >> wave32.txt && \
// DEFINE:   FileCheck %s -D#OFFSET=%{offset} < wave64.txt && \
// DEFINE:   FileCheck %s -D#OFFSET=%{offset} < wave32.txt
//
// The hidden arguments follow 128 bytes of header and 8 of function object.
// REDEFINE: %{offset} = 216
// RUN: %{sycl} a.o && %{check}
// RUN: %{sycl} a.o -mcode-object-version=6 && %{check}
// REDEFINE: %{offset} = 160
// RUN: %{sycl} a.o -mcode-object-version=4 && %{check}

// CHECK:      .offset: [[#OFFSET]]
// CHECK-NEXT: .size: 8
// CHECK-NEXT: .value_kind: hidden_hostcall_buffer
// CHECK:      <sycl::detail::kernel_name<print>::run()>:
// CHECK:      s_load_{{dwordx2|b64}} {{.*}}, [[#%#x,OFFSET]]

#include <sycl/sycl.hpp>

class print;

void print_on(sycl::queue &queue, long value) {
  queue.single_task<print>(
      [=] { sycl::ext::oneapi::experimental::printf("%ld\n", value); });
}
