// <windows.h> may come before or after <sycl/sycl.hpp>, in every pass.
// REQUIRES: mingw
// DEFINE: %{check} = %clangxx %{windows} -fsycl -fsyntax-only %s -Werror \
// DEFINE:   -Wall -Wextra -fsycl-targets=nvptx64,amd_gpu_gfx90a,spir64,native_cpu
// RUN: %{check} -include windows.h
// RUN: %{check} -fsycl-targets=spir64
// RUN: %{check} -fsycl-targets=spir64 -DWITH_MACROS

#ifdef WITH_MACROS
// Microsoft's header defines these. libstdc++ cannot be read with them.
#include <bits/stdc++.h>
// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
// NOLINTEND(readability-identifier-naming)
#endif

#include <sycl/sycl.hpp>

#include <windows.h>

static DWORD WINAPI width_of(RECT area) { return area.right - area.left; }

void measure(sycl::queue &queue, RECT area, DWORD *result) {
  queue.parallel_for(
      sycl::range(1), sycl::reduction(result, sycl::minimum<DWORD>()),
      [=](sycl::id<1>, auto &least) {
        least.combine((sycl::max)(sycl::add_sat(width_of(area), 1UL), 2UL));
      });
}
