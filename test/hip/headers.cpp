// SYCL's names for HIP's handles are HIP's own, whichever header comes first.

// REQUIRES: hip-headers
// DEFINE: %{parse} = %clangxx -fsycl -fsycl-targets=amd_gpu_gfx90a -fsyntax-only -Wall -Wextra -Werror %s
// RUN: %{parse} %{hip-headers} -include hip/hip_runtime.h
// RUN: %{parse} %{hip-headers} -DHIP_COMES_LAST
// RUN: %if hip-6-headers %{ %{parse} %{hip-6-headers} -include hip/hip_runtime.h %}
// RUN: %if hip-6-headers %{ %{parse} %{hip-6-headers} -DHIP_COMES_LAST %}

#include <sycl/ext/oneapi/backend/hip.hpp>
#include <sycl/sycl.hpp>

#ifdef HIP_COMES_LAST
#include <hip/hip_runtime.h>
#endif

template <class Object, class Handle>
constexpr bool has_handle = std::is_same_v<
    sycl::backend_return_t<sycl::backend::ext_oneapi_hip, Object>, Handle>;

static_assert(SYCL_EXT_ONEAPI_BACKEND_HIP == 1);
static_assert(has_handle<sycl::device, hipDevice_t>);
static_assert(has_handle<sycl::queue, hipStream_t>);
static_assert(has_handle<sycl::event, hipEvent_t>);
static_assert(has_handle<sycl::buffer<int>, hipDeviceptr_t>);
