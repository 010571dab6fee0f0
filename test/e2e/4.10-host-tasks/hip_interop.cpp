// HIP's own calls take their place among a queue's commands.

// REQUIRES: hip
// UNSUPPORTED: windows
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"
#include "driver_function.hpp"

#include <sycl/ext/oneapi/backend/hip.hpp>
#include <sycl/sycl.hpp>

constexpr auto hip = sycl::backend::ext_oneapi_hip;
constexpr std::size_t size = 1 << 20;

/// The one that libsycl has opened.
static const char *library() {
  for (const char *name : {"libamdhip64.so.7", "libamdhip64.so.6"})
    if (dlopen(name, RTLD_NOW | RTLD_NOLOAD))
      return name;
  return "libamdhip64.so.5";
}

template <class... Args>
static void call(const char *name, Args... args) {
  CHECK_EQ(test::driver_function<int(Args...)>(library(), name)(args...), 0);
}

static void check_native_memory(sycl::queue &queue) {
  sycl::buffer<int> data(size);
  auto fill_natively = [&](sycl::handler &cgh, int value, std::size_t count) {
    return [=, values = data.get_access(cgh)](sycl::interop_handle handle) {
      int current = -1;
      call("hipGetDevice", &current);
      CHECK_EQ(current, handle.get_native_device<hip>());
      call("hipMemsetD32Async", handle.get_native_mem<hip>(values), value,
           count, handle.get_native_queue<hip>());
    };
  };
  auto triple = [&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.parallel_for(size, [=](sycl::id<1> i) { values[i] *= 3; });
  };
  for (int &each : data.get_host_access())
    each = 1;
  queue.submit([&](sycl::handler &cgh) {
    cgh.host_task(fill_natively(cgh, 2, size / 2));
  });
  queue.submit(triple);
  queue.submit([&](sycl::handler &cgh) {
    cgh.ext_codeplay_enqueue_native_command(fill_natively(cgh, 5, size / 4));
  });
  queue.submit(triple);
  sycl::host_accessor result(data);
  CHECK(result[0] == 15 && result[size / 4] == 18 && result[size / 2] == 9);
}

static void check_adoption(sycl::queue &queue) {
  const hipDevice_t number = sycl::get_native<hip>(queue.get_device());
  CHECK(sycl::make_device<hip>(number) == queue.get_device());
  hipStream_t stream = nullptr;
  hipEvent_t doubled = nullptr;
  call("hipSetDevice", number);
  call("hipStreamCreate", &stream);
  call("hipEventCreate", &doubled);
  {
    const sycl::context ctx = queue.get_context();
    sycl::queue adopted = sycl::make_queue<hip>(stream, ctx);
    CHECK(adopted.get_device() == queue.get_device());
    CHECK(sycl::get_native<hip>(adopted) == stream);
    test::device_array<int> array(queue, size);
    int *values = array.data();
    queue.wait();
    call("hipMemsetD32Async", values, 5, size, stream);
    adopted.parallel_for(size, [=](sycl::id<1> i) { values[i] *= 2; });
    call("hipEventRecord", doubled, stream);
    sycl::event last =
        queue.parallel_for(size, sycl::make_event<hip>(doubled, ctx),
                           [=](sycl::id<1> i) { values[i] += i; });
    call("hipEventSynchronize", sycl::get_native<hip>(last));
    array.check([](std::size_t i) { return 10 + i; });
  }
  call("hipEventDestroy", doubled);
  call("hipStreamDestroy", stream);
}

static void check_last_error(sycl::queue &queue) {
  CHECK(sycl::malloc_host(std::size_t{1} << 50, queue) == nullptr);
  call("hipGetLastError");
}

int main() {
  sycl::queue queue;
  check_native_memory(queue);
  check_adoption(queue);
  check_last_error(queue);
}
