// From SYCL objects to those of a back end, and back.

#ifndef SYCL_INTEROP_HPP
#define SYCL_INTEROP_HPP

#include <sycl/backend_traits.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/lists.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {
namespace detail {

using native_sink = list_sink<native_handle>;
using native_span = list_view<native_handle>;

// Each gives all the handles that the object has.
SCYTHE_EXPORT void list_native(backend id, const platform &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const device &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const context &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const queue &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const event &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const buffer_base &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const kernel &object,
                               native_sink handles);
SCYTHE_EXPORT void list_native(backend id, const bundle_base &object,
                               native_sink handles);

SCYTHE_EXPORT platform adopt_platform(backend id, native_span handles);
SCYTHE_EXPORT device adopt_device(backend id, native_handle handle);
SCYTHE_EXPORT context adopt_context(backend id, native_handle handle,
                                    const async_handler &on_error);
SCYTHE_EXPORT queue adopt_queue(backend id, native_handle handle,
                                const context &ctx,
                                const async_handler &on_error);
SCYTHE_EXPORT event adopt_event(backend id, native_span handles,
                                const context &ctx);

SCYTHE_EXPORT std::shared_ptr<bundle_impl>
adopt_program(native_handle handle, const context &ctx, bundle_state state);
SCYTHE_EXPORT kernel adopt_kernel(native_handle handle, const context &ctx);

/// A copy of a cl_mem on the host, which is copied back when its last owner
/// goes.
SCYTHE_EXPORT std::shared_ptr<void>
adopt_memory(native_handle handle, const context &ctx, const event &available,
             std::size_t alignment, std::size_t &bytes);
/// Lets get_native find the cl_mem that is behind \p copy.
SCYTHE_EXPORT void name_adopter(const void *copy, const buffer_base &adopter);

template <class Native>
std::vector<native_handle> to_handles(const Native &objects) {
  if constexpr (is_native_list<Native>) {
    std::vector<native_handle> handles;
    handles.reserve(objects.size());
    for (auto each : objects)
      handles.push_back(to_handle(each));
    return handles;
  } else {
    return {to_handle(objects)};
  }
}

} // namespace detail

template <backend Backend, class T>
backend_return_t<Backend, T> get_native(const T &object) {
  static_assert(Backend == backend::opencl ||
                    !std::is_base_of_v<detail::buffer_base, T>,
                "a buffer has native memory only within a command; use "
                "interop_handle::get_native_mem");
  using result = backend_return_t<Backend, T>;
  // Dependent, so that the vector is not instantiated until this is.
  std::vector<std::conditional_t<true, detail::native_handle, T>> handles;
  detail::list_native(Backend, object, handles);
  if constexpr (detail::is_native_list<result>) {
    result objects;
    for (detail::native_handle each : handles)
      objects.push_back(detail::from_handle<typename result::value_type>(each));
    return objects;
  } else {
    return detail::from_handle<result>(handles.front());
  }
}

template <backend Backend>
platform make_platform(const backend_input_t<Backend, platform> &object) {
  return detail::adopt_platform(Backend, detail::to_handles(object));
}

template <backend Backend>
device make_device(const backend_input_t<Backend, device> &object) {
  return detail::adopt_device(Backend, detail::to_handle(object));
}

template <backend Backend>
context make_context(const backend_input_t<Backend, context> &object,
                     const async_handler &on_error = {}) {
  return detail::adopt_context(Backend, detail::to_handle(object), on_error);
}

template <backend Backend>
queue make_queue(const backend_input_t<Backend, queue> &object,
                 const context &ctx, const async_handler &on_error = {}) {
  return detail::adopt_queue(Backend, detail::to_handle(object), ctx, on_error);
}

template <backend Backend>
event make_event(const backend_input_t<Backend, event> &object,
                 const context &ctx) {
  return detail::adopt_event(Backend, detail::to_handles(object), ctx);
}
/// DPC++'s form.
template <backend Backend,
          std::enable_if_t<Backend == backend::opencl, int> = 0>
event make_event(_cl_event *object, const context &ctx) {
  return detail::adopt_event(Backend, detail::to_handle(object), ctx);
}

template <backend Backend, class T, int Dimensions = 1,
          class Allocator = buffer_allocator<std::remove_const_t<T>>>
buffer<T, Dimensions, Allocator> make_buffer(
    const backend_input_t<Backend, buffer<T, Dimensions, Allocator>> &object,
    const context &ctx, event available = {}) {
  static_assert(Backend == backend::opencl,
                "this back end's memory is a pointer, which kernels and copies "
                "take as it is");
  static_assert(Dimensions == 1, "a cl_mem has one dimension");
  std::size_t bytes = 0;
  auto copy = std::static_pointer_cast<T>(detail::adopt_memory(
      detail::to_handle(object), ctx, available, alignof(T), bytes));
  buffer<T, Dimensions, Allocator> result(copy, range<1>(bytes / sizeof(T)));
  if constexpr (!std::is_const_v<T>)
    result.set_final_data(copy.get());
  detail::name_adopter(copy.get(), result);
  return result;
}

template <backend Backend, bundle_state State>
kernel_bundle<State>
make_kernel_bundle(const backend_input_t<Backend, kernel_bundle<State>> &object,
                   const context &ctx) {
  return detail::impl_access::make<kernel_bundle<State>>(
      detail::adopt_program(detail::to_handle(object), ctx, State));
}

template <backend Backend>
kernel make_kernel(const backend_input_t<Backend, kernel> &object,
                   const context &ctx) {
  return detail::adopt_kernel(detail::to_handle(object), ctx);
}

} // namespace sycl

#endif
