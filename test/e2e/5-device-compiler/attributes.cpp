// Kernel attributes take effect, and a kernel that a device cannot run throws
// without stopping the others, however the code is split.

// DEFINE: %{quiet} = -Wno-sycl-target -Wno-incorrect-sub-group-size
// RUN: %{build} %{quiet} -fsycl-device-code-split=off -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <string>

using sycl::aspect;
using sycl::errc;
using test::check_throws;

/// An attribute's name is still free for other uses.
static bool device_has(const sycl::queue &queue, aspect wanted) {
  return queue.get_device().has(wanted);
}

template <int Size>
struct report_sub_group {
  int *sizes;
  [[sycl::reqd_work_group_size(2 *
                               Size)]] [[sycl::reqd_sub_group_size(Size)]] void
  operator()(sycl::nd_item<1> item) const {
    sizes[item.get_global_id(0)] =
        sycl::reduce_over_group(item.get_sub_group(), 1, sycl::plus<>());
  }
};

template <int Size>
static void check_sub_group_size(sycl::queue &queue) {
  test::device_array<int> sizes(queue, 2 * Size);
  auto launch = [&] {
    queue.parallel_for(sycl::nd_range<1>(2 * Size, 2 * Size),
                       report_sub_group<Size>{sizes.data()});
  };
  auto offered =
      queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::count(offered.begin(), offered.end(), Size) == 0)
    return check_throws(errc::kernel_not_supported, std::to_string(Size),
                        launch);
  launch();
  sizes.check([](std::size_t) { return Size; });
}

/// Each overload has its own attribute.
struct transpose {
  int *data;
  sycl::local_accessor<int> tile;

  void operator()(sycl::nd_item<1>) const [[sycl::reqd_work_group_size(3)]] {}
  void operator()(sycl::nd_item<2> item) const
      [[sycl::reqd_work_group_size(4, 8)]] {
    const std::size_t i = item.get_local_linear_id();
    tile[i] = static_cast<int>(i);
    sycl::group_barrier(item.get_group());
    data[item.get_global_linear_id()] =
        tile[item.get_local_id(1) * item.get_local_range(0) +
             item.get_local_id(0)];
  }
};

static void check_work_group_size(sycl::queue &queue) {
  test::device_array<int> data(queue, 64);
  auto launch = [&](auto space) {
    queue.submit([&](sycl::handler &cgh) {
      cgh.parallel_for(space, transpose{data.data(), {32, cgh}});
    });
  };
  launch(sycl::nd_range<1>(3, 3));
  launch(sycl::nd_range<2>({8, 8}, {4, 8}));
  data.check([](std::size_t i) { return i % 8 * 4 + i / 8 % 4; });
  check_throws(errc::nd_range, "is {8, 4}, and the kernel requires {4, 8}",
               [&] { launch(sycl::nd_range<2>({8, 8}, {8, 4})); });
  check_throws(errc::kernel_not_supported, "{128, 128}", [&] {
    queue.parallel_for(sycl::nd_range<2>({128, 128}, {128, 128}),
                       [](sycl::nd_item<2>)
                           [[sycl::reqd_work_group_size(128, 128)]] {});
  });
}

template <std::size_t... Sizes>
static void check_ranges(sycl::queue &queue) {
  test::device_array<int> data(queue, 63);
  int *cells = data.data();
  queue.parallel_for(sycl::range<2>(7, 9),
                     [=](sycl::item<2> item)
                         [[sycl::reqd_work_group_size(Sizes...)]] {
                           cells[item.get_linear_id()] += 1;
                         });
  queue.parallel_for(63, [=](sycl::id<1> i)
                             [[using sycl: work_group_size_hint(256 >> 3)]] {
                               cells[i] += 2;
                             });
  queue.parallel_for(
      63, [=](sycl::id<1> i)
              [[sycl::work_group_size_hint(1 << 16)]] { cells[i] += 4; });
  data.check([](std::size_t) { return 7; });
}

static void check_reductions(sycl::queue &queue) {
  test::device_array<int> total(queue, 1, 5);
  for (std::size_t count : {0, 96})
    queue.parallel_for(sycl::nd_range<1>(count, 32),
                       sycl::reduction(total.data(), sycl::plus<>()),
                       [](sycl::nd_item<1>, auto &sum)
                           [[sycl::reqd_work_group_size(32)]] { sum += 1; });
  queue.parallel_for(10, sycl::reduction(total.data(), sycl::plus<>()),
                     [](sycl::id<1>, auto &sum)
                         [[sycl::reqd_work_group_size(4)]] { sum += 1; });
  CHECK_EQ(total.to_host()[0], 111);
}

template <aspect Needed>
static void check_aspect(sycl::queue &queue, const std::string &name) {
  test::device_array<int> cell(queue, 1);
  int *flag = cell.data();
  const std::string line = std::to_string(__LINE__ + 1);
  auto kernel = [=]() [[sycl::device_has(Needed)]] { *flag = 1; };
  if (!device_has(queue, Needed))
    return check_throws(errc::kernel_not_supported,
                        "aspect::" + name + " (" __FILE__ ":" + line + ")",
                        [&] { queue.single_task(kernel); });
  queue.single_task(kernel);
  CHECK_EQ(cell.to_host()[0], 1);
}

static void check_architecture(sycl::queue &queue) {
  namespace syclexp = sycl::ext::oneapi::experimental;
  using syclexp::arch_category;
  using syclexp::architecture;
  test::device_array<int> cell(queue, 1);
  int *taken = cell.data();
  queue.single_task([=] {
    syclexp::if_architecture_is<architecture::x86_64>([&] { *taken = 1; })
        .else_if_architecture_is_ge<architecture::nvidia_gpu_sm_50>(
            [&] { *taken = 2; })
        .else_if_architecture_is<arch_category::amd_gpu>([&] { *taken = 3; })
        .otherwise([&] { *taken = 4; });
  });

  const sycl::device device = queue.get_device();
  const bool is_nvidia = device.get_backend() == sycl::backend::ext_oneapi_cuda;
  const bool is_native =
      device.get_backend() == sycl::backend::ext_oneapi_native_cpu;
  CHECK_EQ(cell.to_host()[0], is_native ? 1 : is_nvidia ? 2 : 4);
  CHECK(device.ext_oneapi_architecture_is(arch_category::nvidia_gpu) ==
        is_nvidia);
  CHECK(device.ext_oneapi_architecture_is(architecture::x86_64) ==
        device.is_cpu());
  CHECK(device.ext_oneapi_architecture_is(
      device.get_info<syclexp::info::device::architecture>()));
}

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  check_aspect<aspect::image>(queue, "image");
  check_aspect<aspect::cpu>(queue, "cpu");
  check_aspect<aspect::gpu>(queue, "gpu");
  check_sub_group_size<2>(queue);
  check_sub_group_size<16>(queue);
  check_sub_group_size<32>(queue);
  check_sub_group_size<64>(queue);
  check_work_group_size(queue);
  check_ranges<2, 4>(queue);
  check_reductions(queue);
  check_architecture(queue);
}
