// The devices of one driver.

#ifndef SYCL_PLATFORM_HPP
#define SYCL_PLATFORM_HPP

#include <sycl/aspect.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/lists.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info.hpp>

#include <string>
#include <type_traits>
#include <vector>

namespace sycl {
namespace detail {
struct platform_impl;
} // namespace detail

class SCYTHE_EXPORT platform
    : public detail::handle<platform, detail::platform_impl *> {
public:
  platform() : platform(default_selector_v) {}
  template <class Selector, class = detail::if_selector<Selector>>
  explicit platform(const Selector &selector)
      : platform(detail::select_with(selector)) {}

  backend get_backend() const noexcept;
  /// Defined in device.hpp.
  inline std::vector<device>
  get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect wanted) const;
  bool has_extension(const std::string &extension) const {
    return lists_extension(extension.c_str());
  }

  template <class Param>
  typename Param::return_type get_info() const {
    if constexpr (std::is_same_v<Param, info::platform::extensions>) {
      typename Param::return_type names;
      list_extensions(names);
      return names;
    } else {
      return query_text(Param::id);
    }
  }
  /// No back end has descriptors of its own.
  template <class Param>
  typename Param::return_type get_backend_info() const = delete;

  static std::vector<platform> get_platforms() {
    std::vector<platform> platforms;
    list_platforms(platforms);
    return platforms;
  }

private:
  friend struct detail::impl_access;
  explicit platform(detail::platform_impl *impl) noexcept : handle(impl) {}
  explicit platform(detail::device_impl *member) noexcept;

  static void list_platforms(detail::list_sink<platform> platforms);
  void list_devices(info::device_type type,
                    detail::list_sink<device> devices) const;
  void list_extensions(detail::list_sink<const char *> names) const;
  bool lists_extension(const char *name) const;
  const char *query_text(detail::info_id id) const;
};

} // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::handle_hash {};

#endif
