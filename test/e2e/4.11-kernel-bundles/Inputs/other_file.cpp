#include "other_file.hpp"

namespace {
class twin;
} // namespace

void launch_elsewhere(sycl::handler &cgh, int *out) {
  cgh.single_task<launched_elsewhere>([=](sycl::kernel_handler kh) {
    *out = kh.get_specialization_constant<private_constant>();
  });
}

sycl::kernel_id other_twin(sycl::queue &queue) {
  queue.single_task<twin>([] {});
  return sycl::get_kernel_id<twin>();
}

int read_shared_constant(sycl::kernel_handler kh) {
  return kh.get_specialization_constant<shared_constant>();
}
