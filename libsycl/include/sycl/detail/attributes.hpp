// SYCL's attributes, in the form that the compiler's front end takes.

#ifndef SYCL_DETAIL_ATTRIBUTES_HPP
#define SYCL_DETAIL_ATTRIBUTES_HPP

#if __cplusplus < 201703L
#error "SYCL 2020 needs C++17 or later: pass -std=c++17"
#endif

#ifdef SYCL_LANGUAGE_VERSION
// Clang's own attribute, which is spelt [[...]] only.
#define SYCL_EXTERNAL [[clang::sycl_external]]
#else
#define SYCL_EXTERNAL
#endif

#ifdef __SCYTHE__
namespace sycl::detail {
/// As a template argument, a local constant is not captured by the lambda.
template <long long Value>
inline constexpr long long attribute_argument = Value;
} // namespace sycl::detail

// A kernel attribute stands where C++ allows only attributes of types, so the
// front end treats it as a type annotation, whose first argument is a string.
#define reqd_sub_group_size(...)                                               \
  reqd_sub_group_size("sycl.reqd_sub_group_size",                              \
                      ::sycl::detail::attribute_argument<(__VA_ARGS__)>)
#endif

#endif
