// A free function as a kernel. The front end knows free_function_facts,
// free_function_body and free_function_descriptor by name.

#ifndef SYCL_DETAIL_FREE_FUNCTION_HPP
#define SYCL_DETAIL_FREE_FUNCTION_HPP

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/pack.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl::detail {

template <auto *Function>
struct free_function_facts {
  /// For a kernel, the front end makes this its number of dimensions, or 0 if
  /// it is a single task.
  enum : signed char { dimensions = -1 };
};

template <auto *Function>
inline constexpr int kernel_dimensions =
    free_function_facts<Function>::dimensions;

/// Another compiler, such as an editor's, cannot tell kernels from functions.
template <bool Condition, class Result = void>
#ifdef __SCYTHE__
using if_kernels_are = std::enable_if_t<Condition, Result>;
#else
using if_kernels_are = Result;
#endif

template <auto *Function, class Result>
using if_kernel = if_kernels_are<(kernel_dimensions<Function> >= 0), Result>;

template <class Result, class... Parameters>
pack<Parameters...> arguments_of(Result (*)(Parameters...));

template <auto *Function, std::size_t... I, class... Ts>
void call_with(
    const indexed_pack<std::index_sequence<I...>, Ts...> &arguments) {
  Function(detail::element_of<I>(arguments)...);
}

template <auto *Function>
struct free_function_body {
  decltype(detail::arguments_of(Function)) arguments;

  void operator()() const { detail::call_with<Function>(arguments); }
};

/// Converts the arguments as a call of the function would.
template <auto *Function, class Result, class... Parameters>
constexpr auto body_maker(Result (*)(Parameters...)) noexcept {
  return [](Parameters... values) {
    return free_function_body<Function>{{{values}...}};
  };
}

template <auto *Function>
kernel_descriptor *free_function_descriptor() noexcept {
  constexpr int dimensions = kernel_dimensions<Function>;
  return kernel_entry<unnamed_kernel, free_function_body<Function>,
                      (dimensions > 0 ? kernel_kind::nd_range
                                      : kernel_kind::single_task),
                      (dimensions > 0 ? dimensions : 1)>::get();
}

} // namespace sycl::detail

#endif
