// Kernels that need much of a target: shuffles, barriers, atomics and maths.

#include <sycl/sycl.hpp>

void submit_kernels(sycl::queue &queue, float *data, int *count) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<float> tile(64, cgh);
    cgh.parallel_for(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> item) {
      const sycl::sub_group lanes = item.get_sub_group();
      tile[item.get_local_id()] = sycl::reduce_over_group(
          lanes, data[item.get_global_id(0)], sycl::plus<>());
      sycl::group_barrier(item.get_group());
      data[item.get_global_id(0)] = tile[63 - item.get_local_id(0)];
      sycl::atomic_ref<int, sycl::memory_order::relaxed,
                       sycl::memory_scope::device>(*count) +=
          static_cast<int>(lanes.get_max_local_range()[0]);
    });
  });
  queue.parallel_for(256, [=](sycl::id<1> i) {
    data[i] =
        sycl::sin(data[i]) + sycl::pow(data[i], 1.5F) + sycl::sqrt(data[i]);
  });
}
