// A device_global is one object for each device and context, whichever files
// and images use it.

// RUN: %{build} -fsycl-device-code-split=per_kernel %S/Inputs/device_globals.cpp -o %t.out
// RUN: %{run} %t.out

#include "Inputs/device_globals.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <cstdint>

using syclexp::device_global;
using syclexp::properties;

static device_global<int> same_name;

namespace {

struct locks {
  int *array;
  short count;
};
struct alignas(256) wide {
  char byte;
};
using in_one_image = decltype(properties{syclexp::device_image_scope});

device_global<locks, in_one_image> table;
device_global<const locks *, in_one_image> table_address;
device_global<int[2][3]> grid{1, 2, 3, 4};
device_global<const float> factor{1.5};
const device_global<int> fixed{9};
device_global<wide> aligned;
device_global<short[4]> unused{7, 8};

struct holder {
  static inline device_global<unsigned> counter;
};

template <class T, class Properties>
auto read(sycl::queue &queue, const device_global<T, Properties> &variable) {
  T value{};
  queue.memcpy(&value, variable).wait();
  return value;
}

void check_across_files(sycl::queue &queue) {
  increment_on(queue);
  queue.single_task([] { increment(); });
  queue.single_task([] {
    same_name = defined_elsewhere + shared_inline + shared_template<long long>;
  });
  CHECK_EQ(read(queue, same_name), 4 + 32 + 402);
  CHECK_EQ(read(queue, defined_elsewhere), 4);
  CHECK_EQ(read_other_same_name(queue), 5002);
}

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<1>))
void count_by(unsigned char step) {
  sycl::atomic_ref<unsigned, sycl::memory_order::relaxed,
                   sycl::memory_scope::device>
      counter(holder::counter.get());
  counter += step;
}

void check_use_in_kernels(sycl::queue &queue) {
  const locks made = {sycl::malloc_device<int>(4, queue), 4};
  const float two = 2;
  queue.memcpy(table, &made);
  queue.copy(&two, factor);
  queue.single_task([] {
    table_address = table.get_multi_ptr<sycl::access::decorated::no>().get();
  });
  // Past every target's limit on parameters.
  struct {
    char bytes[5001] = {};
  } large;
  large.bytes[5000] = 100;
  queue.parallel_for(4, [=](std::size_t i) {
    const auto address = reinterpret_cast<std::uintptr_t>(&aligned.get());
    const auto cell = grid[i / 3][i % 3];
    table_address->array[i] =
        static_cast<int>(factor * static_cast<float>(cell)) +
        table.get().count + fixed + large.bytes[4997 + i] + address % 256;
  });
  int results[4];
  queue.copy(made.array, results, 4).wait();
  CHECK(results[0] == 15 && results[2] == 19 && results[3] == 121);
  sycl::free(made.array, queue);

  syclexp::nd_launch(queue, sycl::nd_range<1>(256, 32),
                     syclexp::kernel_function<count_by>, 2);
  CHECK_EQ(read(queue, holder::counter), 512);
}

void check_copies(sycl::queue &queue) {
  const short given[] = {1, 2};
  short got[4] = {};
  const sycl::event first = queue.copy(given, unused, 1, 2);
  queue.memcpy(unused, given + 1, sizeof(short), 3 * sizeof(short), {first});
  queue.submit([&](sycl::handler &cgh) { cgh.copy(unused, got); }).wait();
  CHECK(got[0] == 7 && got[1] == 8 && got[2] == 1 && got[3] == 2);
  queue.copy(unused, got, 1, 3, first).wait();
  CHECK_EQ(got[0], 2);

  using sycl::errc;
  test::check_throws(errc::invalid, "2 elements at offset 3",
                     [&] { queue.copy(given, unused, 2, 3); });
  test::check_throws(errc::invalid, "that has 8",
                     [&] { queue.memcpy(got, unused, 1, 8); });
  // The size in bytes would wrap around.
  test::check_throws(errc::invalid, "that has 4",
                     [&] { queue.copy(unused, got, SIZE_MAX / 2 + 1); });
}

void check_contexts(sycl::queue &queue) {
  const sycl::device device = queue.get_device();
  sycl::queue same(device);
  CHECK_EQ(read(same, defined_elsewhere), 4);
  for (int round = 0; round < 2; ++round) {
    sycl::queue other(sycl::context(device), device);
    increment_on(other);
    CHECK_EQ(read(other, defined_elsewhere), 3);
  }
  CHECK_EQ(read(queue, defined_elsewhere), 4);
}

} // namespace

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  check_across_files(queue);
  check_use_in_kernels(queue);
  check_copies(queue);
  check_contexts(queue);
}
