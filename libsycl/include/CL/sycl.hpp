// The header and the namespace of SYCL 1.2.1.

#ifndef CL_SYCL_HPP
#define CL_SYCL_HPP

#include <sycl/sycl.hpp>

namespace cl {
// An alias, so that `sycl::` is not ambiguous after `using namespace cl`.
namespace sycl = ::sycl;
} // namespace cl

#endif
