// Collects one command and what it depends on.

#ifndef SYCL_HANDLER_HPP
#define SYCL_HANDLER_HPP

#include <sycl/bundle_state.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/device_global_fwd.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/kernel_launch.hpp>
#include <sycl/detail/launch.hpp>
#include <sycl/detail/memory_region.hpp>
#include <sycl/detail/native_argument.hpp>
#include <sycl/event.hpp>
#include <sycl/id.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/properties.hpp>
#include <sycl/range.hpp>
#include <sycl/specialization_id.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace sycl {

class kernel;
class stream;

namespace detail {

class command_group;
class launcher;
template <class Derived, class T, int Dimensions, access_mode Mode>
class local_view;
struct erased_task;

template <class T>
using if_accessor = std::enable_if_t<std::is_base_of_v<accessor_base, T>, int>;

} // namespace detail

class SCYTHE_EXPORT handler {
public:
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;

  /// Has no effect unless \p view is a placeholder.
  template <class T, int Dimensions, access_mode Mode, target Target,
            access::placeholder IsPlaceholder>
  void
  require(const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &view) {
    if constexpr (Target != target::local)
      locate(view);
  }

  void depends_on(detail::event_span events);

  template <class Name = detail::unnamed_kernel, class Kernel>
  void single_task(const Kernel &function) {
    detail::launch_single_task<Name>(sink{*this}, function);
  }

  // One overload for each dimension, so that integers and braced lists convert.
#define SCYTHE_PARALLEL_FOR(D)                                                 \
  template <class Name = detail::unnamed_kernel, class... Rest>                \
  void parallel_for(range<D> size, const Rest &...rest) {                      \
    detail::launch_range<Name>(sink{*this}, size, id<D>(), rest...);           \
  }                                                                            \
  template <class Name = detail::unnamed_kernel, class... Rest>                \
  void parallel_for(range<D> size, id<D> offset, const Rest &...rest) {        \
    detail::launch_range<Name>(sink{*this}, size, offset, rest...);            \
  }                                                                            \
  void parallel_for(range<D> size, const kernel &object) {                     \
    detail::kernel_launch launch{};                                            \
    detail::set_geometry(launch, size, id<D>());                               \
    set_kernel_over_range(object, D, launch);                                  \
  }
  SCYTHE_PARALLEL_FOR(1)
  SCYTHE_PARALLEL_FOR(2)
  SCYTHE_PARALLEL_FOR(3)
#undef SCYTHE_PARALLEL_FOR

  template <class Name = detail::unnamed_kernel, int Dimensions, class... Rest>
  void parallel_for(nd_range<Dimensions> space, const Rest &...rest) {
    detail::launch_nd_range<Name>(sink{*this}, local_bytes(), space, rest...);
  }

  template <class Name = detail::unnamed_kernel, class Kernel, int Dimensions>
  void parallel_for_work_group(range<Dimensions> groups,
                               const Kernel &function) {
    detail::launch_work_groups<Name>(sink{*this}, local_bytes(), groups,
                                     function);
  }
  template <class Name = detail::unnamed_kernel, class Kernel, int Dimensions>
  void parallel_for_work_group(range<Dimensions> groups,
                               range<Dimensions> group_size,
                               const Kernel &function) {
    detail::launch_work_groups<Name>(sink{*this}, local_bytes(), groups,
                                     function, &group_size);
  }

  // For a kernel object, which is a free function or comes from make_kernel.
  template <class T>
  void set_arg(int index, const T &value) {
    const std::decay_t<const T> argument = value;
    set_argument(index, &argument, sizeof argument, prepare_argument(argument));
  }
  template <class... Ts>
  void set_args(const Ts &...values) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, values), ...);
  }
  void single_task(const kernel &object) { set_kernel(object, 0, {}); }
  template <int Dimensions>
  void parallel_for(nd_range<Dimensions> space, const kernel &object) {
    detail::kernel_launch launch{};
    detail::set_geometry(launch, space);
    set_kernel(object, Dimensions, launch);
  }
  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle);

  template <auto &Id>
  void set_specialization_constant(detail::constant_t<Id> value) {
    set_constant(detail::constant<Id>::key, std::addressof(value),
                 sizeof value);
  }
  template <auto &Id>
  detail::constant_t<Id> get_specialization_constant() {
    return detail::constant<Id>::value(
        find_constant(detail::constant<Id>::key));
  }

  void memcpy(void *destination, const void *source, std::size_t bytes) {
    set_copy({destination, bytes}, {source, bytes});
  }
  void memset(void *destination, int value, std::size_t bytes) {
    fill(destination, static_cast<unsigned char>(value), bytes);
  }
  template <class T>
  void copy(const T *source, T *destination, std::size_t count) {
    memcpy(destination, source, count * sizeof(T));
  }
  template <class T>
  void fill(void *destination, const T &pattern, std::size_t count) {
    set_fill({destination, count * sizeof(T)}, &pattern, sizeof(T));
  }
  void prefetch(const void *pointer, std::size_t bytes);
  /// No back end defines any advice.
  void mem_advise(const void *pointer, std::size_t, int) {
    prefetch(pointer, 0);
  }

  // Defined in <sycl/host_task.hpp>.
  template <class Task>
  void host_task(Task &&task);
  template <class Task>
  void ext_codeplay_enqueue_native_command(Task &&task);

  void ext_oneapi_barrier();
  void ext_oneapi_barrier(detail::event_span events);

  // These require a placeholder themselves.
  template <class Accessor, class T, class = detail::if_accessor<Accessor>>
  void copy(const Accessor &source, T *destination) {
    static_assert(!std::is_const_v<T>, "cannot copy to const memory");
    set_copy({destination, source.byte_size()}, region_of(source));
  }
  template <class T, class Accessor, class = detail::if_accessor<Accessor>>
  void copy(const T *source, const Accessor &destination) {
    set_copy(destination_of(destination), {source, destination.byte_size()});
  }
  template <class Accessor, class T, class = detail::if_accessor<Accessor>>
  void copy(const Accessor &source, std::shared_ptr<T> destination) {
    copy(source, destination.get());
    keep_alive(std::move(destination));
  }
  template <class T, class Accessor, class = detail::if_accessor<Accessor>>
  void copy(std::shared_ptr<T> source, const Accessor &destination) {
    copy(source.get(), destination);
    keep_alive(std::move(source));
  }
  template <class Source, class Destination,
            class = detail::if_accessor<Source>,
            class = detail::if_accessor<Destination>>
  void copy(const Source &source, const Destination &destination) {
    set_copy(destination_of(destination), region_of(source));
  }
  template <class Accessor, class = detail::if_accessor<Accessor>>
  void fill(const Accessor &destination,
            const typename Accessor::value_type &pattern) {
    set_fill(destination_of(destination), &pattern, sizeof pattern);
  }
  template <class Accessor, class = detail::if_accessor<Accessor>>
  void update_host(const Accessor &view) {
    locate(view, /*on_host=*/true);
    set_host_update();
  }

  template <class T, class P>
  void memcpy(detail::device_global<T, P> &destination, const void *source,
              std::size_t bytes = sizeof(T), std::size_t offset = 0) {
    memcpy(locate(destination.written_part(1, bytes, offset)), source, bytes);
  }
  template <class T, class P>
  void memcpy(void *destination, const detail::device_global<T, P> &source,
              std::size_t bytes = sizeof(T), std::size_t offset = 0) {
    memcpy(destination, locate(source.read_part(1, bytes, offset)), bytes);
  }
  template <class T, class P>
  void copy(const std::remove_all_extents_t<T> *source,
            detail::device_global<T, P> &destination,
            std::size_t count = detail::element_count<T>,
            std::size_t start = 0) {
    memcpy(locate(destination.written_part(sizeof *source, count, start)),
           source, count * sizeof *source);
  }
  template <class T, class P>
  void copy(const detail::device_global<T, P> &source,
            detail::mutable_element_t<T> *destination,
            std::size_t count = detail::element_count<T>,
            std::size_t start = 0) {
    memcpy(destination,
           locate(source.read_part(sizeof *destination, count, start)),
           count * sizeof *destination);
  }

private:
  template <class, class, int, access_mode>
  friend class detail::local_view;
  friend detail::accessor_reference
  detail::bind_accessor(handler *, const detail::buffer_base &,
                        const detail::access_request &, bool);
  friend class queue;
  friend class stream;
  friend class detail::launcher;

  struct sink {
    handler &cgh;
    void operator()(const detail::kernel_launch &launch) const {
      cgh.set_kernel(launch);
    }
  };

  explicit handler(detail::command_group &group) noexcept : group_(&group) {}

  /// Gives the start of the buffer for this command, placeholder or not.
  template <class Accessor>
  void *locate(const Accessor &view, bool on_host = Accessor::is_for_host) {
    detail::accessor_reference where =
        detail::accessor_internals::reference(view);
    if (!view.is_placeholder())
      return where.start;
    return require_placeholder(where.identity, view.request(), on_host);
  }
  template <class Accessor>
  detail::memory_region region_of(const Accessor &view) {
    return view.region(locate(view));
  }
  template <class Accessor>
  detail::memory_region destination_of(const Accessor &destination) {
    static_assert(!std::is_const_v<typename Accessor::value_type>,
                  "the destination accessor must not be read-only");
    return region_of(destination);
  }

  template <class T>
  detail::native_argument prepare_argument(const T &value) {
    if constexpr (std::is_convertible_v<T, const void *> &&
                  !std::is_class_v<T> && !std::is_same_v<T, _cl_mem *> &&
                  !std::is_same_v<T, _cl_sampler *>)
      return {detail::native_argument::as_pointer, value};
    else
      return {};
  }
  template <class T, int Dimensions>
  detail::native_argument
  prepare_argument(const local_accessor<T, Dimensions> &view) {
    return {detail::native_argument::as_local_memory, nullptr,
            view.byte_size()};
  }
  template <class T, int Dimensions, access_mode Mode, target Target,
            access::placeholder IsPlaceholder>
  detail::native_argument prepare_argument(
      const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &view) {
    if constexpr (Target == target::local)
      return {detail::native_argument::as_local_memory, nullptr,
              view.byte_size()};
    else
      return {detail::native_argument::as_pointer, locate(view)};
  }

  /// bind_accessor, for programs that are older than it.
  void *require_buffer(const detail::buffer_base &source,
                       const detail::access_request &request);
  void *require_placeholder(std::uint64_t identity,
                            const detail::access_request &request,
                            bool on_host);
  /// Gives the array's offset in local memory.
  std::size_t reserve_local(std::size_t count, std::size_t element_size,
                            std::size_t alignment);
  std::size_t local_bytes() const noexcept;
  void keep_alive(std::shared_ptr<const void> owner);

  /// Gives its address on the queue's device.
  void *locate(const detail::variable_part &part);

  void set_kernel(const detail::kernel_launch &launch);
  /// `dimensions` is 0 for a single task.
  void set_kernel(const kernel &object, int dimensions,
                  const detail::kernel_launch &geometry);
  void set_kernel_over_range(const kernel &object, int dimensions,
                             const detail::kernel_launch &geometry);
  void set_constant(std::uint64_t key, const void *value, std::size_t bytes);
  const void *find_constant(std::uint64_t key);
  void set_argument(int index, const void *value, std::size_t bytes,
                    const detail::native_argument &meaning);
  /// For programs that are older than the one above.
  void set_argument(int index, const void *value, std::size_t bytes);
  void set_copy(const detail::memory_region &destination,
                const detail::memory_region &source);
  void set_fill(const detail::memory_region &destination, const void *pattern,
                std::size_t pattern_size);
  void set_host_update();
  void set_task(const detail::erased_task &task);

  detail::command_group *group_;
};

} // namespace sycl

#endif
