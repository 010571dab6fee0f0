// Fork and exit.

#include "src/os.hpp"

#include "src/abandoned_work.hpp"
#include "src/per_process.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

#include <cxxabi.h>
#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <pthread.h>
#include <unwind.h>

/// Stands for this library in the list of exit handlers.
extern "C"
    [[gnu::visibility("hidden")]] void *own_library __asm__("__dso_handle");

namespace sycl::detail::os {

static table_mutex *table_mutexes = nullptr;
/// A fork holds it too, so that no table escapes it.
static std::mutex listing;
/// Or two forks could each take a table that the other needs.
static std::mutex forking;

table_mutex::table_mutex() {
  std::lock_guard lock(listing);
  next_ = std::exchange(table_mutexes, this);
}

void table_mutex::lock_all() {
  forking.lock();
  // The holder may be waiting for this thread. The child then loses the table.
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::seconds(1);
  listing.lock();
  for (table_mutex *seen = nullptr; seen != table_mutexes; listing.lock()) {
    table_mutex *end = std::exchange(seen, table_mutexes);
    // The holder of one table may be about to make another.
    listing.unlock();
    for (table_mutex *each = seen; each != end; each = each->next_)
      each->lock_for_fork(deadline);
  }
}

void table_mutex::lock_for_fork(
    std::chrono::steady_clock::time_point deadline) {
  while (!try_lock()) {
    if (std::chrono::steady_clock::now() >= deadline)
      return;
    std::this_thread::yield();
  }
  forker_ = std::this_thread::get_id();
}

void table_mutex::unlock_all() {
  for (table_mutex *each = table_mutexes; each; each = each->next_)
    if (each->forker_ == std::this_thread::get_id()) {
      each->forker_ = std::thread::id();
      each->unlock();
    }
  listing.unlock();
  forking.unlock();
}

[[gnu::constructor]] static void watch_forks() {
  pthread_atfork(table_mutex::lock_all, table_mutex::unlock_all, [] {
    table_mutex::unlock_all();
    ++fork_depth;
    forking_thread = std::this_thread::get_id();
  });
}

bool mutex::adopt() {
  // Until then no thread of this process locks it, so any holder is gone.
  std::lock_guard lock(per_process<std::mutex>());
  if (usable_at_depth_ != fork_depth && mutex_.try_lock()) {
    mutex_.unlock();
    usable_at_depth_ = fork_depth;
  }
  return usable_at_depth_ == fork_depth;
}

void mutex::refuse() {
  refuse_in_child("while another thread was using this queue, buffer or other "
                  "part of the runtime");
}

void run_at_exit(void (*handler)()) {
  // Without the library's handle, one that is registered before main would run
  // after the drivers' finalisers.
  abi::__cxa_atexit(
      [](void *function) {
        try {
          reinterpret_cast<void (*)()>(function)();
        } catch (const abandoned_work &) {
          // The parent sees to it.
          return;
        }
      },
      reinterpret_cast<void *>(handler), static_cast<void *>(&own_library));
}

static std::atomic<bool (*)()> exit_would_hang = nullptr;
static std::optional<int> exit_status;

/// Only on_exit tells the status, and its handlers precede the finalisers only
/// if they are registered once main has begun. So this waits for a fork.
static void watch_exit_status() {
  static std::atomic<bool> is_watching = false;
  if (!is_watching)
    is_watching =
        on_exit([](int status, void *) { exit_status = status; }, nullptr) == 0;
}

void shorten_exit_of_children(bool (*would_hang)()) {
  if (!exit_would_hang.exchange(would_hang))
    pthread_atfork(watch_exit_status, nullptr, nullptr);
}

/// It follows the finalisers of this library's users, and precedes those of the
/// libraries that it has opened.
[[gnu::destructor]] static void end_child() {
  if (!exit_status || !exit_would_hang.load()())
    return;
  // Destroys every library's globals, which also flushes std::cout.
  abi::__cxa_finalize(nullptr);
  std::fflush(nullptr);
  std::_Exit(*exit_status);
}

/// &std::exit may be a stub in a program that is not position-independent.
static const void *const code_of_exit =
    dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), "exit");

bool is_in_exit() noexcept {
  // No handler could tell: the destructors of younger globals precede it.
  bool is_found = false;
  _Unwind_Backtrace(
      [](_Unwind_Context *frame, void *found) {
        if (_Unwind_GetRegionStart(frame) !=
            reinterpret_cast<std::uintptr_t>(code_of_exit))
          return _URC_NO_REASON;
        *static_cast<bool *>(found) = true;
        return _URC_END_OF_STACK;
      },
      &is_found);
  return is_found;
}

void watch_for_exit() {}

} // namespace sycl::detail::os
