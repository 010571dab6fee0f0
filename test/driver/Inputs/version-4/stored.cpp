// Uses each thing that an object or a program stores. The files beside it were
// made at commit b04a20b, which writes object and bundle version 4, and program
// version 2:
//
//   clang++ -fsycl -O2 -c stored.cpp -ffile-prefix-map=$INSTALLATION=. \
//     -fsycl-device-config-file=gpus.yaml \
//     -fsycl-targets=spir64,native_cpu,small_gpu,amd_gpu_gfx90a
//   clang++ stored.o -nolibsycl -L$INSTALLATION/lib -lsycl -s -o stored \
//     --offload-compress
//   clang++ -fsycl -O2 -c ../version-1/stored.cpp -fno-sycl-rdc \
//     -ffile-prefix-map=$INSTALLATION=. -o finished.o

#include <sycl/sycl.hpp>

#include <cassert>
#include <cstdio>

namespace syclexp = sycl::ext::oneapi::experimental;

static syclexp::device_global<int> base{100};
static syclexp::work_group_static<int> first;
constexpr sycl::specialization_id<int> factor(1);

SYCL_EXTERNAL int twice(int value) { return 2 * value; }

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<1>))
void reverse(int *data) {
  auto item = sycl::ext::oneapi::this_work_item::get_nd_item<1>();
  if (item.get_local_id(0) == 0)
    first = data[item.get_global_id(0)];
  item.barrier();
  data[item.get_global_id(0)] = first + 7 - data[item.get_global_id(0)] % 8;
}

/// Not every target can run it.
void never_called(sycl::queue &queue, double *data) {
  queue.parallel_for(
      sycl::nd_range<1>(64, 64),
      [=](sycl::nd_item<1>)
          [[sycl::reqd_sub_group_size(64), sycl::work_group_size_hint(64),
            sycl::device_has(sycl::aspect::fp64)]] { *data /= 3; });
}

int main() {
  constexpr int count = 32;
  sycl::queue queue(sycl::property::queue::in_order{});
  int *data = sycl::malloc_host<int>(count + 2, queue);
  data[count] = 0;

  queue.parallel_for(sycl::range(4, 8), [=](sycl::item<2> item) {
    data[item.get_linear_id()] = item[0] * 8 + item[1];
  });
  syclexp::nd_launch(queue, sycl::nd_range<1>(count, 8),
                     syclexp::kernel_function<reverse>, data);
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<int, 2> tile({2, 4}, cgh);
    cgh.parallel_for(
        sycl::nd_range<1>(count, 8),
        [=](sycl::nd_item<1> item) [[sycl::reqd_work_group_size(8)]] {
          int self = item.get_local_id(0);
          tile[self / 4][self % 4] = data[item.get_global_id(0)];
          item.barrier();
          data[item.get_global_id(0)] += tile[0][1];
        });
  });
  queue.parallel_for(sycl::range(count),
                     sycl::reduction(data + count, sycl::plus<>()),
                     [=](sycl::id<1> i, auto &sum) { sum += data[i]; });
  queue.submit([&](sycl::handler &cgh) {
    cgh.set_specialization_constant<factor>(3);
    cgh.single_task([=](sycl::kernel_handler handler) {
      assert(data[0] != 0);
      data[count + 1] =
          base + twice(handler.get_specialization_constant<factor>());
    });
  });
  queue.wait();
  std::printf("%d %d %d %d\n", data[0], data[count - 1], data[count],
              data[count + 1]);
  sycl::free(data, queue);
}
