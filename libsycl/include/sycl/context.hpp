// Devices of one platform that share USM allocations.

#ifndef SYCL_CONTEXT_HPP
#define SYCL_CONTEXT_HPP

#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/lists.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>
#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {
namespace detail {
struct context_impl;
} // namespace detail

class SCYTHE_EXPORT context
    : public detail::handle<context, std::shared_ptr<detail::context_impl>>,
      public detail::property_owner {
public:
  explicit context(const property_list &properties = {})
      : context(device(), properties) {}
  explicit context(const async_handler &on_error,
                   const property_list &properties = {})
      : context(device(), on_error, properties) {}

  explicit context(const device &dev, const property_list &properties = {})
      : context(dev, async_handler(), properties) {}
  explicit context(const device &dev, const async_handler &on_error,
                   const property_list &properties = {})
      : context(std::vector<device>{dev}, on_error, properties) {}

  explicit context(const platform &owner, const property_list &properties = {})
      : context(owner.get_devices(), properties) {}
  explicit context(const platform &owner, const async_handler &on_error,
                   const property_list &properties = {})
      : context(owner.get_devices(), on_error, properties) {}

  explicit context(const std::vector<device> &devices,
                   const property_list &properties = {})
      : context(devices, async_handler(), properties) {}
  explicit context(const std::vector<device> &devices,
                   const async_handler &on_error,
                   const property_list &properties = {})
      : handle(create(devices, on_error)), property_owner(properties) {}

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const {
    std::vector<device> devices;
    list_devices(devices);
    return devices;
  }

  template <class Param>
  typename Param::return_type get_info() const {
    if constexpr (std::is_same_v<Param, info::context::platform>) {
      return get_platform();
    } else if constexpr (std::is_same_v<Param, info::context::devices>) {
      return get_devices();
    } else {
      typename Param::return_type values;
      query_list(Param::id, values);
      return values;
    }
  }
  /// No back end has descriptors of its own.
  template <class Param>
  typename Param::return_type get_backend_info() const = delete;

private:
  friend struct detail::impl_access;
  explicit context(std::shared_ptr<detail::context_impl> impl) noexcept
      : handle(std::move(impl)) {}

  static std::shared_ptr<detail::context_impl>
  create(detail::list_view<device> devices, const async_handler &on_error);
  void list_devices(detail::list_sink<device> devices) const;
  /// What all of its devices list.
  void query_list(detail::info_id id,
                  detail::list_sink<std::size_t> values) const;
};

} // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::handle_hash {};

#endif
