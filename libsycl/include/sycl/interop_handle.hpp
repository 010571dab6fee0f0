// What a host task or a native command sees of its queue's back end.

#ifndef SYCL_INTEROP_HANDLE_HPP
#define SYCL_INTEROP_HANDLE_HPP

#include <sycl/access.hpp>
#include <sycl/backend_traits.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>

#include <type_traits>

namespace sycl {
namespace detail {
class task_scope;
} // namespace detail

/// Valid until the task returns, and so is all that it gives.
class SCYTHE_EXPORT interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

  template <backend Backend>
  backend_return_t<Backend, queue> get_native_queue() const {
    return detail::from_handle<backend_return_t<Backend, queue>>(
        native_queue(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, device> get_native_device() const {
    return detail::from_handle<backend_return_t<Backend, device>>(
        native_device(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, context> get_native_context() const {
    return detail::from_handle<backend_return_t<Backend, context>>(
        native_context(Backend));
  }

private:
  friend struct detail::impl_access;
  explicit interop_handle(detail::task_scope &scope) noexcept
      : scope_(&scope) {}

  detail::native_handle native_queue(backend wanted) const;
  detail::native_handle native_device(backend wanted) const;
  detail::native_handle native_context(backend wanted) const;

  detail::task_scope *scope_;
};

} // namespace sycl

#endif
