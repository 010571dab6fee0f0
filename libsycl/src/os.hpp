// All that libsycl asks of the operating system.

#ifndef LIBSYCL_SRC_OS_HPP
#define LIBSYCL_SRC_OS_HPP

#include "src/support.hpp"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace sycl::detail::os {

/// What a library is called on each system, in order of preference.
struct library_names {
  std::vector<const char *> on_linux;
  std::vector<const char *> on_windows;
};

/// Never unloaded: drivers start threads and register exit handlers.
class shared_library {
public:
  /// A version that the program has loaded comes first, so that the two can
  /// share handles. The working folder, where others may plant a file, is never
  /// searched. Throws if it cannot be loaded under any of its names.
  explicit shared_library(const library_names &names);

  /// Throws if the library has no such function.
  template <class Function>
  void bind(Function *&pointer, const char *symbol) const {
    bind_if_present(pointer, symbol);
    if (!pointer)
      fail(errc::runtime, name_, " has no ", symbol, "; update it");
  }
  template <class Function>
  void bind_if_present(Function *&pointer, const char *symbol) const {
    pointer = reinterpret_cast<Function *>(find(symbol));
  }

private:
  void *find(const char *symbol) const;

  const char *name_ = nullptr;
  void *handle_ = nullptr;
};

/// A regular file that no other process opens in this way while this one lives.
/// Its functions give false and set errno if they fail.
class exclusive_file {
public:
  /// Keeps what the file holds. The error is EWOULDBLOCK if another has it.
  bool open(const char *path);
  bool write_at(std::uint64_t offset, std::string_view bytes) const;
  bool cut_at(std::uint64_t size) const;

private:
  int descriptor_ = -1;
};

unsigned process_id();

/// Zero or empty where the system does not tell.
struct host_facts {
  std::string cpu_vendor;
  std::uint32_t clock_mhz = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint32_t cache_line_bytes = 0;
};

host_facts describe_host();

/// The cause and the cure, for each device file that matches a shell pattern
/// and that the process may not open. A pattern that matches nothing ends the
/// list, as the vendor's kernel driver is then absent.
std::vector<std::string>
explain_denied_access(const std::vector<const char *> &patterns);

/// False if the machine surely has no GPU whose device file matches a shell
/// pattern.
bool may_have_gpu(const char *pattern);

/// The size of the process's affinity mask.
unsigned usable_cores();

/// Stands for the executable or shared library that holds \p address.
const void *module_holding(const void *address) noexcept;

/// A hint for those that fit wholly in \p block, which may be null. Large
/// arrays stream faster from them, and Linux often gives them only to those who
/// ask.
void prefer_huge_pages(void *block, std::size_t bytes) noexcept;

/// For the body of a spin loop.
void pause() noexcept;

/// As std::atexit in the program's own code. In a forked process, \p handler
/// may end early by throwing abandoned_work.
void run_at_exit(void (*handler)());

/// A process that is forked from now on asks \p would_hang as it exits. If so,
/// it skips the finalisers of the libraries that follow this one, among them
/// the drivers'. Global objects are still destroyed.
void shorten_exit_of_children(bool (*would_hang)());

/// In a forked process, the one thread that it has kept.
inline std::thread::id forking_thread;

/// Whether exit has called, on this thread, the code that asks. It is slow.
bool is_in_exit() noexcept;
/// Windows cannot tell, so there is_in_exit() holds only for the handlers and
/// destructors that were registered before a call of this.
void watch_for_exit();

#ifdef _WIN32

inline constexpr bool is_windows = true;
inline constexpr unsigned fork_depth = 0;

/// Whether this thread is loading or unloading a DLL, or ending the process.
/// Other threads can then neither start nor end.
bool is_in_loader() noexcept;
/// Whether every other thread has been killed, wherever it was.
bool process_is_ending() noexcept;

/// Never waits for a thread that has been killed.
class mutex {
public:
  void lock() {
    if (!mutex_.try_lock() && !process_is_ending())
      mutex_.lock();
  }
  bool try_lock() { return mutex_.try_lock(); }
  void unlock() { mutex_.unlock(); }

private:
  std::mutex mutex_;
};

using table_mutex = mutex;

#else

// Elsewhere, threads run on while a library's destructors do.
inline constexpr bool is_windows = false;
inline bool is_in_loader() noexcept { return false; }
inline bool process_is_ending() noexcept { return false; }

/// For a shell pattern, which may have braces.
bool matches_no_file(const char *pattern);

/// How many forks lie between the program's start and this process.
inline unsigned fork_depth = 0;

/// Never waits for a thread that a fork has left behind, but throws.
class mutex {
public:
  void lock() {
    if (!is_usable())
      refuse();
    mutex_.lock();
  }
  bool try_lock() { return is_usable() && mutex_.try_lock(); }
  void unlock() { mutex_.unlock(); }

private:
  bool is_usable() {
    return usable_at_depth_.load(std::memory_order_acquire) == fork_depth ||
           adopt();
  }
  /// False if it was locked at the fork.
  bool adopt();
  [[noreturn]] static void refuse();

  std::mutex mutex_;
  std::atomic<unsigned> usable_at_depth_ = fork_depth;
};

/// For a table that all threads use briefly, and that is never destroyed. A
/// fork waits for it, or any thread could leave the child unable to do
/// anything.
class table_mutex : public mutex {
public:
  table_mutex();

  static void lock_all();
  static void unlock_all();

private:
  void lock_for_fork(std::chrono::steady_clock::time_point deadline);

  table_mutex *next_ = nullptr;
  /// The thread that holds it while it forks.
  std::atomic<std::thread::id> forker_ = std::thread::id();
};

#endif

} // namespace sycl::detail::os

#endif
