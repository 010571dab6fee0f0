// The native types of each back end. They are named by the structures that the
// vendors' handles point to, so the vendors' headers may come before or after.

#ifndef SYCL_BACKEND_TRAITS_HPP
#define SYCL_BACKEND_TRAITS_HPP

#include <sycl/backend.hpp>

#include <cstdint>
#include <type_traits>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_event;
struct _cl_mem;
struct _cl_kernel;
struct _cl_program;
struct CUctx_st;
struct CUstream_st;
struct CUevent_st;
struct ihipStream_t;
struct ihipEvent_t;
// NOLINTEND(readability-identifier-naming)

#define SYCL_EXT_ONEAPI_BACKEND_HIP 1

namespace sycl {

class context;
class device;
class event;
class kernel;
class platform;
class queue;

namespace detail {

class buffer_base;
class bundle_base;

/// Any native object, as libsycl takes and gives it.
using native_handle = std::uintptr_t;

template <class Input, class Return = Input>
struct native_types {
  using input_type = Input;
  using return_type = Return;
};

/// Has no members where the back end has no such object.
template <backend Backend, class T, class = void>
struct native_of {};

template <class T>
using if_buffer = std::enable_if_t<std::is_base_of_v<buffer_base, T>>;

#define SCYTHE_NATIVE(Backend, Class, ...)                                     \
  template <>                                                                  \
  struct native_of<backend::Backend, Class> : native_types<__VA_ARGS__> {};
#define SCYTHE_NATIVE_BUFFER(Backend, ...)                                     \
  template <class Buffer>                                                      \
  struct native_of<backend::Backend, Buffer, if_buffer<Buffer>>                \
      : native_types<__VA_ARGS__> {};

SCYTHE_NATIVE(opencl, platform, _cl_platform_id *)
SCYTHE_NATIVE(opencl, device, _cl_device_id *)
SCYTHE_NATIVE(opencl, context, _cl_context *)
SCYTHE_NATIVE(opencl, queue, _cl_command_queue *)
SCYTHE_NATIVE(opencl, event, std::vector<_cl_event *>)
SCYTHE_NATIVE(opencl, kernel, _cl_kernel *)
SCYTHE_NATIVE_BUFFER(opencl, _cl_mem *, std::vector<_cl_mem *>)
template <class Bundle>
struct native_of<backend::opencl, Bundle,
                 std::enable_if_t<std::is_base_of_v<bundle_base, Bundle>>>
    : native_types<_cl_program *, std::vector<_cl_program *>> {};

SCYTHE_NATIVE(ext_oneapi_cuda, platform, std::vector<int>)
SCYTHE_NATIVE(ext_oneapi_cuda, device, int)
SCYTHE_NATIVE(ext_oneapi_cuda, queue, CUstream_st *)
SCYTHE_NATIVE(ext_oneapi_cuda, event, CUevent_st *)
// A program defines this to ask DPC++ for its other set of types.
#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
SCYTHE_NATIVE(ext_oneapi_cuda, context, CUctx_st *, std::vector<CUctx_st *>)
SCYTHE_NATIVE_BUFFER(ext_oneapi_cuda, typename Buffer::value_type *)
#else
SCYTHE_NATIVE(ext_oneapi_cuda, context, CUctx_st *)
SCYTHE_NATIVE_BUFFER(ext_oneapi_cuda, unsigned long long)
#endif

SCYTHE_NATIVE(ext_oneapi_hip, device, int)
SCYTHE_NATIVE(ext_oneapi_hip, queue, ihipStream_t *)
SCYTHE_NATIVE(ext_oneapi_hip, event, ihipEvent_t *)
SCYTHE_NATIVE_BUFFER(ext_oneapi_hip, void *)

#undef SCYTHE_NATIVE_BUFFER
#undef SCYTHE_NATIVE

template <class Native>
inline constexpr bool is_native_list = std::is_class_v<Native>;

/// A list gets the one handle.
template <class Native>
Native from_handle(native_handle handle) {
  if constexpr (is_native_list<Native>)
    return {from_handle<typename Native::value_type>(handle)};
  else if constexpr (std::is_pointer_v<Native>)
    return reinterpret_cast<Native>(handle);
  else
    return static_cast<Native>(handle);
}

template <class Native>
native_handle to_handle(Native object) noexcept {
  if constexpr (std::is_pointer_v<Native>)
    return reinterpret_cast<native_handle>(object);
  else
    return static_cast<native_handle>(object);
}

} // namespace detail

template <backend Backend>
class backend_traits {
public:
  template <class T>
  using input_type = typename detail::native_of<Backend, T>::input_type;
  template <class T>
  using return_type = typename detail::native_of<Backend, T>::return_type;
};

template <backend Backend, class T>
using backend_input_t = typename detail::native_of<Backend, T>::input_type;
template <backend Backend, class T>
using backend_return_t = typename detail::native_of<Backend, T>::return_type;

} // namespace sycl

#endif
