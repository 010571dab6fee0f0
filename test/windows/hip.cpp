// The runtime opens HIP, here a stand-in, under the name of each ROCm, and
// launches on it.

// REQUIRES: wine
// DEFINE: %{fake} = %source_dir/test/unit/runtime
// DEFINE: %{includes} = -I%{fake} -I%source_dir/llvm/include -I%source_dir/test/e2e/support
// DEFINE: %{list} = %{wine} sycl-ls.exe | FileCheck %s

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %stock_clangxx %{windows} %{includes} -DFAKE_HIP -shared \
// RUN:   %{fake}/fake_hip.cpp %{fake}/fake_hip_checks.cpp %{fake}/fake_driver.cpp \
// RUN:   %S/Inputs/no_code_objects.cpp -lpthread -o amdhip64_7.dll
// RUN: %clangxx %{windows} -fsycl -fsycl-targets=amd_gpu_gfx1100 %{includes} \
// RUN:   %s amdhip64_7.dll -o launch.exe
// RUN: %{wine} launch.exe

// RUN: cp %build_dir/lib/x86_64-w64-windows-gnu/sycl-ls.exe .
// RUN: mv amdhip64_7.dll amdhip64_6.dll
// RUN: env FAKE_HIP_VERSION=6.2 %{list} -DVERSION=6.2
// RUN: mv amdhip64_6.dll amdhip64.dll
// RUN: env FAKE_HIP_VERSION=5.7 %{list} -DVERSION=5.7
// CHECK: [hip:gpu][hip:2] AMD HIP BACKEND, Fake Radeon gfx1100 [HIP [[VERSION]]]

#include "check.hpp"
#include "fake_driver.hpp"

#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  queue.parallel_for(sycl::nd_range<1>(96, 32), [](sycl::nd_item<1>) {}).wait();
  const fake_driver::launch &seen = fake_driver::state().launches.at(0);
  CHECK_EQ(seen.device, 2);
  CHECK(seen.image.rfind("\177ELF", 0) == 0);
  CHECK(seen.grid[0] == 3 && seen.block[0] == 32 && seen.header.Range[0] == 96);
}
