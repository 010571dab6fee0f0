#ifndef SCYTHE_TEST_DEVICE_GLOBALS_HPP
#define SCYTHE_TEST_DEVICE_GLOBALS_HPP

#include <sycl/sycl.hpp>

namespace syclexp = sycl::ext::oneapi::experimental;

SYCL_EXTERNAL extern syclexp::device_global<int> defined_elsewhere;
/// No host code refers to these two.
inline syclexp::device_global<int> shared_inline{30};
template <class T>
syclexp::device_global<T> shared_template{400};

/// Both add 1 to each of those, and to the other file's `same_name`.
SYCL_EXTERNAL void increment();
void increment_on(sycl::queue &queue);
int read_other_same_name(sycl::queue &queue);

#endif
