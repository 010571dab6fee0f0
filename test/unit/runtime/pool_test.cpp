// What GPUs keep for reuse: device memory and events.

#include "fixture.hpp"

#include <sycl/ext/intel/device_info.hpp>
#include <sycl/reduction.hpp>

#include <algorithm>

namespace test {
namespace {

constexpr std::size_t pool_bytes = fake_cuda::memory_bytes / 16;

class pools : public runtime_test {
protected:
  pools() {
    queue.single_task(kernel.launch()).wait();
    empty_pool(gpu());
    driver_calls();
  }

  void *allocate(std::size_t bytes) const {
    return sycl::malloc_device(bytes, queue);
  }
  /// Gives the address that the memory had.
  void *allocate_and_free(std::size_t bytes) const {
    void *memory = allocate(bytes);
    sycl::free(memory, queue);
    return memory;
  }

  void use_new_buffer() {
    sycl::buffer<int> data(1000);
    queue.submit([&](sycl::handler &cgh) {
      sycl::accessor access(data, cgh);
      cgh.single_task(kernel.launch());
    });
  }

  one_kernel kernel;
  sycl::queue queue{gpu()};
};

TEST_F(pools, BuffersInALoopShareMemoryAndWaitOnlyForTheirOwnCommands) {
  use_new_buffer();
  EXPECT_EQ(calls_to("cuMemAlloc_v2"), 1);
  driver_calls();
  use_new_buffer();
  EXPECT_THAT(driver_calls(),
              ElementsAre("cuLaunchKernel", "cuStreamSynchronize"));
}

TEST_F(pools, UsmIsReusedOnceTheDeviceIsIdle) {
  void *first = allocate_and_free(10'000);
  EXPECT_THAT(driver_calls(), ElementsAre("cuMemAlloc_v2", "cuCtxSynchronize"));
  EXPECT_EQ(sycl::get_pointer_type(first, queue.get_context()),
            sycl::usm::alloc::unknown);
  void *second = allocate(9'500);
  EXPECT_EQ(second, first);
  EXPECT_THAT(driver_calls(), IsEmpty());
  EXPECT_NE(allocate_and_free(9'500), second);
  sycl::free(second, queue);
}

TEST_F(pools, ABlockServesNoOtherSizeOrDevice) {
  void *first = allocate_and_free(10'000);
  EXPECT_NE(allocate_and_free(10'001), first);
  EXPECT_NE(allocate_and_free(5'000), first);
  sycl::queue second(gpu(1));
  void *elsewhere = sycl::malloc_device(10'000, second);
  EXPECT_NE(elsewhere, first);
  sycl::free(elsewhere, second);
}

TEST_F(pools, TheOldestBlocksGoWhenThereAreTooManyBytes) {
  allocate_and_free(pool_bytes / 2);
  void *newer = allocate_and_free(pool_bytes / 4);
  allocate_and_free(pool_bytes / 3);
  EXPECT_EQ(calls_to("cuMemFree_v2"), 1);
  // One that can never stay displaces no other.
  allocate_and_free(pool_bytes + 1);
  EXPECT_EQ(calls_to("cuMemFree_v2"), 2);
  EXPECT_EQ(allocate_and_free(pool_bytes / 4), newer);
  EXPECT_EQ(calls_to("cuMemAlloc_v2"), 4);
}

TEST_F(pools, OrTooManyBlocks) {
  std::vector<void *> blocks(300);
  std::generate(blocks.begin(), blocks.end(), [&] { return allocate(1); });
  for (void *each : blocks)
    sycl::free(each, queue);
  EXPECT_EQ(calls_to("cuMemFree_v2"), 300 - 256);
}

TEST_F(pools, MemoryGoesBackWhenTheDriverHasNone) {
  auto calls_without_memory = [&](const char *failing, auto action) {
    allocate_and_free(100);
    driver_calls();
    fake_cuda::state().errors = {{failing, fake_cuda::error_out_of_memory}};
    action();
    fake_cuda::state().errors.clear();
    return driver_calls();
  };
  EXPECT_THAT(calls_without_memory("cuMemAlloc_v2",
                                   [&] { EXPECT_EQ(allocate(5000), nullptr); }),
              ElementsAre("cuMemAlloc_v2", "cuMemFree_v2", "cuMemAlloc_v2"));
  auto launch = [&] {
    error_of(sycl::errc::memory_allocation,
             [&] { queue.single_task(kernel.launch()); });
  };
  EXPECT_THAT(calls_without_memory("cuLaunchKernel", launch),
              ElementsAre("cuLaunchKernel", "cuMemFree_v2", "cuLaunchKernel"));
}

TEST_F(pools, FreeMemoryIncludesWhatWasKept) {
  allocate_and_free(100);
  driver_calls();
  gpu().get_info<sycl::ext::intel::info::device::free_memory>();
  EXPECT_THAT(driver_calls(), ElementsAre("cuMemFree_v2", "cuMemGetInfo_v2"));
}

TEST_F(pools, ProfiledCommandsCreateNoEventsAfterTheFirst) {
  sycl::queue timed(gpu(), sycl::property::queue::enable_profiling());
  timed.single_task(kernel.launch());
  driver_calls();
  timed.single_task(kernel.launch());
  EXPECT_THAT(driver_calls(),
              ElementsAre("cuEventRecord", "cuLaunchKernel", "cuEventRecord"));
}

TEST_F(pools, AReductionIsOneLaunch) {
  kernel_spec spec;
  spec.identity = "reduction";
  spec.kind = KernelKind::Partitioned;
  one_kernel reducing(spec);
  kernel_launch launch = reducing.launch();
  launch.global_size[0] = 1 << 20;
  launch.workspace_bytes_per_group = 8;

  sycl::buffer<int> sum(1);
  auto reduce_to_buffer = [&](const sycl::property_list &properties) {
    queue.submit([&](sycl::handler &cgh) {
      sycl::reduction(sum, cgh, sycl::plus<int>(), properties);
      cgh.single_task(launch);
    });
    return driver_calls();
  };
  reduce_to_buffer({});
  EXPECT_THAT(reduce_to_buffer({}), ElementsAre("cuLaunchKernel"));
  queue.single_task(launch);
  EXPECT_THAT(driver_calls(), ElementsAre("cuLaunchKernel"));

  // The host's value is uploaded only if it counts.
  sum.get_host_access()[0] = 1;
  driver_calls();
  EXPECT_THAT(
      reduce_to_buffer(sycl::property::reduction::initialize_to_identity()),
      ElementsAre("cuLaunchKernel"));
  sum.get_host_access()[0] = 1;
  driver_calls();
  EXPECT_THAT(reduce_to_buffer({}),
              ElementsAre("cuMemcpyAsync", "cuLaunchKernel"));
}

using pool_setting = runtime_test;

TEST_F(pool_setting, OffLeavesEachAllocationToTheDriver) {
  in_new_process("SCYTHE_MEMORY_POOL", "off", [] {
    sycl::queue queue(gpu());
    for (int round = 0; round < 2; ++round) {
      sycl::free(sycl::malloc_device(4, queue), queue);
      sycl::buffer<int> data(1);
      queue.submit(
          [&](sycl::handler &cgh) { cgh.fill(sycl::accessor(data, cgh), 1); });
    }
    EXPECT_EQ(calls_to("cuMemAlloc_v2"), 4);
    EXPECT_EQ(calls_to("cuMemFree_v2"), 4);
    // sycl::free waits, as cuMemFree need not.
    EXPECT_EQ(calls_to("cuCtxSynchronize"), 2);
  });
}

TEST_F(pool_setting, AnUnknownValueIsAnError) {
  in_new_process("SCYTHE_MEMORY_POOL", "0", [] {
    EXPECT_EQ(error_of(sycl::errc::invalid, [] { gpu(); }),
              "SCYTHE_MEMORY_POOL='0' is invalid: use 'on' (the default) or "
              "'off'");
  });
}

} // namespace
} // namespace test
