// The back ends that a platform may belong to.

#ifndef SYCL_BACKEND_HPP
#define SYCL_BACKEND_HPP

#include <iosfwd>

namespace sycl {

/// Portable programs name back ends that are absent, so those are listed too.
enum class backend : int {
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  ext_oneapi_hip,
  ext_oneapi_native_cpu,

  level_zero = ext_oneapi_level_zero,
  cuda = ext_oneapi_cuda,
  hip = ext_oneapi_hip,
};

namespace detail {

/// The spelling in ONEAPI_DEVICE_SELECTOR and in the output of sycl-ls.
constexpr const char *backend_label(backend id) noexcept {
  constexpr const char *labels[] = {"opencl", "level_zero", "cuda", "hip",
                                    "native_cpu"};
  return labels[static_cast<int>(id)];
}

} // namespace detail

/// Writes the enumerator's name, which programs compare with DPC++'s.
template <class Traits>
std::basic_ostream<char, Traits> &
operator<<(std::basic_ostream<char, Traits> &out, backend id) {
  return out << (id == backend::opencl ? "" : "ext_oneapi_")
             << detail::backend_label(id);
}

} // namespace sycl

#endif
