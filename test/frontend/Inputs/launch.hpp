// Makes a kernel of a function object, with none of the library around it.

#include <sycl/detail/attributes.hpp>
#include <sycl/detail/kernel_entry.hpp>

template <class F>
struct body {
  F function;
  void operator()() const { function(); }
};

template <class Name = sycl::detail::unnamed_kernel, class F>
void *launch(const F &) {
  return sycl::detail::kernel_entry<
      Name, body<F>, sycl::detail::kernel_kind::nd_range, 2>::get();
}
