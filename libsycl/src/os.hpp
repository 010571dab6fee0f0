// All that libsycl asks of the operating system.

#ifndef LIBSYCL_SRC_OS_HPP
#define LIBSYCL_SRC_OS_HPP

#include <cstdint>
#include <string>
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
  /// Throws if it cannot be loaded under any of its names.
  explicit shared_library(const library_names &names);

  /// Throws if the library has no such function.
  template <class Function>
  void bind(Function *&pointer, const char *symbol) const {
    pointer = reinterpret_cast<Function *>(find(symbol));
  }

private:
  void *find(const char *symbol) const;

  const char *name_ = nullptr;
  void *handle_ = nullptr;
};

/// Zero or empty where the system does not tell.
struct host_facts {
  std::string cpu_vendor;
  std::uint32_t clock_mhz = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint32_t cache_line_bytes = 0;
};

host_facts describe_host();

/// The size of the process's affinity mask.
unsigned usable_cores();

void run_in_forked_children(void (*handler)());

/// For the body of a spin loop.
void pause() noexcept;

} // namespace sycl::detail::os

#endif
