// sycl_ext_oneapi_enqueue_functions. Launches of free function kernels are in
// free_function_kernels.hpp.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_ENQUEUE_FUNCTIONS_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_ENQUEUE_FUNCTIONS_HPP

#include <sycl/detail/launcher.hpp>
#include <sycl/ext/oneapi/experimental/properties.hpp>
#include <sycl/handler.hpp>
#include <sycl/kernel.hpp>
#include <sycl/queue.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

#define SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS 1

namespace sycl {
namespace ext::oneapi::experimental {
template <auto *Function>
struct kernel_function_s;
} // namespace ext::oneapi::experimental

namespace detail {

template <class Kernel>
inline constexpr bool is_function_object = !std::is_same_v<Kernel, kernel>;
template <auto *Function>
inline constexpr bool
    is_function_object<ext::oneapi::experimental::kernel_function_s<Function>> =
        false;

template <class Kernel>
using if_function_object = std::enable_if_t<is_function_object<Kernel>>;

} // namespace detail

namespace ext::oneapi::experimental {

/// No launch property is defined.
template <class Range, class Properties = empty_properties_t>
class launch_config {
public:
  launch_config(Range space, Properties = {}) : space_(space) {}
  const Range &get_range() const noexcept { return space_; }

private:
  Range space_;
};

template <class Function>
event submit_with_event(queue target, Function &&function) {
  return target.submit([&](handler &cgh) { function(cgh); });
}
template <class Function, class Properties>
event submit_with_event(queue target, Properties, Function &&function) {
  return experimental::submit_with_event(std::move(target), function);
}
template <class Function>
void submit(queue target, Function &&function) {
  experimental::submit_with_event(std::move(target), function);
}
template <class Function, class Properties>
void submit(queue target, Properties, Function &&function) {
  experimental::submit_with_event(std::move(target), function);
}

template <class Name = sycl::detail::unnamed_kernel, class Kernel>
sycl::detail::if_function_object<Kernel>
single_task(sycl::detail::launcher target, const Kernel &function) {
  target.run([&](handler &cgh) { cgh.single_task<Name>(function); });
}

template <class... Args>
void single_task(sycl::detail::launcher target, const kernel &object,
                 Args &&...args) {
  target.run([&](auto &cgh) {
    cgh.set_args(args...);
    cgh.single_task(object);
  });
}

// Over a Space that is a range or an nd_range, bare or in a launch_config. The
// parameters in ... are the template's own.
#define SCYTHE_LAUNCH(name, Space, ...)                                        \
  template <class Name = sycl::detail::unnamed_kernel,                         \
            __VA_ARGS__ class Kernel, class... Reductions>                     \
  sycl::detail::if_function_object<Kernel> name(                               \
      sycl::detail::launcher target, Space space, const Kernel &function,      \
      Reductions &&...reductions) {                                            \
    target.run([&](handler &cgh) {                                             \
      cgh.parallel_for<Name>(space, reductions..., function);                  \
    });                                                                        \
  }                                                                            \
  template <class Name = sycl::detail::unnamed_kernel,                         \
            __VA_ARGS__ class Properties, class Kernel, class... Reductions>   \
  sycl::detail::if_function_object<Kernel> name(                               \
      sycl::detail::launcher target, launch_config<Space, Properties> config,  \
      const Kernel &function, Reductions &&...reductions) {                    \
    experimental::name<Name>(target, config.get_range(), function,             \
                             reductions...);                                   \
  }                                                                            \
  template <__VA_ARGS__ class... Args>                                         \
  void name(sycl::detail::launcher target, Space space, const kernel &object,  \
            Args &&...args) {                                                  \
    target.run([&](auto &cgh) {                                                \
      cgh.set_args(args...);                                                   \
      cgh.parallel_for(space, object);                                         \
    });                                                                        \
  }                                                                            \
  template <__VA_ARGS__ class Properties, class... Args>                       \
  void name(sycl::detail::launcher target,                                     \
            launch_config<Space, Properties> config, const kernel &object,     \
            Args &&...args) {                                                  \
    experimental::name(target, config.get_range(), object, args...);           \
  }
// One for each dimension, so that integers and braced lists convert.
SCYTHE_LAUNCH(parallel_for, range<1>, )
SCYTHE_LAUNCH(parallel_for, range<2>, )
SCYTHE_LAUNCH(parallel_for, range<3>, )
SCYTHE_LAUNCH(nd_launch, nd_range<Dimensions>, int Dimensions, )
#undef SCYTHE_LAUNCH

inline void memcpy(sycl::detail::launcher target, void *destination,
                   const void *source, std::size_t bytes) {
  target.run([&](handler &cgh) { cgh.memcpy(destination, source, bytes); });
}
template <class T>
void copy(sycl::detail::launcher target, const T *source, T *destination,
          std::size_t count) {
  experimental::memcpy(target, destination, source, count * sizeof(T));
}
template <class T>
void fill(sycl::detail::launcher target, T *destination, const T &pattern,
          std::size_t count) {
  target.run([&](handler &cgh) { cgh.fill(destination, pattern, count); });
}
inline void memset(sycl::detail::launcher target, void *destination, int value,
                   std::size_t bytes) {
  target.run([&](handler &cgh) { cgh.memset(destination, value, bytes); });
}
inline void prefetch(sycl::detail::launcher target, const void *pointer,
                     std::size_t bytes) {
  target.run([&](handler &cgh) { cgh.prefetch(pointer, bytes); });
}
inline void mem_advise(sycl::detail::launcher target, const void *pointer,
                       std::size_t bytes, int advice) {
  target.run([&](handler &cgh) { cgh.mem_advise(pointer, bytes, advice); });
}

inline void barrier(sycl::detail::launcher target) {
  target.run([](handler &cgh) { cgh.ext_oneapi_barrier(); });
}
inline void partial_barrier(sycl::detail::launcher target,
                            sycl::detail::event_span events) {
  target.run([&](handler &cgh) { cgh.ext_oneapi_barrier(events); });
}

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
