// The back ends that a platform may belong to.

#ifndef SYCL_BACKEND_HPP
#define SYCL_BACKEND_HPP

namespace sycl {

/// Portable programs name back ends that are absent, so those are listed too.
enum class backend : int {
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  ext_oneapi_hip,
  ext_oneapi_native_cpu,
};

namespace detail {

/// The spelling in ONEAPI_DEVICE_SELECTOR and in the output of sycl-ls.
constexpr const char *backend_label(backend id) noexcept {
  constexpr const char *labels[] = {"opencl", "level_zero", "cuda", "hip",
                                    "native_cpu"};
  return labels[static_cast<int>(id)];
}

} // namespace detail
} // namespace sycl

#endif
