// For the images of --offload-compress.

#ifndef LIBSYCL_SRC_DECOMPRESS_HPP
#define LIBSYCL_SRC_DECOMPRESS_HPP

#include <string>
#include <string_view>

namespace sycl::detail {

/// Throws if the frame is damaged, or if the system has no Zstandard library.
std::string decompress(std::string_view frame);

} // namespace sycl::detail

#endif
