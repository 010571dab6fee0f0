// What an OpenCL driver says to the descriptors that only the user asks about.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_INFO_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_INFO_HPP

#include "backends/opencl/opencl_api.hpp"
#include "src/backend.hpp"

namespace sycl::detail::opencl {

void read_descriptors(handle device, device_properties &facts);

} // namespace sycl::detail::opencl

#endif
