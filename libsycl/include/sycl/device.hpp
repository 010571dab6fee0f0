// A device and its queries.

#ifndef SYCL_DEVICE_HPP
#define SYCL_DEVICE_HPP

#include <sycl/aspect.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info.hpp>
#include <sycl/platform.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace sycl {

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
      return convert(query_list(Param::id), static_cast<result *>(nullptr));
  }

  static std::vector<device>
  get_devices(info::device_type type = info::device_type::all);

private:
  friend struct detail::impl_access;
  explicit device(detail::device_impl *impl) noexcept : handle(impl) {}

  const char *query_text(detail::info_id id) const;
  std::uint64_t query_number(detail::info_id id) const;
  std::vector<std::size_t> query_list(detail::info_id id) const;

  template <class T>
  static std::vector<T> convert(const std::vector<std::size_t> &values,
                                std::vector<T> *) {
    std::vector<T> result;
    result.reserve(values.size());
    for (std::size_t value : values)
      result.push_back(static_cast<T>(value));
    return result;
  }

  template <int Dimensions>
  static range<Dimensions> convert(const std::vector<std::size_t> &by_axis,
                                   range<Dimensions> *) {
    range<Dimensions> result;
    for (int axis = 0; axis < Dimensions; ++axis)
      result[Dimensions - 1 - axis] = by_axis[axis];
    return result;
  }
};

} // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::handle_hash {};

#endif
