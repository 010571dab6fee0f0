// Buffers move only stale data, and order the commands that use them.

#include "fixture.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <thread>
#include <utility>

#include <unistd.h>

namespace test {
namespace {

class buffers : public runtime_test {
protected:
  /// Submits a kernel with one accessor, and gives the device's copy.
  template <class... Args>
  int *use(sycl::queue &on, Args... args) {
    return use(*data, on, args...);
  }
  template <int Dimensions, class... Args>
  int *use(sycl::buffer<int, Dimensions> &source, sycl::queue &on,
           Args... args) {
    const int *address = nullptr;
    on.submit([&](sycl::handler &cgh) {
      address = sycl::accessor(source, cgh, args...).get_pointer();
      cgh.single_task(kernel.launch());
    });
    return const_cast<int *>(address);
  }

  int copies() {
    int count = calls_to("cuMemcpyAsync");
    driver_calls();
    return count;
  }

  /// Since the last call.
  static std::size_t copied_elements() {
    return std::exchange(fake_cuda::state().copied_bytes, 0) / sizeof(int);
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

TEST_F(buffers, NoInitSkipsTheTransfer) {
  use(queue, sycl::write_only, sycl::no_init);
  sycl::host_accessor(*data, sycl::write_only, sycl::no_init)[3] = 9;
  EXPECT_EQ(copies(), 0);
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

TEST_F(buffers, AFailedAllocationLeavesTheBufferUsable) {
  empty_pool(gpu());
  fake_cuda::state().errors["cuMemAlloc_v2"] = 2;
  error_of(sycl::errc::memory_allocation, [&] { use(queue); });
  fake_cuda::state().errors.clear();
  EXPECT_EQ(use(queue)[3], 4);
}

TEST_F(buffers, AbandonedSharedDataIsNotFetched) {
  auto shared = std::make_shared<int>(1);
  data.emplace(shared, 1);
  use(queue);
  copies();
  shared.reset();
  data.reset();
  EXPECT_EQ(copies(), 0);
}

TEST_F(buffers, WriteBackNeedsAWriterUnlessItIsForced) {
  std::vector<int> result(4);
  for (bool is_forced : {false, true}) {
    data.emplace(host);
    data->set_final_data(result.data());
    if (is_forced)
      data->set_write_back();
    use(queue, sycl::read_only);
    data.reset();
    EXPECT_EQ(result == host, is_forced);
  }
}

TEST_F(buffers, APlaceholderGetsTheAddressOnEachDevice) {
  one_kernel taking_accessor([] {
    kernel_spec spec;
    spec.identity = "other";
    spec.object_size = sizeof(sycl::accessor<int>);
    return spec;
  }());
  sycl::accessor<int> placeholder(*data, 2, 1);
  for (sycl::queue on : {queue, sycl::queue(gpu(1))}) {
    on.submit([&](sycl::handler &cgh) {
      kernel_launch launch = taking_accessor.launch();
      launch.object = &placeholder;
      launch.object_size = sizeof placeholder;
      cgh.require(placeholder);
      cgh.single_task(launch);
    });
    sycl::accessor<int> received;
    launches().back().object.copy(reinterpret_cast<char *>(&received),
                                  sizeof received);
    EXPECT_EQ(received[0], 2);
    EXPECT_EQ(received.get_pointer().get(), use(on));
  }
}

TEST_F(buffers, AHostTasksAccessorFetchesToTheHost) {
  use(queue)[2] = 30;
  copies();
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(*data, cgh, sycl::read_write_host_task);
    EXPECT_EQ(values.get_pointer(), host.data());
  });
  EXPECT_EQ(host[2], 30);
  use(queue);
  EXPECT_EQ(copies(), 2);
}

TEST_F(buffers, RunningOutOfMemoryLeavesTheQueueUsable) {
  data.emplace(fake_cuda::memory_bytes);
  EXPECT_THAT(error_of(sycl::errc::memory_allocation, [&] { use(queue); }),
              HasSubstr("4294967296 bytes for a buffer on 'Fake GPU 0'"));
  queue.single_task(kernel.launch());
  EXPECT_EQ(launches().size(), 1U);
}

class buffer_ranges : public buffers {
protected:
  static constexpr std::size_t size = 1024;

  buffer_ranges() {
    data.reset();
    host.resize(size);
    std::iota(host.begin(), host.end(), 0);
    data.emplace(host);
    copied_elements();
  }

  sycl::buffer<int> part(std::size_t first, std::size_t count) {
    return {*data, first, count};
  }
};

TEST_F(buffer_ranges, OnlyStaleBytesMove) {
  use(queue, sycl::range(100), sycl::id(200))[250] = -1;
  EXPECT_EQ(copied_elements(), 100U);
  use(queue, sycl::range(300), sycl::id(100), sycl::read_only);
  EXPECT_EQ(copied_elements(), 200U);
  sycl::host_accessor(*data, sycl::range(10), sycl::id(295))[0] = -2;
  EXPECT_EQ(copied_elements(), 5U);
  EXPECT_EQ(use(queue, sycl::read_only)[295], -2);
  EXPECT_EQ(copied_elements(), size - 300 + 10);
  data.reset();
  EXPECT_EQ(copied_elements(), 95U);
  EXPECT_EQ(host[250], -1);
}

TEST_F(buffer_ranges, NoInitKeepsWhatLiesBetweenTheRowsOfABlock) {
  auto grid = data->reinterpret<int>(sycl::range(32, 32));
  use(grid, queue, sycl::range(2, 32), sycl::id(1, 0), sycl::no_init);
  EXPECT_EQ(copied_elements(), 0U);
  EXPECT_EQ(use(grid, queue, sycl::range(2, 4), sycl::id(8, 0),
                sycl::no_init)[8 * 32 + 20],
            8 * 32 + 20);
  EXPECT_EQ(copied_elements(), 32U + 4U);
}

TEST_F(buffer_ranges, NeighboursComeBackInOneCopy) {
  for (std::size_t first = 0; first < size; first += 8)
    use(queue, sycl::range(8), sycl::id(first), sycl::no_init);
  copies();
  data.reset();
  EXPECT_EQ(copies(), 1);
}

TEST_F(buffer_ranges, DevicesExchangeOnlyTheirHalo) {
  sycl::queue second(gpu(1));
  sycl::buffer low = part(0, 512);
  sycl::buffer high = part(512, 512);
  use(low, queue);
  use(high, second)[0] = -1;
  EXPECT_EQ(copied_elements(), size);
  EXPECT_EQ(use(queue, sycl::range(513), sycl::read_only)[512], -1);
  EXPECT_EQ(copied_elements(), 2U);
}

TEST_F(buffer_ranges, OnlySubBuffersThatOverlapAreOrdered) {
  sycl::queue second(gpu());
  sycl::buffer low = part(0, 512);
  sycl::buffer high = part(512, 512);
  sycl::buffer middle = part(256, 512);
  use(low, queue);
  use(high, second);
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 0);
  use(middle, second, sycl::no_init);
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 1);
}

TEST_F(buffer_ranges, RangedAccessorsAreOrderedAsWholeOnes) {
  sycl::queue second(gpu());
  use(queue, sycl::range(1));
  use(second, sycl::range(1), sycl::id(512));
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 1);
}

/// Against a model that knows of each element where it is current.
TEST_F(buffer_ranges, RandomAccessesMoveExactlyWhatIsStale) {
  sycl::queue queues[] = {sycl::queue(cpu()), queue, sycl::queue(gpu(1))};
  constexpr unsigned on_host = 1;
  std::vector<int> expected = host;
  std::vector<unsigned> places(size, on_host);
  std::mt19937 random; // NOLINT(bugprone-random-generator-seed)
  for (int step = 0; step < 2000; ++step) {
    std::size_t first = random() % size;
    std::size_t count = random() % std::min<std::size_t>(size - first + 1, 90);
    unsigned where = random() % 3;
    unsigned here = 1U << where;
    bool writes = random() % 2 != 0;
    int *values = writes
                      ? use(queues[where], sycl::range(count), sycl::id(first))
                      : use(queues[where], sycl::range(count), sycl::id(first),
                            sycl::read_only);

    std::size_t transfers = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      ASSERT_EQ(values[i], expected[i]) << "step " << step;
      if ((places[i] & here) == 0) {
        transfers += ((places[i] & on_host) == 0) + (here != on_host);
        places[i] |= here | on_host;
      }
      if (writes) {
        values[i] = expected[i] = -step;
        places[i] = here;
      }
    }
    ASSERT_EQ(copied_elements(), transfers) << "step " << step;
  }
  data.reset();
  EXPECT_EQ(host, expected);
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
