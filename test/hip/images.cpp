// Each GPU loads the closest code object that its ROCm can, or the error names
// the cure. The stand-in is never left to refuse one.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=stand-in --check-prefix
// RUN: %{build} -o %t.usual
// RUN: env FAKE_HIP_VERSION=5.3 %t.usual 2>&1 | %{check}=OWN
// OWN: gfx90a:sramecc+:xnack- runs hsaco gfx90a{{$}}
// OWN: gfx942:sramecc+:xnack+ runs hsaco gfx942{{$}}
// OWN: gfx1100 runs hsaco gfx1100{{$}}

// RUN: env FAKE_HIP_VERSION=5.2 %t.usual 2>&1 | %{check}=V5
// V5-COUNT-3: the driver (HIP 5.2) is too old for the image for gfx{{.*}}, which has code object version 5; install ROCm 5.3 or later, or compile and link with -mcode-object-version=4

// RUN: %{build} -mcode-object-version=6 --offload-compress -o %t.v6
// RUN: env FAKE_HIP_VERSION=6.2 %t.v6 2>&1 | %{check}=OWN
// RUN: env FAKE_HIP_VERSION=6.1 %t.v6 2>&1 | %{check}=V6
// V6-COUNT-3: which has code object version 6; install ROCm 6.2 or later

// RUN: %{build} -o %t.mixed -fsycl-targets=amd_gpu_gfx90a:xnack+,amd_gpu_gfx90a:xnack-,amd_gpu_gfx942:xnack-,amd_gpu_gfx9_4_generic,amd_gpu_gfx11_generic
// RUN: env FAKE_HIP_VERSION=6.4 %t.mixed 2>&1 | %{check}=MIXED
// MIXED: runs hsaco gfx90a:xnack-
// MIXED: runs hsaco gfx9-4-generic
// MIXED: runs hsaco gfx11-generic

// RUN: env FAKE_HIP_VERSION=6.3 %t.mixed 2>&1 | %{check}=GENERIC
// GENERIC: runs hsaco gfx90a:xnack-
// GENERIC: too old for the image for gfx9-4-generic, which is a generic target; install ROCm 6.4 or later, or add amd_gpu_gfx942 to the -fsycl-targets= list
// GENERIC: or add amd_gpu_gfx1100 to

#include "Inputs/launches.hpp"

int main() {
  test::on_each_gpu([](sycl::queue &queue) {
    auto gpu = queue.get_device().get_info<sycl::info::device::version>();
    try {
      queue.single_task([] {});
      std::printf("%s runs %s\n", gpu.c_str(),
                  test::take_launch().image.c_str());
    } catch (const sycl::exception &error) {
      CHECK(error.code() == sycl::errc::build);
      std::puts(error.what());
    }
  });
}
