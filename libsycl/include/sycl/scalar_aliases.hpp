// Other names for scalar types: OpenCL's, and those of SYCL 1.2.1.

#ifndef SYCL_SCALAR_ALIASES_HPP
#define SYCL_SCALAR_ALIASES_HPP

#include <sycl/half.hpp>

#include <cstdint>

namespace sycl {

using byte = std::uint8_t;

using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;

using cl_bool = bool;
using cl_char = std::int8_t;
using cl_uchar = std::uint8_t;
using cl_short = std::int16_t;
using cl_ushort = std::uint16_t;
using cl_int = std::int32_t;
using cl_uint = std::uint32_t;
using cl_long = std::int64_t;
using cl_ulong = std::uint64_t;
using cl_half = half;
using cl_float = float;
using cl_double = double;

namespace opencl {
using sycl::cl_bool, sycl::cl_half, sycl::cl_float, sycl::cl_double;
using sycl::cl_char, sycl::cl_short, sycl::cl_int, sycl::cl_long;
using sycl::cl_uchar, sycl::cl_ushort, sycl::cl_uint, sycl::cl_ulong;
} // namespace opencl

} // namespace sycl

#endif
