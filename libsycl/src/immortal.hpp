// The library's global objects.

#ifndef LIBSYCL_SRC_IMMORTAL_HPP
#define LIBSYCL_SRC_IMMORTAL_HPP

#include "src/per_process.hpp"

#include <atomic>
#include <mutex>

namespace sycl::detail {

/// The one T of the process. It is never destroyed, so that users' global
/// destructors may call the library in any order.
template <class T>
T &immortal() {
  static std::atomic<T *> instance = nullptr;
  if (T *made = instance.load(std::memory_order_acquire))
    return *made;
  // A static's own guard would stay locked in a child that is forked meanwhile.
  struct making : std::mutex {};
  std::lock_guard<std::mutex> lock(per_process<making>());
  if (!instance)
    instance = new T;
  return *instance;
}

} // namespace sycl::detail

#endif
