// A kernel as an object: its identity, and its form in a bundle.

#ifndef SYCL_KERNEL_HPP
#define SYCL_KERNEL_HPP

#include <sycl/backend.hpp>
#include <sycl/bundle_state.hpp>
#include <sycl/context.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/lists.hpp>
#include <sycl/device.hpp>
#include <sycl/info.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace sycl {

namespace detail {
struct kernel_identity;
class kernel_impl;
struct bundle_impl;
} // namespace detail

class SCYTHE_EXPORT kernel_id
    : public detail::handle<kernel_id, const detail::kernel_identity *> {
public:
  const char *get_name() const noexcept;

private:
  friend struct detail::impl_access;
  explicit kernel_id(const detail::kernel_identity *identity) noexcept
      : handle(identity) {}
};

class SCYTHE_EXPORT kernel
    : public detail::handle<kernel, std::shared_ptr<detail::kernel_impl>> {
public:
  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <class Param>
  typename Param::return_type get_info() const {
    if constexpr (std::is_scalar_v<typename Param::return_type>)
      return query_number(Param::id, nullptr);
    else
      return query_text(Param::id);
  }

  template <class Param>
  typename Param::return_type get_info(const device &dev) const {
    if constexpr (std::is_scalar_v<typename Param::return_type>)
      return query_number(Param::id, &dev);
    else if constexpr (std::is_same_v<typename Param::return_type, std::string>)
      return query_text(Param::id);
    else if constexpr (Param::id == detail::info_id::global_work_size)
      return {query_number(Param::id, &dev), 0, 0};
    else
      return {required_size(2, dev), required_size(1, dev),
              required_size(0, dev)};
  }
  /// No back end has descriptors of its own.
  template <class Param>
  typename Param::return_type get_backend_info() const = delete;

private:
  friend struct detail::impl_access;
  explicit kernel(std::shared_ptr<detail::kernel_impl> impl) noexcept
      : handle(std::move(impl)) {}

  const char *query_text(detail::info_id id) const;
  std::uint64_t query_number(detail::info_id id, const device *dev) const;
  std::size_t required_size(int axis, const device &dev) const;
  std::shared_ptr<detail::bundle_impl> owner() const;
};

namespace detail {
SCYTHE_EXPORT kernel_id identify(kernel_descriptor *descriptor);
/// Without a descriptor, searches the program for the mangled name.
SCYTHE_EXPORT kernel_id identify(kernel_descriptor *descriptor,
                                 const char *name);
SCYTHE_EXPORT void list_kernel_ids(list_sink<kernel_id> ids);
SCYTHE_EXPORT bool can_run(const device &dev, list_view<kernel_id> ids);

/// If the file launches a kernel of this name, the front end makes this return
/// its descriptor. It knows the function by name.
template <class Name>
kernel_descriptor *named_descriptor() noexcept {
  return nullptr;
}
} // namespace detail

template <class Name>
kernel_id get_kernel_id() {
#ifdef SYCL_LANGUAGE_VERSION
  const char *name = __builtin_sycl_unique_stable_name(Name);
#else
  const char *name = nullptr;
#endif
  return detail::identify(detail::named_descriptor<Name>(), name);
}

inline std::vector<kernel_id> get_kernel_ids() {
  std::vector<kernel_id> ids;
  detail::list_kernel_ids(ids);
  return ids;
}

inline bool is_compatible(const std::vector<kernel_id> &ids,
                          const device &dev) {
  return detail::can_run(dev, ids);
}
template <class Name>
bool is_compatible(const device &dev) {
  return detail::can_run(dev, get_kernel_id<Name>());
}

} // namespace sycl

template <>
struct std::hash<sycl::kernel_id> : sycl::detail::handle_hash {};
template <>
struct std::hash<sycl::kernel> : sycl::detail::handle_hash {};

#endif
