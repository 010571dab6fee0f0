// Threads that run as long as the process.

#ifndef LIBSYCL_SRC_LASTING_THREAD_HPP
#define LIBSYCL_SRC_LASTING_THREAD_HPP

#include <atomic>
#include <thread>

namespace sycl::detail {

/// No leak checker reports the allocation that holds \p address.
inline void keep_reachable(const void *address) {
  struct note {
    const void *address;
    const note *next;
  };
  static std::atomic<const note *> notes = nullptr;
  auto *added = new note{address, notes};
  while (!notes.compare_exchange_weak(added->next, added)) {
  }
}

/// Throws std::system_error if no thread can start.
template <class Body>
void start_lasting_thread(Body body) {
  std::thread([body] {
    // Only this stack refers to the thread's state, and a fork drops the stack.
    keep_reachable(&body);
    body();
  }).detach();
}

} // namespace sycl::detail

#endif
