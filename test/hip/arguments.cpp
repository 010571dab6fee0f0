// A kernel finds its arguments where its metadata says, with the size, the
// alignment and the bytes that the program gave.

// REQUIRES: rocm-device-libs
// RUN: %{build} -o %t.out
// RUN: %t.out
// RUN: %{launch-all} %t.out

// Unoptimised kernels have every hidden argument.
// RUN: %{build} -O0 -o %t.O0
// RUN: %t.O0
// RUN: env FAKE_HIP_VERSION=5.3 %t.O0
// RUN: %{launch-all} %t.O0

// RUN: %{build} -O0 -mcode-object-version=4 --offload-compress -o %t.v4
// RUN: env FAKE_HIP_VERSION=5.0 %t.v4
// RUN: %{launch-all} %t.v4

#include "Inputs/launches.hpp"

#include "scythe/Format/ImageFormat.h"

#include <cassert>
#include <numeric>

namespace format = scythe::format;
namespace syclexp = sycl::ext::oneapi::experimental;
using test::read_at;
using test::take_launch;

static syclexp::device_global<int> counter{41};

enum class uses { nothing, global_and_assert };

template <std::size_t Size, std::size_t Alignment, uses Uses = uses::nothing>
struct alignas(Alignment) blob {
  blob() { std::iota(bytes, bytes + Size, 1); }

  void operator()() const {
    if constexpr (Uses == uses::global_and_assert)
      assert(counter.get() != bytes[Size - 1]);
  }

  unsigned char bytes[Size];
};

static void check_placement(const fake_hip::launch &seen, std::size_t size,
                            std::size_t alignment) {
  const fake_hip::argument &object = seen.kernel.arguments.at(1);
  CHECK_EQ(object.size, size);
  CHECK_EQ(object.offset % alignment, 0);
  CHECK_EQ(seen.kernel.segment_alignment % alignment, 0);
}

/// The function object as the kernel sees it, \p size bytes of it.
static std::string received(const fake_hip::launch &seen, std::size_t size,
                            std::size_t alignment, bool by_pointer) {
  CHECK(seen.kernel.arguments.at(1).kind ==
        (by_pointer ? "global_buffer" : "by_value"));
  if (!by_pointer) {
    check_placement(seen, size, alignment);
    return seen.object;
  }
  check_placement(seen, sizeof(void *), alignof(void *));
  const auto *copy = read_at<const char *>(seen.object, 0);
  CHECK_EQ(reinterpret_cast<std::uintptr_t>(copy) % alignment, 0);
  return {copy, size};
}

template <std::size_t Size, std::size_t Alignment>
static void check_object(sycl::queue &queue, bool by_pointer = false) {
  const blob<Size, Alignment> object;
  queue.single_task(object);
  std::string bytes =
      received(take_launch(), sizeof object, Alignment, by_pointer);
  CHECK(std::memcmp(bytes.data(), object.bytes, Size) == 0);
}

template <std::size_t Size, std::size_t Alignment>
static void check_implicit_arguments(sycl::queue &queue,
                                     bool by_pointer = false) {
  const blob<Size, Alignment, uses::global_and_assert> object;
  queue.single_task(object);
  const std::size_t start = format::implicitArgumentsOffset(sizeof object);
  std::string bytes = received(
      take_launch(), start + sizeof(int *) + sizeof(format::FailureChannel),
      std::max(Alignment, alignof(int *)), by_pointer);
  CHECK(std::memcmp(bytes.data(), object.bytes, Size) == 0);
  CHECK_EQ(*read_at<const int *>(bytes, start), 41);
  auto channel = read_at<format::FailureChannel>(bytes, start + sizeof(int *));
  CHECK(*channel.Claim == 0 && channel.Report->IsComplete == 0);
}

static void check_empty_object(sycl::queue &queue) {
  queue.single_task([] {});
  check_placement(take_launch(), 1, 1);
}

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<1>))
static void store(char small, double *target, short middling) {
  *target = small + middling;
}

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::single_task_kernel))
static void take_nothing() {}

static void check_free_functions(sycl::queue &queue) {
  double target = 0;
  syclexp::nd_launch(queue, sycl::nd_range<1>(8, 4),
                     syclexp::kernel_function<store>, 'a', &target, 300);
  fake_hip::launch seen = take_launch();
  check_placement(seen, 24, alignof(double *));
  CHECK_EQ(read_at<char>(seen.object, 0), 'a');
  CHECK(read_at<double *>(seen.object, 8) == &target);
  CHECK_EQ(read_at<short>(seen.object, 16), 300);

  syclexp::single_task(queue, syclexp::kernel_function<take_nothing>);
  CHECK(take_launch().object.size() <= 1);
}

int main() {
  test::on_each_gpu([](sycl::queue &queue) {
    check_empty_object(queue);
    check_object<3, 1>(queue);
    check_object<6, 2>(queue);
    check_object<12, 4>(queue);
    check_object<33, 16>(queue);
    check_object<5, 256>(queue);
    // The last to fit among the parameters, and the first not to.
    check_object<3704, 1>(queue);
    check_object<3705, 1>(queue, /*by_pointer=*/true);
    check_object<5000, 256>(queue, /*by_pointer=*/true);
    check_implicit_arguments<3, 1>(queue);
    check_implicit_arguments<5, 256>(queue);
    check_implicit_arguments<3700, 1>(queue, /*by_pointer=*/true);
    check_free_functions(queue);
  });
}
