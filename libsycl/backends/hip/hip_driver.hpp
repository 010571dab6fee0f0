// The HIP library, and what differs between its versions.

#ifndef LIBSYCL_BACKENDS_HIP_HIP_DRIVER_HPP
#define LIBSYCL_BACKENDS_HIP_HIP_DRIVER_HPP

#include "backends/hip/hip_api.hpp"

#include <string>

namespace sycl::detail::hip {

/// Of ROCm, which HIP's version follows.
struct release {
  int major_number;
  int minor_number;

  bool operator<(release other) const {
    return major_number != other.major_number
               ? major_number < other.major_number
               : minor_number < other.minor_number;
  }
  std::string name() const;
};

class hip_driver : public hip_api {
public:
  /// Throws if the library is missing or too old.
  hip_driver();

  /// "HIP 6.3".
  std::string version() const { return "HIP " + release_.name(); }
  bool predates(release wanted) const { return release_ < wanted; }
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

  release release_ = {};
  properties_layout layout_ = {};
};

} // namespace sycl::detail::hip

#endif
