// What the rest of the library asks about USM allocations.

#ifndef LIBSYCL_SRC_USM_REGISTRY_HPP
#define LIBSYCL_SRC_USM_REGISTRY_HPP

namespace sycl::detail {

/// Whether \p pointer lies in memory that the driver moves on demand.
bool can_migrate(const void *pointer);

} // namespace sycl::detail

#endif
