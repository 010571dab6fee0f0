// The commands that call a function on the host: host_task, and that of
// sycl_ext_codeplay_enqueue_native_command.

#ifndef SYCL_HOST_TASK_HPP
#define SYCL_HOST_TASK_HPP

#include <sycl/detail/export.hpp>
#include <sycl/handler.hpp>
#include <sycl/interop_handle.hpp>

#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

#define SYCL_EXT_ONEAPI_ENQUEUE_NATIVE_COMMAND 1

namespace sycl {
namespace detail {

struct task_source;

/// A function object on the heap. Unlike std::function, it need not be copied.
struct erased_task {
  void *object;
  void (*call)(void *object, interop_handle handle);
  void (*destroy)(void *object);
  /// Null for a native command.
  task_source *source;
  /// The object's size if it takes no interop_handle, and else 0. Such a task
  /// has no use for a device's memory, so its accessors go to the host's.
  std::size_t host_only_size;
};

/// \p anchor is any address in the executable or library.
SCYTHE_EXPORT task_source &open_task_source(const void *anchor);
/// Waits for its tasks. Later ones run on the thread that finds them ready.
SCYTHE_EXPORT void close_task_source(task_source &source) noexcept;

/// Hidden, so that each executable and shared library has its own, whose tasks
/// end before it is unloaded.
[[gnu::visibility("hidden")]] inline task_source &own_task_source() {
  // Unguarded, as a fork could leave a guard locked. Threads that race get the
  // same source.
  static task_source *opened = nullptr;
  task_source *source = __atomic_load_n(&opened, __ATOMIC_ACQUIRE);
  if (!source) {
    std::atexit([] { close_task_source(own_task_source()); });
    source = &open_task_source(static_cast<void *>(&opened));
    __atomic_store_n(&opened, source, __ATOMIC_RELEASE);
  }
  return *source;
}

template <class Task>
erased_task erase_task(Task &&task, task_source *source) {
  using stored = std::decay_t<Task>;
  static_assert(std::is_invocable_v<stored &, interop_handle> ||
                    std::is_invocable_v<stored &>,
                "a host task must take a sycl::interop_handle or nothing");
  return {new stored(std::forward<Task>(task)),
          [](void *object, [[maybe_unused]] interop_handle handle) {
            stored &function = *static_cast<stored *>(object);
            if constexpr (std::is_invocable_v<stored &, interop_handle>)
              static_cast<void>(function(interop_handle(handle)));
            else
              static_cast<void>(function());
          },
          [](void *object) { delete static_cast<stored *>(object); }, source,
          std::is_invocable_v<stored &, interop_handle> ? 0 : sizeof(stored)};
}

} // namespace detail

template <class Task>
void handler::host_task(Task &&task) {
  set_task(
      detail::erase_task(std::forward<Task>(task), &detail::own_task_source()));
}

template <class Task>
void handler::ext_codeplay_enqueue_native_command(Task &&task) {
  static_assert(std::is_invocable_v<std::decay_t<Task> &, interop_handle>,
                "a native command must take a sycl::interop_handle");
  set_task(detail::erase_task(std::forward<Task>(task), nullptr));
}

} // namespace sycl

#endif
