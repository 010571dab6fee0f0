// What only HIP has. The values hold from ROCm 5 to 7.

#ifndef LIBSYCL_BACKENDS_HIP_HIP_API_HPP
#define LIBSYCL_BACKENDS_HIP_HIP_API_HPP

#include "backends/gpu/module_api.hpp"

#include <cstddef>

namespace sycl::detail::hip {

using gpu::handle;
using gpu::result;

#define SCYTHE_HIP_API(X)                                                      \
  X(runtime_version, hipRuntimeGetVersion, (int *))                            \
  X(get_current_device, hipGetDevice, (int *))                                 \
  X(set_current_device, hipSetDevice, (int))                                   \
  X(enable_peer, hipDeviceEnablePeerAccess, (int, unsigned))                   \
  X(disable_peer, hipDeviceDisablePeerAccess, (int))                           \
  X(take_last_error, hipGetLastError, ())                                      \
  X(copy, hipMemcpyAsync, (void *, const void *, std::size_t, int, handle))

// Windows lacks it before ROCm 5.3.
#define SCYTHE_OPTIONAL_HIP_API(X)                                             \
  X(stream_device, hipGetStreamDeviceId, (handle))

// These return text in place of a result.
#define SCYTHE_HIP_TEXT_API(X)                                                 \
  X(error_name, hipGetErrorName, (result))                                     \
  X(error_text, hipGetErrorString, (result))

#define SCYTHE_HIP_CONSTANTS(X)                                                \
  X(no_device, hipErrorNoDevice, 100)                                          \
  X(host_coherent, hipHostMallocCoherent, 0x40000000)                          \
  X(infer_direction, hipMemcpyDefault, 4)

/// Only hipDeviceProp_t names a device's processor. ROCm 6 rearranged it, and
/// gave the function that fills it a new symbol.
struct properties_layout {
  const char *symbol;
  std::size_t size;
  /// Of gcnArchName.
  std::size_t target_id_offset;
};

inline constexpr std::size_t target_id_size = 256;

constexpr properties_layout properties_layout_of(int major_version) {
  return major_version < 6
             ? properties_layout{"hipGetDeviceProperties", 792, 396}
             : properties_layout{"hipGetDevicePropertiesR0600", 1472, 1160};
}

#define SCYTHE_DECLARE_TEXT_ENTRY(member, symbol, parameters)                  \
  const char *(*member)parameters = nullptr;

struct hip_api : gpu::module_api {
  SCYTHE_HIP_API(SCYTHE_DECLARE_ENTRY)
  SCYTHE_OPTIONAL_HIP_API(SCYTHE_DECLARE_ENTRY)
  SCYTHE_HIP_TEXT_API(SCYTHE_DECLARE_TEXT_ENTRY)
  result (*get_properties)(void *, int) = nullptr;
};

SCYTHE_HIP_CONSTANTS(SCYTHE_DECLARE_CONSTANT)

} // namespace sycl::detail::hip

#endif
