// A kernel with none of the library around it, so that it compiles at once.

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/primitives.hpp>

struct sines {
  float *data;
  void operator()() const {
    float &element = data[__scythe_global_id(0)];
    element = __builtin_sinf(element);
  }
};

sycl::detail::kernel_descriptor *find_kernel() {
  return sycl::detail::kernel_entry<sines, sines,
                                    sycl::detail::kernel_kind::range, 1>::get();
}
