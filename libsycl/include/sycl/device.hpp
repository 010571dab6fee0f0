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

#include <array>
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

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
} // namespace ext::oneapi

namespace detail {
template <auto A, auto B>
using if_equal = std::enable_if_t<A == B, int>;
} // namespace detail

class SCYTHE_EXPORT device
    : public detail::handle<device, detail::device_impl *> {
  using partition = info::partition_property;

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

  /// These concern this device's use of the peer's device allocations.
  bool ext_oneapi_can_access_peer(
      const device &peer, ext::oneapi::peer_access kind =
                              ext::oneapi::peer_access::access_supported) const;
  void ext_oneapi_enable_peer_access(const device &peer) const;
  void ext_oneapi_disable_peer_access(const device &peer) const;

  bool has_extension(const std::string &extension) const {
    return lists_extension(extension.c_str());
  }

  template <class Param>
  typename Param::return_type get_info() const {
    using result = typename Param::return_type;
    if constexpr (std::is_same_v<result, platform>)
      return get_platform();
    else if constexpr (std::is_same_v<Param, info::device::built_in_kernel_ids>)
      return {};
    else if constexpr (std::is_scalar_v<result>)
      return static_cast<result>(query_number(Param::id));
    else
      return query_as(Param::id, static_cast<result *>(nullptr));
  }
  /// No back end has descriptors of its own.
  template <class Param>
  typename Param::return_type get_backend_info() const = delete;

  /// No device can be partitioned.
  template <info::partition_property Property,
            detail::if_equal<Property, partition::partition_equally> = 0>
  std::vector<device> create_sub_devices(std::size_t) const {
    refuse_partition();
  }
  template <info::partition_property Property,
            detail::if_equal<Property, partition::partition_by_counts> = 0>
  std::vector<device>
  create_sub_devices(const std::vector<std::size_t> &) const {
    refuse_partition();
  }
  template <
      info::partition_property Property,
      detail::if_equal<Property, partition::partition_by_affinity_domain> = 0>
  std::vector<device>
  create_sub_devices(info::partition_affinity_domain) const {
    refuse_partition();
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
  bool lists_extension(const char *name) const;
  [[noreturn]] void refuse_partition() const;
  /// For programs that were linked before query_words existed.
  const char *query_text(detail::info_id id) const;
  std::uint64_t query_number(detail::info_id id) const;
  void query_list(detail::info_id id,
                  detail::list_sink<std::size_t> values) const;
  void query_words(detail::info_id id,
                   detail::list_sink<const char *> words) const;

  template <class T>
  std::vector<T> query_as(detail::info_id id, std::vector<T> *) const {
    std::vector<T> values;
    if constexpr (std::is_scalar_v<T>)
      query_list(id, values);
    else
      query_words(id, values);
    return values;
  }

  template <class Char>
  std::basic_string<Char> query_as(detail::info_id id,
                                   std::basic_string<Char> *) const {
    std::vector<std::basic_string<Char>> one;
    query_words(id, one);
    return one.front();
  }

  template <class T, std::size_t Size>
  std::array<T, Size> query_as(detail::info_id id,
                               std::array<T, Size> *) const {
    std::vector<T> values;
    query_list(id, values);
    std::array<T, Size> result;
    for (std::size_t i = 0; i < Size; ++i)
      result[i] = values[i];
    return result;
  }

  /// A parent, which no device has.
  device query_as(detail::info_id id, device *) const {
    query_number(id);
    return *this;
  }

  template <int Dimensions>
  range<Dimensions> query_as(detail::info_id id, range<Dimensions> *) const {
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

inline device device_selector::select_device() const { return device(*this); }

template <detail::selector_function *Function>
device detail::selector_class<Function>::select_device() const {
  return device(Function);
}

} // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::handle_hash {};

#endif
