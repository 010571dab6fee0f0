// Devices have no C library, so the headers of this folder define, in a device
// pass, the parts of it that the C++ library calls. They are source rather than
// bitcode because each target and host passes structs and complex numbers in
// its own way.

#ifndef SYCL_DETAIL_LIBC_SYMBOL_HPP
#define SYCL_DETAIL_LIBC_SYMBOL_HPP

/// Begins the definition of the C function `name`. Only the symbol is shared
/// with the host's declaration, which differs between C libraries. Clang emits
/// the function if anything calls that symbol.
#define SCYTHE_C_FUNCTION(Result, name, ...)                                   \
  inline Result device_##name(__VA_ARGS__) noexcept __asm__(#name);            \
  inline Result device_##name(__VA_ARGS__) noexcept

#endif
