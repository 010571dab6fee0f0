// The host's side of scythe/IR/Services.h.

#include <sycl/detail/export.hpp>

#include <cstdarg>
#include <cstdint>
#include <cstdio>

extern "C" {

/// For CPU kernels. Windows has no function called printf for them to call.
SCYTHE_EXPORT int __scythe_printf(const char *format, ...) noexcept {
  std::va_list values;
  va_start(values, format);
  int length = std::vprintf(format, values);
  va_end(values);
  return length;
}

/// For functions that host code shares with kernels.
SCYTHE_EXPORT void __scythe_uses_constant(std::uint64_t) noexcept {}

} // extern "C"
