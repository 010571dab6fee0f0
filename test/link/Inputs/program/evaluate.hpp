// evaluate(f) returns what f returns in a kernel.

#ifndef SCYTHE_TEST_EVALUATE_HPP
#define SCYTHE_TEST_EVALUATE_HPP

#ifdef _MSC_VER

#include <sycl/detail/attributes.hpp>
#include <sycl/detail/kernel_entry.hpp>

/// From ../microsoft/startup.cpp.
void run_on_cpu(sycl::detail::kernel_descriptor *kernel, const void *object);

template <class Function>
struct evaluation {
  Function function;
  int *result;

  void operator()() const { *result = function(); }
};

template <class Function>
int evaluate(Function function) {
  using namespace sycl::detail;
  int result = 0;
  evaluation<Function> body = {function, &result};
  run_on_cpu(kernel_entry<unnamed_kernel, evaluation<Function>,
                          kernel_kind::single_task, 1>::get(),
             &body);
  return result;
}

#else

#include <sycl/sycl.hpp>

template <class Function>
int evaluate(Function function) {
  sycl::queue queue;
  int *result = sycl::malloc_host<int>(1, queue);
  queue.single_task([=] { *result = function(); }).wait();
  int value = *result;
  sycl::free(result, queue);
  return value;
}

#endif

#endif
