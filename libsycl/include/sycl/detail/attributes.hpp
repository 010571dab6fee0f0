// SYCL's attributes, in the form that the compiler's front end takes.

#ifndef SYCL_DETAIL_ATTRIBUTES_HPP
#define SYCL_DETAIL_ATTRIBUTES_HPP

#if __cplusplus < 201703L
#error "SYCL 2020 needs C++17 or later: pass -std=c++17"
#endif

#include <sycl/aspect.hpp>

// The compiler defines it in device passes, unless -fno-sycl-rdc rules it out.
#if !defined(SYCL_EXTERNAL) &&                                                 \
    !(defined(__SCYTHE__) && defined(__SYCL_DEVICE_ONLY__))
#define SYCL_EXTERNAL
#endif

namespace sycl::detail {

/// The front end reads an attribute as one of these and a code.
enum attribute_kind : unsigned char {
  /// The code is the number of dimensions, or 0 for a single task.
  free_function_attribute,
  /// These three have a code from size_code().
  sub_group_size_attribute,
  work_group_size_attribute,
  work_group_size_hint_attribute,
  /// This has one from aspect_code().
  device_has_attribute,
};

/// 20 bits for each size, the last one lowest, and above them how many there
/// are. 0 unless there are one to three, all positive.
template <class... Sizes>
constexpr unsigned long long size_code(Sizes... sizes) noexcept {
  // No device has so large a group.
  constexpr unsigned long long largest = (1 << 20) - 1;
  // No integer type holds both -1 and SIZE_MAX.
  if (sizeof...(sizes) > 3 || (... || (static_cast<float>(sizes) < 1)))
    return 0;
  unsigned long long code = 0;
  (..., (code = code << 20 | (static_cast<unsigned long long>(sizes) < largest
                                  ? static_cast<unsigned long long>(sizes)
                                  : largest)));
  return code | static_cast<unsigned long long>(sizeof...(sizes)) << 60;
}

template <aspect... Aspects>
inline constexpr unsigned long long aspect_code =
    (0ULL | ... | (1ULL << static_cast<int>(Aspects)));

/// As a template argument, a local constant is not captured by the lambda.
template <unsigned long long Code>
inline constexpr unsigned long long attribute_code = Code;

} // namespace sycl::detail

// A kernel attribute stands where C++ allows only attributes of types, so the
// front end treats it as a type annotation, whose first argument is a string.
// It puts one of these macros between the attribute's name and its arguments.
#define SCYTHE_SIZE_ATTRIBUTE(kind, ...)                                       \
  ("sycl.attribute", ::sycl::detail::kind,                                     \
   ::sycl::detail::attribute_code<::sycl::detail::size_code(__VA_ARGS__)>)
#define __scythe_attribute_reqd_sub_group_size(...)                            \
  SCYTHE_SIZE_ATTRIBUTE(sub_group_size_attribute, __VA_ARGS__)
#define __scythe_attribute_reqd_work_group_size(...)                           \
  SCYTHE_SIZE_ATTRIBUTE(work_group_size_attribute, __VA_ARGS__)
#define __scythe_attribute_work_group_size_hint(...)                           \
  SCYTHE_SIZE_ATTRIBUTE(work_group_size_hint_attribute, __VA_ARGS__)
#define __scythe_attribute_device_has(...)                                     \
  ("sycl.attribute", ::sycl::detail::device_has_attribute,                     \
   ::sycl::detail::aspect_code<__VA_ARGS__>)
// A promise that the compiler makes no use of.
#define __scythe_attribute_kernel_args_restrict ("sycl.ignored", 0, 0)

#endif
