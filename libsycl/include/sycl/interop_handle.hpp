// What a host task or a native command sees of its queue's back end.

#ifndef SYCL_INTEROP_HANDLE_HPP
#define SYCL_INTEROP_HANDLE_HPP

#include <sycl/access.hpp>
#include <sycl/backend_traits.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>

namespace sycl {
namespace detail {
class task_scope;
} // namespace detail

/// Valid until the task returns, and so is all that it gives.
class SCYTHE_EXPORT interop_handle {
  template <class T, int Dimensions>
  using buffer_of = buffer<T, Dimensions == 0 ? 1 : Dimensions>;

public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

  /// The whole buffer or sub-buffer, whatever the accessor's range.
  template <backend Backend, class T, int Dimensions, access_mode Mode,
            target Target, access::placeholder IsPlaceholder>
  backend_return_t<Backend, buffer_of<T, Dimensions>> get_native_mem(
      const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &view) const {
    static_assert(Target == target::device || Target == target::constant_buffer,
                  "only an accessor with target::device has native memory");
    constexpr bool writes = Mode != access_mode::read;
    return detail::from_handle<
        backend_return_t<Backend, buffer_of<T, Dimensions>>>(native_memory(
        Backend, detail::accessor_internals::reference(view), writes));
  }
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

  detail::native_handle native_memory(backend wanted,
                                      detail::accessor_reference view,
                                      bool writes) const;
  detail::native_handle native_queue(backend wanted) const;
  detail::native_handle native_device(backend wanted) const;
  detail::native_handle native_context(backend wanted) const;

  detail::task_scope *scope_;
};

} // namespace sycl

#endif
