// Sharing HIP with the user's own calls.

#include "hip_fixture.hpp"

#include <sycl/ext/oneapi/backend/hip.hpp>
#include <sycl/interop_handle.hpp>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int hipGetLastError();
extern "C" int hipGetDevice(int *);
extern "C" int hipGetDeviceCount(int *);
// NOLINTEND(readability-identifier-naming)

namespace test {
namespace {

constexpr auto hip = sycl::backend::ext_oneapi_hip;

class hip_interop : public hip_test {};

TEST_F(hip_interop, ADeviceIsItsNumber) {
  EXPECT_EQ(sycl::get_native<hip>(gpu(gfx1100)), gfx1100);
  EXPECT_EQ(sycl::make_device<hip>(gfx942), gpu(gfx942));
  error_of(sycl::errc::invalid, [] { sycl::make_device<hip>(3); });
}

TEST_F(hip_interop, OtherBackEndsHaveNoHipObjects) {
  error_of(sycl::errc::backend_mismatch, [] { sycl::get_native<hip>(cpu()); });
  error_of(sycl::errc::backend_mismatch,
           [] { sycl::get_native<sycl::backend::ext_oneapi_cuda>(gpu()); });
}

TEST_F(hip_interop, ABorrowedStreamFindsItsDeviceAndIsNotDestroyed) {
  sycl::queue owner(gpu(gfx942));
  hipStream_t stream = sycl::get_native<hip>(owner);
  one_kernel kernel(spec);
  {
    sycl::queue adopted = sycl::make_queue<hip>(stream, owner.get_context());
    EXPECT_EQ(sycl::get_native<hip>(adopted), stream);
    adopted.single_task(kernel.launch());
  }
  EXPECT_EQ(launches().at(0).device, gfx942);
  EXPECT_EQ(calls_to("hipStreamDestroy"), 0);
  EXPECT_THAT(
      error_of(sycl::errc::invalid,
               [&] { sycl::make_queue<hip>(stream, sycl::context(gpu())); }),
      HasSubstr("call hipSetDevice"));
}

TEST_F(hip_interop, TheNullStreamIsTheCurrentDevices) {
  const sycl::context all = sycl::queue(gpu()).get_context();
  fake_hip::select_device(gfx1100);
  EXPECT_EQ(sycl::make_queue<hip>(nullptr, all).get_device(), gpu(gfx1100));
}

TEST_F(hip_interop, ABorrowedEventIsAWaitOnTheDevice) {
  one_kernel kernel(spec);
  sycl::queue first(gpu(gfx90a));
  sycl::queue second(gpu(gfx1100));
  sycl::event done = first.single_task(kernel.launch());
  hipEvent_t native = sycl::get_native<hip>(done);
  second.single_task(sycl::make_event<hip>(native, second.get_context()),
                     kernel.launch());
  EXPECT_EQ(calls_to("hipStreamWaitEvent"), 1);
  EXPECT_EQ(calls_to("hipEventDestroy"), 0);
}

TEST_F(hip_interop, ANativeCommandFollowsItsBuffersUploadOnItsDevice) {
  sycl::queue queue(gpu(gfx1100));
  int value = 7;
  sycl::buffer<int> data(&value, 1);
  int found = 0;
  int current = -1;
  queue
      .submit([&](sycl::handler &cgh) {
        sycl::accessor view(data, cgh);
        cgh.ext_codeplay_enqueue_native_command(
            [&, view](sycl::interop_handle handle) {
              hipDeviceptr_t memory = handle.get_native_mem<hip>(view);
              EXPECT_NE(memory, &value);
              found = *static_cast<int *>(memory);
              hipGetDevice(&current);
            });
      })
      .wait();
  EXPECT_EQ(found, 7);
  EXPECT_EQ(current, gfx1100);
}

TEST_F(hip_interop, AHostTasksThreadIsOnItsDevice) {
  sycl::queue queue(gpu(gfx942));
  hipDevice_t given = -1;
  int current = -1;
  hipStream_t stream = nullptr;
  queue
      .submit([&](sycl::handler &cgh) {
        cgh.host_task([&](sycl::interop_handle handle) {
          given = handle.get_native_device<hip>();
          stream = handle.get_native_queue<hip>();
          hipGetDevice(&current);
        });
      })
      .wait();
  EXPECT_EQ(given, gfx942);
  EXPECT_EQ(current, gfx942);
  EXPECT_EQ(stream, sycl::get_native<hip>(queue));
}

// The user would take them for the outcome of a launch of their own.
TEST_F(hip_interop, LibsyclsErrorsDoNotStayInHipGetLastError) {
  from_start([&] {
    sycl::queue queue(gpu(gfx90a));
    EXPECT_EQ(hipGetLastError(), 0) << "an attribute that HIP lacks";

    EXPECT_EQ(sycl::malloc_host(fake_hip::memory_bytes + 1, queue), nullptr);
    EXPECT_EQ(hipGetLastError(), 0) << "a failed allocation";

    fake_hip::state().errors["hipMemPrefetchAsync"] = 801;
    void *memory = sycl::malloc_shared(4, queue);
    queue.prefetch(memory, 4).wait();
    EXPECT_EQ(hipGetLastError(), 0) << "a refused hint";

    spec.images = {{hsaco, "gfx90a:xnack-", fake_hip::unloadable},
                   {hsaco, "gfx90a"}};
    one_kernel kernel(spec);
    queue.single_task(kernel.launch());
    EXPECT_EQ(hipGetLastError(), 0) << "a refused image";
  });
}

TEST_F(hip_interop, TheUsersErrorOutlastsLibsyclsCalls) {
  one_kernel kernel(spec);
  sycl::queue queue(gpu());
  fake_hip::state().errors["hipGetDeviceCount"] = fake_hip::error_no_device;
  int count = 0;
  hipGetDeviceCount(&count);
  fake_hip::state().events_are_reached = false;
  queue.single_task(kernel.launch())
      .get_info<sycl::info::event::command_execution_status>();
  fake_hip::state().events_are_reached = true;
  EXPECT_EQ(calls_to("hipEventQuery"), 1);
  EXPECT_EQ(hipGetLastError(), fake_hip::error_no_device);
}

TEST_F(hip_interop, APollIsNoErrorOfTheUsersOnRocm6) {
  from_start([&] {
    fake_hip::installed().version = 60'200'000;
    one_kernel kernel(spec);
    fake_hip::state().events_are_reached = false;
    sycl::queue(gpu())
        .single_task(kernel.launch())
        .get_info<sycl::info::event::command_execution_status>();
    EXPECT_EQ(calls_to("hipEventQuery"), 1);
    EXPECT_EQ(hipGetLastError(), 0);
  });
}

// For a command that has ended, the event is recorded in a stream of its own.
TEST_F(hip_interop, AnEventsStreamLivesAsLongAsTheEvent) {
  one_kernel kernel(spec);
  sycl::queue queue(gpu());
  sycl::event done = queue.single_task(kernel.launch());
  done.wait();
  sycl::get_native<hip>(done);
  EXPECT_EQ(calls_to("hipStreamDestroy"), 0);
  done = {};
  queue.single_task(kernel.launch());
  EXPECT_EQ(calls_to("hipStreamDestroy"), 1);
}

} // namespace
} // namespace test
