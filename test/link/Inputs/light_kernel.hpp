// Kernels with none of the library around them, so that they compile at once.

#ifndef LIGHT_KERNEL_HPP
#define LIGHT_KERNEL_HPP

#include <sycl/detail/attributes.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/primitives.hpp>

template <typename Body>
void *launch() {
  using namespace sycl::detail;
  return kernel_entry<Body, Body, kernel_kind::range, 1>::get();
}

template <int Factor>
struct scale {
  float *data;
  void operator()() const { data[__scythe_global_id(0)] *= Factor; }
};

#endif
