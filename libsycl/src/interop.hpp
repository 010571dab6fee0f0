// What the ways to a back end's own objects have in common.

#ifndef LIBSYCL_SRC_INTEROP_HPP
#define LIBSYCL_SRC_INTEROP_HPP

#include <sycl/backend.hpp>

namespace sycl::detail {

/// \p object names what belongs to \p actual: "queue".
void require_backend(backend wanted, backend actual, const char *object);

} // namespace sycl::detail

#endif
