// Launches, memory and events on HIP.

#include "hip_fixture.hpp"

#include <cstdlib>

namespace test {
namespace {

using sycl::usm::alloc;

class hip_commands : public hip_test {
protected:
  std::vector<fake_hip::launch> run(KernelKind kind) {
    spec.kind = kind;
    one_kernel kernel(spec);
    request.descriptor = kernel.launch().descriptor;
    sycl::queue(gpu(gfx942)).single_task(request);
    return launches();
  }

  std::string object = "8 bytes!";
  kernel_launch request{nullptr, object.data(), object.size()};
};

TEST_F(hip_commands, AKernelGetsItsHeaderAndObject) {
  request.global_size[0] = 1009;
  request.offset[0] = 5;
  fake_hip::launch only = run(KernelKind::Range).at(0);
  EXPECT_EQ(only.device, gfx942);
  EXPECT_THAT(only.block, ElementsAre(64, 1, 1));
  EXPECT_THAT(only.grid, ElementsAre(16, 1, 1));
  EXPECT_THAT(only.header.Range, ElementsAre(1009, 1, 1));
  EXPECT_THAT(only.header.Offset, ElementsAre(5, 0, 0));
  EXPECT_EQ(only.object, object);
}

TEST_F(hip_commands, NoPieceHas2To32WorkItemsOnAnAxis) {
  request.global_size[0] = std::size_t{1} << 33;
  request.local_size[0] = 1024;
  std::uint64_t next_group = 0;
  for (const fake_hip::launch &piece : run(KernelKind::NDRange)) {
    EXPECT_LE(std::uint64_t{piece.grid[0]} * piece.block[0], UINT32_MAX);
    EXPECT_EQ(piece.header.FirstGroup[0], next_group);
    next_group += piece.grid[0];
  }
  EXPECT_EQ(next_group * 1024, request.global_size[0]);
}

TEST_F(hip_commands, TheSlowAxesAreSplitAt16Bits) {
  request.global_size[1] = request.global_size[2] = 70000;
  auto pieces = run(KernelKind::NDRange);
  ASSERT_EQ(pieces.size(), 4U);
  EXPECT_THAT(pieces[0].grid, ElementsAre(1, 65535, 65535));
  EXPECT_THAT(pieces[3].grid, ElementsAre(1, 4465, 4465));
}

TEST_F(hip_commands, AGroupMayHaveAllLocalMemoryAndNoMore) {
  request.local_bytes = fake_hip::shared_bytes;
  EXPECT_EQ(run(KernelKind::NDRange).at(0).shared_bytes, request.local_bytes);
  ++request.local_bytes;
  EXPECT_THAT(error_of(sycl::errc::memory_allocation,
                       [&] { run(KernelKind::NDRange); }),
              HasSubstr("the limit is 65536"));
}

TEST_F(hip_commands, AReductionFillsTheGpu) {
  request.global_size[0] = 1 << 20;
  fake_hip::launch only = run(KernelKind::Partitioned).at(0);
  EXPECT_EQ(only.grid[0] * only.block[0],
            fake_hip::multiprocessors * fake_hip::threads_per_multiprocessor);
}

TEST_F(hip_commands, ALaunchIsOneCallUnlessTheUserChangedDevice) {
  one_kernel kernel(spec);
  sycl::queue queue(gpu(gfx1100));
  queue.single_task(kernel.launch());
  driver_calls();
  queue.single_task(kernel.launch());
  EXPECT_THAT(driver_calls(), ElementsAre("hipModuleLaunchKernel"));
  fake_hip::select_device(gfx90a);
  queue.single_task(kernel.launch());
  EXPECT_THAT(driver_calls(),
              ElementsAre("hipSetDevice", "hipModuleLaunchKernel"));
}

TEST_F(hip_commands, AFaultIsReportedInHipsWords) {
  fake_hip::state().errors["hipModuleLaunchKernel"] =
      fake_hip::error_illegal_address;
  EXPECT_THAT(
      error_of(sycl::errc::runtime, [&] { run(KernelKind::SingleTask); }),
      AllOf(HasSubstr("'my_kernel' on 'Fake MI300A'"),
            HasSubstr("the test asked for it (hipErrorFake)")));
}

TEST_F(hip_commands, EachKindOfUsmHasItsAllocator) {
  sycl::queue queue(gpu(gfx90a));
  empty_pool(gpu(gfx90a));
  auto life_of = [&](alloc kind) {
    driver_calls();
    int *memory = sycl::malloc<int>(4, queue, kind);
    queue.prefetch(memory, sizeof(int));
    sycl::free(memory, queue);
    return driver_calls();
  };
  EXPECT_THAT(life_of(alloc::device),
              ElementsAre("hipMalloc", "hipDeviceSynchronize"));
  EXPECT_THAT(life_of(alloc::device), ElementsAre("hipDeviceSynchronize"));
  EXPECT_THAT(
      life_of(alloc::host),
      ElementsAre("hipHostMalloc", "hipDeviceSynchronize", "hipHostFree"));
  EXPECT_THAT(life_of(alloc::shared),
              ElementsAre("hipMallocManaged", "hipMemPrefetchAsync",
                          "hipDeviceSynchronize", "hipFree"));
  EXPECT_EQ(sycl::malloc_host(fake_hip::memory_bytes + 1, queue), nullptr);
}

TEST_F(hip_commands, AGpuWithoutManagedMemoryNamesTheCure) {
  EXPECT_THAT(
      error_of(sycl::errc::feature_not_supported,
               [] { sycl::malloc_shared(4, sycl::queue(gpu(gfx1100))); }),
      HasSubstr("SCYTHE_SHARED_USM=host"));
}

TEST_F(hip_commands, FillsAndCopiesReachTheMemory) {
  sycl::queue queue(gpu(gfx1100), sycl::property::queue::in_order());
  char *memory = sycl::malloc_device<char>(16, queue);
  queue.fill(memory, std::array{'a', 'b', 'c', 'd'}, 2);
  queue.fill(memory + 8, std::array{'e', 'f'}, 2);
  queue.memset(memory + 12, '-', 4);
  std::string host(16, ' ');
  queue.memcpy(host.data(), memory, host.size()).wait();
  EXPECT_EQ(host, "abcdabcdefef----");
  sycl::free(memory, queue);
}

TEST_F(hip_commands, TheHostFillsSystemMemoryAfterEarlierCommands) {
  sycl::queue queue(gpu(gfx942), sycl::property::queue::in_order());
  std::string memory(12, '.');
  queue.memset(&memory[1], '-', 3);
  EXPECT_EQ(driver_calls().back(), "hipStreamSynchronize");
  queue.fill(&memory[4], std::array{'a', 'b', 'c'}, 2).wait();
  EXPECT_EQ(memory, ".---abcabc..");
}

TEST_F(hip_commands, TheHostFillsNothingElseThatHipRefuses) {
  auto refusal = [](sycl::queue queue, void *start) {
    return error_of(sycl::errc::runtime, [&] { queue.memset(start, 0, 8); });
  };
  std::string unreachable(8, '.');
  EXPECT_THAT(refusal(sycl::queue(gpu(gfx90a)), unreachable.data()),
              HasSubstr("hipErrorInvalidValue"));
  sycl::queue queue(gpu(gfx942));
  void *too_small = sycl::malloc_device(4, queue);
  EXPECT_THAT(refusal(queue, too_small), HasSubstr("hipErrorInvalidValue"));
  sycl::free(too_small, queue);
}

TEST_F(hip_commands, AnotherGpusEventIsAWaitOnTheDevice) {
  one_kernel kernel(spec);
  sycl::queue first(gpu(gfx90a));
  sycl::queue second(gpu(gfx942));
  fake_hip::state().events_are_reached = false;
  sycl::event done = first.single_task(kernel.launch());
  second.single_task(done, kernel.launch());
  EXPECT_EQ(calls_to("hipStreamWaitEvent"), 1);
  EXPECT_EQ(calls_to("hipStreamSynchronize") + calls_to("hipEventSynchronize"),
            0);
  fake_hip::state().events_are_reached = true;
}

TEST_F(hip_commands, ProfilingTimesACommand) {
  namespace profiling = sycl::info::event_profiling;
  one_kernel kernel(spec);
  sycl::queue queue(gpu(), sycl::property::queue::enable_profiling());
  sycl::event done = queue.single_task(kernel.launch());
  EXPECT_EQ(done.get_profiling_info<profiling::command_end>() -
                done.get_profiling_info<profiling::command_start>(),
            250'000U);
}

// The stand-in aborts on a call that comes after its own exit handler.
TEST_F(hip_commands, ALateDestructorDoesNotReachTheLibrary) {
  static sycl::queue *queue;
  static one_kernel *kernel;
  from_start([&] {
    std::atexit([] {
      std::string error = error_of(
          sycl::errc::runtime, [] { queue->single_task(kernel->launch()); });
      delete kernel;
      delete queue;
      if (error.find("before main returns") == std::string::npos)
        std::_Exit(EXIT_FAILURE);
    });
    kernel = new one_kernel(spec);
    queue = new sycl::queue(gpu());
    queue->single_task(kernel->launch());
  });
}

} // namespace
} // namespace test
