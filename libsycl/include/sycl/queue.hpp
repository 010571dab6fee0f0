// Submits commands to one device.

#ifndef SYCL_QUEUE_HPP
#define SYCL_QUEUE_HPP

#include <sycl/context.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/launch.hpp>
#include <sycl/detail/light_traits.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/oneapi/queue_properties.hpp>
#include <sycl/handler.hpp>
#include <sycl/host_task.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <memory>
#include <type_traits>

#define SYCL_EXT_ONEAPI_ENQUEUE_BARRIER 1
#define SYCL_EXT_ONEAPI_QUEUE_EMPTY 1
#define SYCL_KHR_QUEUE_EMPTY_QUERY 1
#define SYCL_KHR_QUEUE_FLUSH 1

namespace sycl {
namespace detail {

class queue_impl;

/// Keeps an event after the range from being taken for a kernel or reduction.
template <class First>
using if_not_events =
    std::enable_if_t<!converts_to_v<const First &, event_span>, int>;

template <class... Ts>
using if_any_accessor =
    std::enable_if_t<(std::is_base_of_v<accessor_base, Ts> || ...), int>;

/// Checked first, so that the generic lambda in `queue(dev, on_error)` is not
/// tried as a selector.
template <class Context>
using if_context =
    std::enable_if_t<std::is_convertible_v<const Context &, context>>;

} // namespace detail

class SCYTHE_EXPORT queue
    : public detail::handle<queue, std::shared_ptr<detail::queue_impl>>,
      public detail::property_owner {
  using events = detail::event_span;

public:
  queue() : queue(device()) {}
  explicit queue(const property_list &properties)
      : queue(device(), properties) {}
  explicit queue(const async_handler &on_error,
                 const property_list &properties = {})
      : queue(device(), on_error, properties) {}

  explicit queue(const device &dev, const property_list &properties = {})
      : queue(dev, async_handler(), properties) {}
  explicit queue(const device &dev, const async_handler &on_error,
                 const property_list &properties = {})
      : handle(create(nullptr, dev, on_error, properties.bits())),
        property_owner(properties) {}
  explicit queue(const context &ctx, const device &dev,
                 const property_list &properties = {})
      : queue(ctx, dev, async_handler(), properties) {}
  explicit queue(const context &ctx, const device &dev,
                 const async_handler &on_error,
                 const property_list &properties = {})
      : handle(create(&ctx, dev, on_error, properties.bits())),
        property_owner(properties) {}

  template <class Selector, class = detail::if_selector<Selector>>
  explicit queue(const Selector &selector, const property_list &properties = {})
      : queue(device(selector), properties) {}
  template <class Selector, class = detail::if_selector<Selector>>
  explicit queue(const Selector &selector, const async_handler &on_error,
                 const property_list &properties = {})
      : queue(device(selector), on_error, properties) {}
  template <class Context, class Selector, class = detail::if_context<Context>,
            class = detail::if_selector<Selector>>
  explicit queue(const Context &ctx, const Selector &selector,
                 const property_list &properties = {})
      : queue(ctx, selector, async_handler(), properties) {}
  template <class Context, class Selector, class = detail::if_context<Context>,
            class = detail::if_selector<Selector>>
  explicit queue(const Context &ctx, const Selector &selector,
                 const async_handler &on_error,
                 const property_list &properties = {})
      : queue(ctx, select_among(ctx, selector), on_error, properties) {}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const { return has_property<property::queue::in_order>(); }

  template <class Param>
  typename Param::return_type get_info() const {
    if constexpr (std::is_same_v<Param, info::queue::context>) {
      return get_context();
    } else {
      static_assert(std::is_same_v<Param, info::queue::device>,
                    "not a descriptor of sycl::info::queue");
      return get_device();
    }
  }
  /// No back end has descriptors of its own.
  template <class Param>
  typename Param::return_type get_backend_info() const = delete;

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }
  /// Every command is passed to the device as soon as it can be.
  void khr_flush() const {}

  template <class Function>
  event submit(Function function) {
    return submit_erased(call_erased<Function>, __builtin_addressof(function));
  }
  /// If this queue refuses the command, \p function is called again.
  template <class Function>
  event submit(Function function, const queue &secondary) {
    return submit_erased(call_erased<Function>, __builtin_addressof(function),
                         secondary);
  }

  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(events after);

  template <class Name = detail::unnamed_kernel, class Kernel>
  event single_task(const Kernel &kernel) {
    return single_task<Name>(events(), kernel);
  }
  template <class Name = detail::unnamed_kernel, class Kernel>
  event single_task(events after, const Kernel &kernel) {
    event result = no_event();
    detail::launch_single_task<Name>(sink{*this, after, result}, kernel);
    return result;
  }

  // One overload for each dimension, so that integers and braced lists convert.
#define SCYTHE_PARALLEL_FOR(D)                                                 \
  template <class Name = detail::unnamed_kernel, class First, class... Rest,   \
            detail::if_not_events<First> = 0>                                  \
  event parallel_for(range<D> size, const First &first, const Rest &...rest) { \
    return parallel_for<Name>(size, events(), first, rest...);                 \
  }                                                                            \
  template <class Name = detail::unnamed_kernel, class... Rest>                \
  event parallel_for(range<D> size, events after, const Rest &...rest) {       \
    event result = no_event();                                                 \
    detail::launch_range<Name>(sink{*this, after, result}, size, id<D>(),      \
                               rest...);                                       \
    return result;                                                             \
  }
  SCYTHE_PARALLEL_FOR(1)
  SCYTHE_PARALLEL_FOR(2)
  SCYTHE_PARALLEL_FOR(3)
#undef SCYTHE_PARALLEL_FOR

  template <class Name = detail::unnamed_kernel, int Dimensions, class First,
            class... Rest, detail::if_not_events<First> = 0>
  event parallel_for(nd_range<Dimensions> space, const First &first,
                     const Rest &...rest) {
    return parallel_for<Name>(space, events(), first, rest...);
  }
  template <class Name = detail::unnamed_kernel, int Dimensions, class... Rest>
  event parallel_for(nd_range<Dimensions> space, events after,
                     const Rest &...rest) {
    event result = no_event();
    detail::launch_nd_range<Name>(sink{*this, after, result}, 0, space,
                                  rest...);
    return result;
  }

  event memcpy(void *destination, const void *source, std::size_t bytes,
               events after = {});
  event prefetch(const void *pointer, std::size_t bytes, events after = {});
  /// No back end defines any advice.
  event mem_advise(const void *pointer, std::size_t, int, events after = {}) {
    return prefetch(pointer, 0, after);
  }
  event memset(void *destination, int value, std::size_t bytes,
               events after = {}) {
    return fill(destination, static_cast<unsigned char>(value), bytes, after);
  }
  template <class T>
  event copy(const T *source, T *destination, std::size_t count,
             events after = {}) {
    return memcpy(destination, source, count * sizeof(T), after);
  }
  template <class T>
  event fill(void *destination, const T &pattern, std::size_t count,
             events after = {}) {
    return submit_fill(destination, &pattern, sizeof(T), count, after);
  }

  // For placeholder accessors.
  template <class Source, class Destination,
            detail::if_any_accessor<Source, Destination> = 0>
  event copy(Source source, Destination destination) {
    return submit([&](auto &cgh) { cgh.copy(source, destination); });
  }
  template <class Accessor, detail::if_accessor<Accessor> = 0>
  event fill(Accessor destination,
             const typename Accessor::value_type &pattern) {
    return submit([&](auto &cgh) { cgh.fill(destination, pattern); });
  }
  template <class Accessor, detail::if_accessor<Accessor> = 0>
  event update_host(Accessor source) {
    return submit([&](auto &cgh) { cgh.update_host(source); });
  }

  template <class T, class P>
  event memcpy(detail::device_global<T, P> &destination, const void *source,
               std::size_t bytes = sizeof(T), std::size_t offset = 0,
               events after = {}) {
    return submit([&](handler &cgh) {
      cgh.depends_on(after);
      cgh.memcpy(destination, source, bytes, offset);
    });
  }
  template <class T, class P>
  event memcpy(void *destination, const detail::device_global<T, P> &source,
               std::size_t bytes = sizeof(T), std::size_t offset = 0,
               events after = {}) {
    return submit([&](handler &cgh) {
      cgh.depends_on(after);
      cgh.memcpy(destination, source, bytes, offset);
    });
  }
  template <class T, class P>
  event copy(const std::remove_all_extents_t<T> *source,
             detail::device_global<T, P> &destination,
             std::size_t count = detail::element_count<T>,
             std::size_t start = 0, events after = {}) {
    return submit([&](handler &cgh) {
      cgh.depends_on(after);
      cgh.copy(source, destination, count, start);
    });
  }
  template <class T, class P>
  event copy(const detail::device_global<T, P> &source,
             detail::mutable_element_t<T> *destination,
             std::size_t count = detail::element_count<T>,
             std::size_t start = 0, events after = {}) {
    return submit([&](handler &cgh) {
      cgh.depends_on(after);
      cgh.copy(source, destination, count, start);
    });
  }

private:
  friend class detail::launcher;
  friend struct detail::impl_access;

  queue(std::shared_ptr<detail::queue_impl> impl,
        const property_list &properties)
      : handle(std::move(impl)), property_owner(properties) {}

  static event no_event() noexcept {
    return detail::impl_access::make<event>(nullptr);
  }

  struct sink {
    queue &target;
    events after;
    event &result;
    void operator()(const detail::kernel_launch &launch) const {
      result = target.submit_kernel(launch, after);
    }
  };

  template <class Function>
  static void call_erased(void *function, handler &cgh) {
    (*static_cast<Function *>(function))(cgh);
  }

  /// The best device of the context. If the selector takes none of those, its
  /// choice of all, which the constructor then refuses.
  template <class Selector>
  static device select_among(const context &ctx, const Selector &selector) {
    const auto members = ctx.get_devices();
    const device *best = nullptr;
    int best_score = -1;
    for (const device &member : members)
      if (int score = selector(member); score > best_score) {
        best = &member;
        best_score = score;
      }
    return best ? *best : device(selector);
  }

  static std::shared_ptr<detail::queue_impl>
  create(const context *ctx, const device &dev, const async_handler &on_error,
         detail::property_set properties);

  event submit_erased(void (*call)(void *function, handler &), void *function);
  event submit_erased(void (*call)(void *function, handler &), void *function,
                      const queue &secondary);
  event submit_kernel(const detail::kernel_launch &launch, events after);
  event submit_fill(void *destination, const void *pattern,
                    std::size_t pattern_size, std::size_t count, events after);
};

} // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::handle_hash {};

#endif
