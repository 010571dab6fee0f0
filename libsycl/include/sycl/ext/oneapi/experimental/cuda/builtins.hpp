// sycl_ext_oneapi_cuda_tex_cache_read.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_CUDA_BUILTINS_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_CUDA_BUILTINS_HPP

#define SYCL_EXT_ONEAPI_CUDA_TEX_CACHE_READ 1

namespace sycl::ext::oneapi::experimental::cuda {

/// Reads global memory that the kernel does not write. An NVIDIA GPU does so
/// through its read-only cache.
template <class T>
T ldg(const T *address) noexcept {
// A test of __NVPTX__ would have every file parsed again for NVIDIA.
#ifdef __SCYTHE_HAS_LDG__
  using four_words [[clang::ext_vector_type(4)]] = unsigned;
// Every arch has these built-ins. Their name is pasted together, because a file
// that spells one out is parsed again for each arch.
#define SCYTHE_LOAD_AS(word, suffix)                                           \
  if constexpr (sizeof(T) == sizeof(word) && alignof(T) == sizeof(word))       \
    return __builtin_bit_cast(                                                 \
        T, __nvvm##_ldg_##suffix(reinterpret_cast<const word *>(address)));
  SCYTHE_LOAD_AS(unsigned char, uc)
  SCYTHE_LOAD_AS(unsigned short, us)
  SCYTHE_LOAD_AS(unsigned, ui)
  SCYTHE_LOAD_AS(unsigned long long, ull)
  SCYTHE_LOAD_AS(four_words, ui4)
#undef SCYTHE_LOAD_AS
#endif
  return *address;
}

} // namespace sycl::ext::oneapi::experimental::cuda

#endif
