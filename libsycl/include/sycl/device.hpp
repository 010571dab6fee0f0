// A device and its queries.

#ifndef SYCL_DEVICE_HPP
#define SYCL_DEVICE_HPP

#include <sycl/aspect.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/lists.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info.hpp>
#include <sycl/platform.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace sycl {

namespace ext::oneapi::experimental {
enum class architecture : std::uint64_t;
enum class arch_category : int;
} // namespace ext::oneapi::experimental

class SCYTHE_EXPORT device
    : public detail::handle<device, detail::device_impl *> {
public:
  device() : device(default_selector_v) {}
  template <class Selector, class = detail::if_selector<Selector>>
  explicit device(const Selector &selector)
      : handle(detail::select_with(selector)) {}

  backend get_backend() const noexcept;
  platform get_platform() const;
  bool has(aspect wanted) const;
  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool ext_oneapi_architecture_is(
      ext::oneapi::experimental::architecture arch) const;
  bool ext_oneapi_architecture_is(
      ext::oneapi::experimental::arch_category category) const;

  template <class Param>
  typename Param::return_type get_info() const {
    using result = typename Param::return_type;
    if constexpr (std::is_same_v<result, platform>)
      return get_platform();
    else if constexpr (std::is_same_v<result, std::string>)
      return query_text(Param::id);
    else if constexpr (std::is_scalar_v<result>)
      return static_cast<result>(query_number(Param::id));
    else
      return list_as(Param::id, static_cast<result *>(nullptr));
  }

  static std::vector<device>
  get_devices(info::device_type type = info::device_type::all) {
    std::vector<device> devices;
    list_devices(type, devices);
    return devices;
  }

private:
  friend struct detail::impl_access;
  explicit device(detail::device_impl *impl) noexcept : handle(impl) {}

  static void list_devices(info::device_type type,
                           detail::list_sink<device> devices);
  const char *query_text(detail::info_id id) const;
  std::uint64_t query_number(detail::info_id id) const;
  void query_list(detail::info_id id,
                  detail::list_sink<std::size_t> values) const;

  template <class T>
  std::vector<T> list_as(detail::info_id id, std::vector<T> *) const {
    std::vector<T> values;
    query_list(id, values);
    return values;
  }

  template <int Dimensions>
  range<Dimensions> list_as(detail::info_id id, range<Dimensions> *) const {
    std::vector<std::size_t> by_axis;
    query_list(id, by_axis);
    range<Dimensions> result;
    for (int axis = 0; axis < Dimensions; ++axis)
      result[Dimensions - 1 - axis] = by_axis[axis];
    return result;
  }
};

inline std::vector<device> platform::get_devices(info::device_type type) const {
  std::vector<device> devices;
  list_devices(type, devices);
  return devices;
}

} // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::handle_hash {};

#endif
