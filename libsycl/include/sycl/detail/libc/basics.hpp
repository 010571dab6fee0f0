// What kernels may call of <cstring>, <cstdlib> and <cmath>, where the compiler
// has no instruction and the vendors' libraries no function for it.

#ifndef SYCL_DETAIL_LIBC_BASICS_HPP
#define SYCL_DETAIL_LIBC_BASICS_HPP

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/libc/symbol.hpp>

#include <climits>
#include <cstddef>
// First, since the last definition of a symbol counts and glibc has its own.
#include <cstring>

namespace sycl::detail::libc {

using byte = unsigned char;
using std::size_t;

SCYTHE_C_FUNCTION(int, memcmp, const byte *a, const byte *b, size_t size) {
  for (size_t i = 0; i < size; ++i)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

SCYTHE_C_FUNCTION(const byte *, memchr, const byte *bytes, int wanted,
                  size_t size) {
  for (size_t i = 0; i < size; ++i)
    if (bytes[i] == byte(wanted))
      return bytes + i;
  return nullptr;
}

SCYTHE_C_FUNCTION(size_t, strlen, const byte *text) {
  size_t size = 0;
  while (text[size] != 0)
    ++size;
  return size;
}

SCYTHE_C_FUNCTION(int, strncmp, const byte *a, const byte *b, size_t limit) {
  for (size_t i = 0; i < limit; ++i)
    if (a[i] != b[i] || a[i] == 0)
      return a[i] - b[i];
  return 0;
}

SCYTHE_C_FUNCTION(int, strcmp, const byte *a, const byte *b) {
  return device_strncmp(a, b, ~size_t{0});
}

SCYTHE_C_FUNCTION(const byte *, strchr, const byte *text, int wanted) {
  return device_memchr(text, wanted, device_strlen(text) + 1);
}

template <class T>
struct division {
  T quot, rem;
};

#define SCYTHE_ARITHMETIC(prefix, T)                                           \
  SCYTHE_C_FUNCTION(T, prefix##abs, T x) { return x < 0 ? -x : x; }            \
  SCYTHE_C_FUNCTION(division<T>, prefix##div, T x, T y) {                      \
    return {x / y, x % y};                                                     \
  }
SCYTHE_ARITHMETIC(, int)
SCYTHE_ARITHMETIC(l, long)
SCYTHE_ARITHMETIC(ll, long long)
#undef SCYTHE_ARITHMETIC

inline int saturated(long n) noexcept {
  return n < INT_MIN ? INT_MIN : n > INT_MAX ? INT_MAX : static_cast<int>(n);
}

SCYTHE_C_FUNCTION(float, scalblnf, float x, long exponent) {
  return __builtin_ldexpf(x, saturated(exponent));
}
SCYTHE_C_FUNCTION(double, scalbln, double x, long exponent) {
  return __builtin_ldexp(x, saturated(exponent));
}

// C lets these ignore the text.
SCYTHE_C_FUNCTION(float, nanf, const char *) {
  return __builtin_bit_cast(float, 0x7fc00000);
}
SCYTHE_C_FUNCTION(double, nan, const char *) {
  return __builtin_bit_cast(double, 0x7ff8000000000000);
}

} // namespace sycl::detail::libc

#endif
#endif
