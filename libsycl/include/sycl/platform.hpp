// The devices of one driver.

#ifndef SYCL_PLATFORM_HPP
#define SYCL_PLATFORM_HPP

#include <sycl/aspect.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info.hpp>

#include <string>
#include <vector>

namespace sycl {
namespace detail {

struct platform_impl;

/// A line for each driver or device that is left out: "BACKEND: reason".
SCYTHE_EXPORT std::vector<std::string> explain_missing_devices();

} // namespace detail

class SCYTHE_EXPORT platform
    : public detail::handle<platform, detail::platform_impl *> {
public:
  platform() : platform(default_selector_v) {}
  template <class Selector, class = detail::if_selector<Selector>>
  explicit platform(const Selector &selector)
      : platform(detail::select_with(selector)) {}

  backend get_backend() const noexcept;
  std::vector<device>
  get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect wanted) const;

  template <class Param>
  typename Param::return_type get_info() const {
    return query_text(Param::id);
  }

  static std::vector<platform> get_platforms();

private:
  friend struct detail::impl_access;
  explicit platform(detail::platform_impl *impl) noexcept : handle(impl) {}
  explicit platform(detail::device_impl *member) noexcept;

  const char *query_text(detail::info_id id) const;
};

} // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::handle_hash {};

#endif
