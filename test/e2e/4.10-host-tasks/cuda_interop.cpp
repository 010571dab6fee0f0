// CUDA's own calls take their place among a queue's commands. Other back ends
// refuse to give CUDA's objects.

// UNSUPPORTED: windows
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"
#include "driver_function.hpp"
#include "thrown.hpp"

#include <sycl/backend/cuda.hpp>
#include <sycl/sycl.hpp>

constexpr auto cuda = sycl::backend::ext_oneapi_cuda;
constexpr std::size_t size = 1 << 20;

template <class... Args>
static void call(const char *name, Args... args) {
  CHECK_EQ(test::driver_function<int(Args...)>("libcuda.so.1", name)(args...),
           0);
}

static void fill(CUdeviceptr start, unsigned value, std::size_t count,
                 CUstream stream) {
  call("cuMemsetD32Async", start, value, count, stream);
}

static void check_native_memory(sycl::queue &queue) {
  sycl::buffer<unsigned> data(size);
  auto add = [&](unsigned term) {
    queue.submit([&](sycl::handler &cgh) {
      sycl::accessor values(data, cgh);
      cgh.parallel_for(size, [=](sycl::id<1> i) { values[i] += term; });
    });
  };
  for (unsigned &each : data.get_host_access())
    each = 1;
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.host_task([=](sycl::interop_handle handle) {
      fill(handle.get_native_mem<cuda>(values), 2, size / 2,
           handle.get_native_queue<cuda>());
    });
  });
  add(10);
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.ext_codeplay_enqueue_native_command([=](sycl::interop_handle handle) {
      fill(handle.get_native_mem<cuda>(values), 3, size / 4,
           handle.get_native_queue<cuda>());
    });
  });
  add(100);
  sycl::host_accessor result(data);
  CHECK(result[0] == 103 && result[size / 4] == 112 && result[size / 2] == 111);
}

static void check_adoption(sycl::queue &queue) {
  CHECK(sycl::make_device<cuda>(sycl::get_native<cuda>(queue.get_device())) ==
        queue.get_device());
  sycl::context ctx = sycl::make_context<cuda>(
      sycl::get_native<cuda>(sycl::context(queue.get_device())));
  CUstream stream = nullptr;
  CUevent filled = nullptr;
  call("cuStreamCreate", &stream, 1U);
  call("cuEventCreate", &filled, 0U);
  {
    sycl::queue adopted = sycl::make_queue<cuda>(stream, ctx);
    sycl::queue other(ctx, queue.get_device());
    CHECK(sycl::get_native<cuda>(adopted) == stream);
    test::device_array<unsigned> array(other, size);
    unsigned *values = array.data();
    fill(reinterpret_cast<CUdeviceptr>(values), 5, size, stream);
    adopted.parallel_for(size, [=](sycl::id<1> i) { values[i] *= 2; });
    call("cuEventRecord", filled, stream);
    sycl::event last =
        other.parallel_for(size, sycl::make_event<cuda>(filled, ctx),
                           [=](sycl::id<1> i) { values[i] += i; });
    call("cuEventSynchronize", sycl::get_native<cuda>(last));
    array.check([](std::size_t i) { return 10 + i; });
  }
  call("cuEventDestroy_v2", filled);
  call("cuStreamDestroy_v2", stream);
}

/// The null stream, the legacy one and that of each thread.
static void check_default_streams(sycl::queue &queue) {
  const sycl::context ctx(queue.get_device());
  test::check_throws(sycl::errc::invalid, "has no device",
                     [] { sycl::make_context<cuda>(CUcontext{nullptr}); });
  for (std::uintptr_t number : {0, 1, 2}) {
    call("cuCtxSetCurrent", CUcontext{nullptr});
    sycl::queue adopted =
        sycl::make_queue<cuda>(reinterpret_cast<CUstream>(number), ctx);
    test::device_array<unsigned> array(adopted, size);
    unsigned *values = array.data();
    adopted.parallel_for(size, [=](sycl::id<1> i) { values[i] = i + number; });
    array.check([=](std::size_t i) { return i + number; });
  }
}

int main() {
  sycl::queue queue;
  if (queue.get_backend() != cuda) {
    test::check_throws(sycl::errc::backend_mismatch, "not to cuda",
                       [&] { sycl::get_native<cuda>(queue); });
    return 0;
  }
  check_native_memory(queue);
  check_adoption(queue);
  check_default_streams(queue);
}
