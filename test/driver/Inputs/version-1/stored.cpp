// Prints "4 12". The files beside it were made from it at commit 78acd14, the
// last with format version 1:
//
//   clang++ -fsycl -O2 -c stored.cpp -ffile-prefix-map=$INSTALLATION=. \
//     -fsycl-targets=spir64,native_cpu,nvidia_gpu_sm_90,amd_gpu_gfx90a
//   clang++ stored.o -nolibsycl -L$INSTALLATION/lib -lsycl -s -o stored

#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  int *data = sycl::malloc_host<int>(2, queue);
  queue.parallel_for(
      sycl::nd_range<1>(4, 4),
      [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(4)]] {
        if (item.get_global_id(0) == 0)
          data[0] = item.get_sub_group().get_max_local_range()[0];
      });
  queue.single_task([=] { data[1] = 3 * data[0]; }).wait();
  std::printf("%d %d\n", data[0], data[1]);
  sycl::free(data, queue);
}
