// Buffers move only stale data, and order the commands that use them.

#include "fixture.hpp"

#include <cstdlib>
#include <optional>
#include <thread>

#include <unistd.h>

namespace test {
namespace {

class buffers : public runtime_test {
protected:
  /// Submits a kernel with one accessor, and gives the device's copy.
  template <class... Args>
  int *use(sycl::queue &on, Args... args) {
    const int *address = nullptr;
    on.submit([&](sycl::handler &cgh) {
      address = sycl::accessor(*data, cgh, args...).get_pointer();
      cgh.single_task(kernel.launch());
    });
    return const_cast<int *>(address);
  }

  int copies() {
    int count = calls_to("cuMemcpyAsync");
    driver_calls();
    return count;
  }

  one_kernel kernel;
  sycl::queue queue{gpu()};
  std::vector<int> host = {1, 2, 3, 4};
  std::optional<sycl::buffer<int>> data{std::in_place, host};
};

TEST_F(buffers, CurrentDataCostsNothing) {
  EXPECT_EQ(use(queue)[3], 4);
  EXPECT_EQ(copies(), 1);
  use(queue, sycl::read_only);
  use(queue, sycl::write_only);
  queue.wait();
  EXPECT_THAT(driver_calls(), ElementsAre("cuLaunchKernel", "cuLaunchKernel",
                                          "cuStreamSynchronize"));
}

TEST_F(buffers, OnlyAWriteMakesOtherCopiesStale) {
  use(queue)[0] = 7;
  copies();
  EXPECT_EQ(sycl::host_accessor(*data, sycl::read_only)[0], 7);
  EXPECT_THAT(driver_calls(),
              ElementsAre("cuMemcpyAsync", "cuStreamSynchronize"));
  use(queue, sycl::read_only);
  sycl::host_accessor{*data}[0] = 8;
  EXPECT_EQ(copies(), 0);
  EXPECT_EQ(use(queue, sycl::read_only)[0], 8);
  data.reset();
  EXPECT_EQ(copies(), 1);
}

TEST_F(buffers, NoInitSkipsTheUploadOfAWholeBufferOnly) {
  use(queue, sycl::write_only, sycl::no_init);
  sycl::host_accessor(*data, sycl::write_only, sycl::no_init)[3] = 9;
  EXPECT_EQ(copies(), 0);
  EXPECT_EQ(use(queue, sycl::range(2), sycl::write_only, sycl::no_init)[3], 9);
}

TEST_F(buffers, ASecondAccessorKeepsWhatNoInitWouldDiscard) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor discarding(*data, cgh, sycl::write_only, sycl::no_init);
    sycl::accessor reading(*data, cgh, sycl::read_only);
    cgh.single_task(kernel.launch());
  });
  EXPECT_EQ(copies(), 1);
}

TEST_F(buffers, ABufferWithoutDataIsNeverCopied) {
  data.emplace(4);
  use(queue);
  data.reset();
  EXPECT_EQ(copies(), 0);
}

TEST_F(buffers, DataMovesBetweenDevicesAndBack) {
  sycl::queue second(gpu(1));
  sycl::queue on_cpu(cpu());
  use(queue)[1] = 20;
  use(second)[2] = 30;
  EXPECT_EQ(use(on_cpu), host.data());
  use(queue)[3] = 40;
  data.reset();
  EXPECT_THAT(host, ElementsAre(1, 20, 30, 40));
}

TEST_F(buffers, AReaderWaitsForAnotherQueuesUpload) {
  sycl::queue second(gpu());
  use(queue, sycl::read_only);
  use(second, sycl::read_only);
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 1);
  EXPECT_EQ(copies(), 1);
}

TEST_F(buffers, AWriterWaitsForReadersAndReadersForNoOne) {
  sycl::queue second(gpu());
  use(queue);
  queue.wait();
  use(queue, sycl::read_only);
  use(second, sycl::read_only);
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 0);
  use(second, sycl::write_only);
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 1);
}

TEST_F(buffers, AHostAccessorDefersConflictingCommandsOnly) {
  sycl::queue in_order(gpu(), sycl::property::queue::in_order());
  {
    sycl::host_accessor held(*data, sycl::read_only);
    use(queue, sycl::read_only);
    EXPECT_EQ(launches().size(), 1U);
    use(queue);
    use(in_order, sycl::read_only);
    in_order.single_task(kernel.launch());
    EXPECT_THAT(launches(), IsEmpty());
    queue.single_task(kernel.launch()).wait();
    EXPECT_EQ(launches().size(), 1U);
  }
  EXPECT_EQ(launches().size(), 3U);
}

TEST_F(buffers, AnotherThreadsWaitEndsWithTheHostAccessor) {
  std::optional<sycl::host_accessor<int>> held(std::in_place, *data);
  int *on_device = use(queue, sycl::read_only);
  std::thread waiter([&] {
    queue.wait();
    EXPECT_EQ(on_device[0], 5);
  });
  (*held)[0] = 5;
  held.reset();
  waiter.join();
}

TEST_F(buffers, AWaitForOnesOwnHostAccessorSaysSo) {
  std::optional<sycl::host_accessor<int>> held(std::in_place, *data);
  use(queue);
  sycl::queue second(gpu());
  use(second);

  testing::internal::CaptureStderr();
  std::thread rescuer([&] {
    while (lseek(STDERR_FILENO, 0, SEEK_CUR) == 0)
      usleep(1000);
    held.reset();
  });
  second.wait();
  rescuer.join();
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("destroy the accessor before the wait"));
  EXPECT_EQ(launches().size(), 2U);
}

TEST_F(buffers, RunningOutOfMemoryLeavesTheQueueUsable) {
  data.emplace(fake_cuda::memory_bytes);
  EXPECT_THAT(error_of(sycl::errc::memory_allocation, [&] { use(queue); }),
              HasSubstr("4294967296 bytes for a buffer on 'Fake GPU 0'"));
  queue.single_task(kernel.launch());
  EXPECT_EQ(launches().size(), 1U);
}

using global_buffers = runtime_test;

TEST_F(global_buffers, AreWrittenBackAfterTheDriverHasShutDown) {
  in_new_process("ONEAPI_DEVICE_SELECTOR", "cuda:0", [] {
    // At exit, these steps come in reverse.
    static int result = 0;
    std::atexit([] {
      if (result != 7)
        std::_Exit(EXIT_FAILURE);
    });
    static sycl::buffer<int> global(&result, 1);
    std::atexit([] {
      fake_cuda::state().errors["*"] = fake_cuda::error_deinitialized;
    });
    sycl::queue().submit(
        [](sycl::handler &cgh) { cgh.fill(sycl::accessor(global, cgh), 7); });
    EXPECT_EQ(result, 0);
  });
}

} // namespace
} // namespace test
