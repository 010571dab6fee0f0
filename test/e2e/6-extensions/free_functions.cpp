// Free function kernels of every form, launched in every way.

// RUN: %{build} -Wno-sycl-target %S/Inputs/free_functions.cpp -o %t.out
// RUN: %{run} %t.out

#include "Inputs/free_functions.hpp"
#include "device_array.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <string>
#include <vector>

namespace this_item = sycl::ext::oneapi::this_work_item;
using sycl::errc;
using syclexp::kernel_function;
using test::check_throws;

constexpr auto executable = sycl::bundle_state::executable;

// NOLINTBEGIN(misc-use-internal-linkage): linkage is part of a kernel's name.
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<1>))
void iota(int *data, int start) {
  const int i = static_cast<int>(this_item::get_nd_item<1>().get_global_id(0));
  data[i] = start + i;
}

namespace shapes {
struct grid {
  int *cells;
  int scale;
};

template <class T>
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<2>))
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::work_group_size<2, 4>)) void number(
    char /*unused*/, grid target, T bias) {
  const sycl::nd_item<2> item = this_item::get_nd_item<2>();
  target.cells[item.get_global_linear_id()] =
      target.scale * static_cast<int>(item.get_local_linear_id()) + bias;
}
} // namespace shapes

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::single_task_kernel))
void store(int *data) { *data = 1; }
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::single_task_kernel))
void store(int *data, long value) { *data = static_cast<int>(value); }
// NOLINTEND(misc-use-internal-linkage)

struct holder {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::single_task_kernel))
  static void negate(int *data) noexcept { *data = -*data; }
};

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<1>))
static void reverse(sycl::accessor<int> data, sycl::local_accessor<int> tile) {
  const sycl::nd_item<1> item = this_item::get_nd_item<1>();
  tile[item.get_local_id()] = data[item.get_global_id()];
  sycl::group_barrier(this_item::get_work_group<1>());
  data[item.get_global_id()] = tile[tile.size() - 1 - item.get_local_id(0)];
}

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::single_task_kernel))
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::device_has<sycl::aspect::image>))
static void needs_images() {}

static void plain(int *data) { *data = 9; }

constexpr auto *store_one = static_cast<void (*)(int *)>(store);
constexpr auto *store_value = static_cast<void (*)(int *, long)>(store);

#ifdef __SCYTHE__
static_assert(syclexp::is_kernel_v<iota> && !syclexp::is_kernel_v<plain>);
static_assert(syclexp::is_nd_range_kernel_v<shapes::number<int>, 2>);
static_assert(!syclexp::is_nd_range_kernel_v<iota, 2>);
static_assert(!syclexp::is_nd_range_kernel_v<store_one, 0>);
static_assert(syclexp::is_single_task_kernel_v<store_one>);
static_assert(!syclexp::is_single_task_kernel_v<defined_elsewhere>);
#endif
static_assert(SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS == 1);

static void check_direct_launches(sycl::queue &queue) {
  test::device_array<int> data(queue, 32);
  const sycl::nd_range<1> space(32, 8);
  syclexp::nd_launch(queue, space, kernel_function<iota>, data.data(), 'a');
  queue.submit([&](sycl::handler &cgh) {
    syclexp::nd_launch(cgh, syclexp::launch_config{space},
                       kernel_function<defined_elsewhere>, data.data(), 3);
  });
  data.check([](std::size_t i) { return 3 * ('a' + i); });

  syclexp::nd_launch(queue, sycl::nd_range<2>({8, 4}, {2, 4}),
                     kernel_function<shapes::number<short>>, 0,
                     shapes::grid{data.data(), 10}, 5);
  data.check([](std::size_t i) { return 10 * (i % 8) + 5; });

  test::device_array<int> cells(queue, 4);
  int *cell = cells.data();
  syclexp::single_task(queue, kernel_function<store_one>, cell);
  syclexp::single_task(queue, kernel_function<store_value>, cell + 1, -2);
  queue.submit([&](sycl::handler &cgh) {
    syclexp::single_task(cgh, kernel_function<holder::negate>, cell + 1);
  });
  // They stay functions.
  queue.single_task([=] {
    store(cell + 2, 3);
    plain(cell + 3);
  });
  CHECK(cells.to_host() == std::vector{1, 2, 3, 9});
  int on_host = 0;
  store(&on_host);
  CHECK_EQ(on_host, 1);
}

template <auto *Function>
static sycl::kernel kernel_of(const sycl::queue &queue) {
  return syclexp::get_kernel_bundle<Function, executable>(queue.get_context())
      .template ext_oneapi_get_kernel<Function>();
}

static void check_kernel_objects(sycl::queue &queue) {
  std::vector<int> values = {0, 1, 2, 3, 4, 5, 6, 7};
  {
    sycl::buffer data(values);
    queue.submit([&](sycl::handler &cgh) {
      cgh.set_arg(1, sycl::local_accessor<int>(4, cgh));
      cgh.parallel_for(sycl::nd_range<1>(8, 4), kernel_of<reverse>(queue));
      cgh.set_arg(0, sycl::accessor<int>(data, cgh));
    });
  }
  CHECK(values == std::vector{3, 2, 1, 0, 7, 6, 5, 4});

  // Only its name tells of this one.
  test::device_array<int> cell(queue, 1);
  auto all = sycl::get_kernel_bundle<executable>(queue.get_context());
  for (const sycl::kernel_id &id : sycl::get_kernel_ids())
    if (std::string(id.get_name()) == "__sycl_kernel_never_named")
      syclexp::single_task(queue, all.get_kernel(id), cell.data(), short{-7});
  CHECK_EQ(cell.to_host()[0], -7);
}

static void check_misuse(sycl::queue &queue) {
  const sycl::kernel object = kernel_of<iota>(queue);
  const sycl::nd_range<1> space(1, 1);
  int *none = nullptr;
  check_throws(errc::kernel_argument,
               "argument 1 of kernel 'iota(int *, int)' is not set",
               [&] { syclexp::nd_launch(queue, space, object, none); });
  check_throws(errc::kernel_argument, "takes 4 bytes, not 8",
               [&] { syclexp::nd_launch(queue, space, object, none, 1LL); });
  check_throws(errc::kernel_argument, "does not exist",
               [&] { syclexp::nd_launch(queue, space, object, none, 1, 2); });
  check_throws(errc::nd_range, "over an nd_range<1>",
               [&] { syclexp::single_task(queue, object, none, 1); });
  check_throws(errc::nd_range, "the kernel requires {2, 4}", [&] {
    syclexp::nd_launch(queue, sycl::nd_range<2>({4, 2}, {4, 2}),
                       kernel_function<shapes::number<int>>, 0, shapes::grid{},
                       0);
  });
  check_throws(errc::kernel_not_supported, "aspect::image", [&] {
    syclexp::single_task(queue, kernel_function<needs_images>);
  });
}

static void check_queries(const sycl::queue &queue) {
  const sycl::context context = queue.get_context();
  const sycl::device device = queue.get_device();
  auto name = [](const sycl::kernel_id &id) {
    return std::string(id.get_name());
  };
  CHECK(name(syclexp::get_kernel_id<store_one>()) ==
        "_Z19__sycl_kernel_storePi");
  CHECK(name(syclexp::get_kernel_id<shapes::number<int>>()) ==
        "_ZN20__sycl_kernel_shapes6numberIiEEvcNS_4gridET_");
  CHECK(syclexp::get_kernel_id<store_one>() !=
        syclexp::get_kernel_id<store_value>());

  auto bundle = syclexp::get_kernel_bundle<iota, executable>(context, {device});
  CHECK(bundle.get_kernel_ids() == std::vector{syclexp::get_kernel_id<iota>()});
  CHECK(bundle.ext_oneapi_has_kernel<iota>(device));
  CHECK(!bundle.ext_oneapi_has_kernel<store_one>());
  CHECK(bundle.ext_oneapi_get_kernel<iota>().get_kernel_bundle() == bundle);
  check_throws(errc::invalid, "does not hold",
               [&] { bundle.ext_oneapi_get_kernel<store_one>(); });

  CHECK(syclexp::is_compatible<iota>(device));
  CHECK(!syclexp::is_compatible<needs_images>(device));
  CHECK(syclexp::has_kernel_bundle<iota, executable>(context));
  CHECK(
      !syclexp::has_kernel_bundle<needs_images, executable>(context, {device}));
  check_throws(errc::invalid, "needs_images",
               [&] { kernel_of<needs_images>(queue); });

  namespace info = sycl::info::kernel;
  namespace specific = sycl::info::kernel_device_specific;
  constexpr auto *number = shapes::number<int>;
  CHECK(syclexp::get_kernel_info<number, info::num_args>(context) == 3);
  CHECK(syclexp::get_kernel_info<number, info::attributes>(context) ==
        "reqd_work_group_size(2,4)");
  CHECK(syclexp::get_kernel_info<number, specific::work_group_size>(queue) ==
        8);
  CHECK(syclexp::get_kernel_info<number, specific::compile_work_group_size>(
            context, device) == sycl::range<3>(1, 2, 4));
}

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  check_direct_launches(queue);
  check_kernel_objects(queue);
  check_misuse(queue);
  check_queries(queue);
}
