// What set_arg passes to a kernel that is not SYCL's.

#ifndef SYCL_DETAIL_NATIVE_ARGUMENT_HPP
#define SYCL_DETAIL_NATIVE_ARGUMENT_HPP

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming)
struct _cl_mem;
struct _cl_sampler;
// NOLINTEND(readability-identifier-naming)

namespace sycl::detail {

struct native_argument {
  enum { as_bytes, as_pointer, as_local_memory } kind = as_bytes;
  const void *pointer = nullptr;
  std::size_t local_bytes = 0;
};

} // namespace sycl::detail

#endif
