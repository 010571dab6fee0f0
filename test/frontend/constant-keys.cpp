// Both passes give a specialization constant of internal linkage one key, even
// when each reads a preprocessed file of its own.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=native_cpu -save-temps %s -o program
// RUN: ./program

#include <sycl/sycl.hpp>

constexpr sycl::specialization_id<int> status{1};

int main() {
  sycl::queue queue;
  int *result = sycl::malloc_shared<int>(1, queue);
  queue.submit([&](sycl::handler &cgh) {
    cgh.set_specialization_constant<status>(0);
    cgh.single_task([=](sycl::kernel_handler kh) {
      *result = kh.get_specialization_constant<status>();
    });
  });
  queue.wait();
  return *result;
}
