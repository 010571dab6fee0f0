// Turns what a kernel recorded for a sycl::stream into text.

#ifndef LIBSYCL_SRC_STREAM_PRINTER_HPP
#define LIBSYCL_SRC_STREAM_PRINTER_HPP

#include <sycl/detail/stream_log.hpp>

#include <cstddef>
#include <string>

namespace sycl::detail {

/// What a work-item wrote between two flushes stays together.
std::string format_stream(const stream_entry *entries, std::size_t count);

} // namespace sycl::detail

#endif
