// What only the OpenCL back end has. It brings OpenCL's own header, if that is
// installed.

#ifndef SYCL_BACKEND_OPENCL_HPP
#define SYCL_BACKEND_OPENCL_HPP

#include <sycl/detail/export.hpp>
#include <sycl/interop.hpp>

#include <cstdint>
#include <string>

#if __has_include(<CL/cl.h>)
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>
#else
using cl_platform_id = _cl_platform_id *;
using cl_device_id = _cl_device_id *;
using cl_context = _cl_context *;
using cl_command_queue = _cl_command_queue *;
using cl_event = _cl_event *;
using cl_mem = _cl_mem *;
using cl_kernel = _cl_kernel *;
using cl_program = _cl_program *;
#endif

namespace sycl {
namespace detail {
SCYTHE_EXPORT bool has_opencl_extension(const platform &object,
                                        const char *name);
SCYTHE_EXPORT bool has_opencl_extension(const device &object, const char *name);
} // namespace detail

namespace opencl {

inline bool has_extension(const platform &object, const std::string &name) {
  return detail::has_opencl_extension(object, name.c_str());
}
inline bool has_extension(const device &object, const std::string &name) {
  return detail::has_opencl_extension(object, name.c_str());
}

SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_device_id *object);
SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_context *object);
SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_command_queue *object);
SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_event *object);
SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_mem *object);
SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_program *object);
SCYTHE_EXPORT std::uint32_t get_reference_count(_cl_kernel *object);

/// CL_SUCCESS if no call of OpenCL is at fault.
SCYTHE_EXPORT std::int32_t get_error_code(const exception &error) noexcept;

} // namespace opencl
} // namespace sycl

#endif
