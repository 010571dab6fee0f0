// Makes kernels with no C or C++ library, for targets whose headers are absent.

#ifndef SCYTHE_TEST_BARE_SYCL_HPP
#define SCYTHE_TEST_BARE_SYCL_HPP

#include <sycl/detail/attributes.hpp>
#include <sycl/detail/kernel_entry.hpp>

namespace sycl::detail {

template <class Function>
struct bare_body {
  Function function;
  void operator()() const { function(); }
};

// The front end knows the following by name. A free function takes a pointer.
struct bare_argument {
  int *value;
};
struct bare_arguments : bare_argument {};

template <auto *Function>
struct free_function_body {
  bare_arguments arguments;
  void operator()() const { Function(arguments.value); }
};

template <auto *Function>
kernel_descriptor *free_function_descriptor() {
  return kernel_entry<unnamed_kernel, free_function_body<Function>,
                      kernel_kind::single_task, 1>::get();
}

} // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {
inline constexpr unsigned long long single_task_kernel = 0;
template <int Dimensions>
inline constexpr unsigned long long nd_range_kernel = Dimensions;
} // namespace sycl::ext::oneapi::experimental

#define FREE_FUNCTION_KERNEL                                                   \
  __attribute__((                                                              \
      annotate("sycl.property", sycl::detail::free_function_attribute,         \
               sycl::ext::oneapi::experimental::single_task_kernel)))

/// Returns the descriptor of a single task.
template <class Name = sycl::detail::unnamed_kernel, class Function>
sycl::detail::kernel_descriptor *launch(const Function &) {
  using namespace sycl::detail;
  return kernel_entry<Name, bare_body<Function>, kernel_kind::single_task,
                      1>::get();
}

#endif
