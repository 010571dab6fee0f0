// Kernels for the tests of the stand-in and of hip_launch_all.

#include <sycl/sycl.hpp>

/// Takes 19 bytes, and has 1024 of static LDS.
struct tiled {
  [[sycl::reqd_work_group_size(2, 16)]] void
  operator()(sycl::nd_item<2> item) const {
    auto &tile =
        *sycl::ext::oneapi::group_local_memory_for_overwrite<volatile int[256]>(
            item.get_group());
    tile[item.get_local_linear_id()] = bytes[18];
  }

  unsigned char bytes[19];
};

int main() {
  sycl::queue queue;
  queue.parallel_for(sycl::nd_range<2>({2, 16}, {2, 16}), tiled{});
  queue.parallel_for(sycl::nd_range<1>(64, 64),
                     [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(64)]] {});
}
