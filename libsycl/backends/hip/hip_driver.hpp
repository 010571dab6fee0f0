// The HIP library, and what differs between its versions.

#ifndef LIBSYCL_BACKENDS_HIP_HIP_DRIVER_HPP
#define LIBSYCL_BACKENDS_HIP_HIP_DRIVER_HPP

#include "backends/hip/hip_api.hpp"

#include <string>

namespace sycl::detail::hip {

class hip_driver : public hip_api {
public:
  /// Throws if the library is missing or too old.
  hip_driver();

  /// "HIP 6.3".
  const std::string &version() const { return version_; }
  /// Throws if there is none.
  int count_devices() const;
  /// "gfx90a:sramecc+:xnack-".
  std::string target_id_of(int device) const;

  /// Directs the calling thread to \p device. Fails once the library has begun
  /// to shut down.
  result select(int device) const noexcept;

  std::string describe(result error) const;

private:
  void check(result outcome, const char *action) const;

  std::string version_;
  properties_layout layout_ = {};
};

} // namespace sycl::detail::hip

#endif
