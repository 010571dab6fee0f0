// Copies and fills of any shape, made of what a stream can do.

#ifndef LIBSYCL_SRC_TRANSFER_HPP
#define LIBSYCL_SRC_TRANSFER_HPP

#include "src/backend.hpp"

#include <sycl/detail/memory_region.hpp>

#include <cstddef>

namespace sycl::detail {

/// The regions may differ in shape. \p destination is not the smaller one.
void copy_region(stream &target, const memory_region &destination,
                 const memory_region &source);

void fill_region(stream &target, const memory_region &destination,
                 const void *pattern, std::size_t pattern_size,
                 std::size_t max_native_pattern);

} // namespace sycl::detail

#endif
