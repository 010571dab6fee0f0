// The properties that make a function a kernel, and those that it may have too.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_FUNCTION_PROPERTIES_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_FUNCTION_PROPERTIES_HPP

#include <sycl/aspect.hpp>
#include <sycl/detail/attributes.hpp>
#include <sycl/detail/free_function.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

/// A kernel that is static and never launched is not unused.
#define SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(...)                                 \
  __attribute__((unused, annotate("sycl.property", (__VA_ARGS__).kind,         \
                                  (__VA_ARGS__).code)))

namespace sycl {
namespace detail {

template <attribute_kind Kind, unsigned long long Code>
struct function_property {
  static constexpr attribute_kind kind = Kind;
  static constexpr unsigned long long code = Code;
};

template <int Dimensions>
struct nd_range_property
    : function_property<free_function_attribute, Dimensions> {
  static_assert(Dimensions >= 1 && Dimensions <= 3,
                "an nd_range has one to three dimensions");
  static constexpr int dimensions = Dimensions;
};

} // namespace detail

namespace ext::oneapi::experimental {

template <int Dimensions>
inline constexpr sycl::detail::nd_range_property<Dimensions> nd_range_kernel;
inline constexpr sycl::detail::function_property<
    sycl::detail::free_function_attribute, 0>
    single_task_kernel;

template <std::size_t... Sizes>
inline constexpr sycl::detail::function_property<
    sycl::detail::work_group_size_attribute, sycl::detail::size_code(Sizes...)>
    work_group_size;
template <std::size_t... Sizes>
inline constexpr sycl::detail::function_property<
    sycl::detail::work_group_size_hint_attribute,
    sycl::detail::size_code(Sizes...)>
    work_group_size_hint;
template <std::uint32_t Size>
inline constexpr sycl::detail::function_property<
    sycl::detail::sub_group_size_attribute, sycl::detail::size_code(Size)>
    sub_group_size;
template <aspect... Aspects>
inline constexpr sycl::detail::function_property<
    sycl::detail::device_has_attribute, sycl::detail::aspect_code<Aspects...>>
    device_has;

template <auto *Function>
struct is_kernel
    : std::bool_constant<(sycl::detail::kernel_dimensions<Function> >= 0)> {};
template <auto *Function>
inline constexpr bool is_kernel_v = is_kernel<Function>::value;

template <auto *Function>
struct is_single_task_kernel
    : std::bool_constant<sycl::detail::kernel_dimensions<Function> == 0> {};
template <auto *Function>
inline constexpr bool is_single_task_kernel_v =
    is_single_task_kernel<Function>::value;

template <auto *Function, int Dimensions>
struct is_nd_range_kernel
    : std::bool_constant<(Dimensions > 0) &&
                         sycl::detail::kernel_dimensions<Function> ==
                             Dimensions> {};
template <auto *Function, int Dimensions>
inline constexpr bool is_nd_range_kernel_v =
    is_nd_range_kernel<Function, Dimensions>::value;

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
