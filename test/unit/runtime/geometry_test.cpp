// The grids, blocks and parameters that launches get on a GPU.

#include "fixture.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace test {
namespace {

/// By axis, so the fast one comes first.
using sizes = std::array<std::size_t, 3>;

class geometry : public runtime_test {
protected:
  std::vector<fake_cuda::launch> run(KernelKind kind, sizes global,
                                     sizes local = {1, 1, 1}) {
    spec.kind = kind;
    one_kernel kernel(spec);
    request.descriptor = kernel.launch().descriptor;
    std::copy(global.begin(), global.end(), request.global_size);
    std::copy(local.begin(), local.end(), request.local_size);
    queue.single_task(request);
    return launches();
  }
  std::string refusal(sycl::errc expected, sizes global, sizes local) {
    return error_of(expected, [&] { run(KernelKind::NDRange, global, local); });
  }

  sycl::queue queue{gpu()};
  kernel_spec spec;
  std::string object = "8 bytes!";
  kernel_launch request{nullptr, object.data(), object.size()};
};

TEST_F(geometry, APrimeRangeIsPadded) {
  request.offset[0] = 5;
  fake_cuda::launch only = run(KernelKind::Range, {10243, 1, 1}).at(0);
  EXPECT_THAT(only.block, ElementsAre(256, 1, 1));
  EXPECT_THAT(only.grid, ElementsAre(41, 1, 1));
  EXPECT_THAT(only.header.Range, ElementsAre(10243, 1, 1));
  EXPECT_THAT(only.header.Offset, ElementsAre(5, 0, 0));
  EXPECT_THAT(only.header.LocalSize, ElementsAre(256, 1, 1));
  EXPECT_EQ(only.object, object);
}

TEST_F(geometry, AShortFastAxisIsFilledOut) {
  EXPECT_THAT(run(KernelKind::Range, {3, 9999, 1}).at(0).block,
              ElementsAre(4, 64, 1));
  EXPECT_THAT(run(KernelKind::Range, {8, 4, 999}).at(0).block,
              ElementsAre(8, 4, 8));
  EXPECT_THAT(run(KernelKind::Range, {1, 1, 99999}).at(0).block,
              ElementsAre(1, 1, 64));
}

TEST_F(geometry, ASmallRangeIsSpreadOverTheGpu) {
  EXPECT_EQ(run(KernelKind::Range, {6000, 1, 1}).at(0).block[0], 128U);
  EXPECT_EQ(run(KernelKind::Range, {300, 1, 1}).at(0).block[0], 64U);
}

TEST_F(geometry, AKernelThatGathersGetsTheLargestGroupsThatFillTheGpu) {
  spec.variant.Flags = format::PrefersLargeGroups;
  EXPECT_EQ(run(KernelKind::Range, {1 << 20, 1, 1}).at(0).block[0], 1024U);
  EXPECT_EQ(run(KernelKind::Range, {30000, 1, 1}).at(0).block[0], 512U);
  fake_cuda::state().resident_threads = 1536;
  EXPECT_EQ(run(KernelKind::Range, {1 << 20, 1, 1}).at(0).block[0], 512U);
}

TEST_F(geometry, AKernelsOwnLimitShrinksTheGroup) {
  fake_cuda::state().kernel_max_threads = 192;
  EXPECT_EQ(run(KernelKind::Range, {99999, 1, 1}).at(0).block[0], 128U);
  EXPECT_THAT(refusal(sycl::errc::nd_range, {256, 1, 1}, {256, 1, 1}),
              HasSubstr("this kernel's resources allow 192"));
}

TEST_F(geometry, CountedGroupsGetAShapeThatTheKernelAllows) {
  constexpr std::size_t open = sycl::detail::any_group_shape;
  fake_cuda::state().kernel_max_threads = 64;
  spec.dimensions = 3;
  fake_cuda::launch only =
      run(KernelKind::NDRange, {3, 5, 7}, {open, open, open}).at(0);
  EXPECT_THAT(only.grid, ElementsAre(3, 5, 7));
  EXPECT_THAT(only.block, ElementsAre(8, 4, 2));
  EXPECT_THAT(only.header.Range, ElementsAre(24, 20, 14));
}

TEST_F(geometry, EmptyRangesLaunchNothing) {
  EXPECT_THAT(run(KernelKind::Range, {7, 0, 1}), IsEmpty());
  EXPECT_THAT(run(KernelKind::NDRange, {0, 1, 1}, {0, 1, 1}), IsEmpty());
}

TEST_F(geometry, LaunchesPastTheGridLimitsAreSplit) {
  auto pieces = run(KernelKind::NDRange, {2, 70000, 65536}, {2, 1, 1});
  ASSERT_EQ(pieces.size(), 4U);
  EXPECT_THAT(pieces[0].grid, ElementsAre(1, 65535, 65535));
  EXPECT_THAT(pieces[1].header.FirstGroup, ElementsAre(0, 65535, 0));
  EXPECT_THAT(pieces[2].header.FirstGroup, ElementsAre(0, 0, 65535));
  EXPECT_THAT(pieces[3].grid, ElementsAre(1, 4465, 1));
  EXPECT_THAT(pieces[3].header.GroupCount, ElementsAre(1, 70000, 65536));

  pieces = run(KernelKind::Range, {std::size_t{1} << 39, 1, 1});
  ASSERT_EQ(pieces.size(), 2U);
  EXPECT_EQ(pieces[1].header.FirstGroup[0], std::uint64_t{INT32_MAX});
  EXPECT_EQ(pieces[1].grid[0], 1U);
}

TEST_F(geometry, BadNdRangesAreShownInSyclsOrder) {
  spec.dimensions = 3;
  EXPECT_THAT(refusal(sycl::errc::nd_range, {10, 4, 2}, {4, 2, 1}),
              HasSubstr("{2, 4, 10} is not a multiple of the work-group size "
                        "{1, 2, 4}"));
  EXPECT_THAT(refusal(sycl::errc::nd_range, {1, 1, 128}, {1, 1, 128}),
              HasSubstr("{128, 1, 1} exceeds the device's max_work_item_sizes "
                        "{64, 1024, 1024}"));
  EXPECT_THAT(refusal(sycl::errc::nd_range, {64, 32, 1}, {64, 32, 1}),
              HasSubstr("2048 work-items, and the device allows 1024"));
  EXPECT_THAT(refusal(sycl::errc::nd_range, {SIZE_MAX, 2, 1}, {1, 1, 1}),
              HasSubstr("more work-items than size_t can count"));
}

TEST_F(geometry, LargeLocalMemoryIsOptedInto) {
  request.local_bytes = fake_cuda::default_shared_bytes;
  run(KernelKind::NDRange, {64, 1, 1}, {64, 1, 1});
  EXPECT_EQ(calls_to("cuFuncSetAttribute"), 0);
  ++request.local_bytes;
  EXPECT_EQ(run(KernelKind::NDRange, {65, 1, 1}, {65, 1, 1}).at(0).shared_bytes,
            fake_cuda::default_shared_bytes + 1U);

  request.local_bytes = fake_cuda::opt_in_shared_bytes + 1;
  EXPECT_THAT(
      refusal(sycl::errc::memory_allocation, {1, 1, 1}, {1, 1, 1}),
      HasSubstr("232449 bytes of local memory, and the limit is 232448"));
}

TEST_F(geometry, ALongPartitionTakesShortWaves) {
  fake_cuda::launch large = run(KernelKind::Partitioned, {1 << 20, 4, 1}).at(0);
  EXPECT_THAT(large.block, ElementsAre(1024, 1, 1));
  EXPECT_THAT(large.grid, ElementsAre(256, 1, 1));
  EXPECT_EQ(large.header.SliceLength, 16 * 1024U);
  EXPECT_LE(run(KernelKind::Partitioned, {1 << 30, 1, 1}).at(0).grid[0],
            33 * 2U * fake_cuda::multiprocessors);

  request.workspace_bytes_per_group = 1000;
  EXPECT_EQ(run(KernelKind::Partitioned, {1 << 20, 4, 1}).at(0).grid[0],
            2U * fake_cuda::multiprocessors);
}

TEST_F(geometry, APartitionKeepsTwoGroupsResident) {
  fake_cuda::state().resident_threads = 1536;
  EXPECT_EQ(run(KernelKind::Partitioned, {1 << 20, 1, 1}).at(0).block[0], 512U);
}

TEST_F(geometry, AShortPartitionFillsTheGpuOnce) {
  EXPECT_EQ(run(KernelKind::Partitioned, {1 << 20, 1, 1}).at(0).grid[0],
            2U * fake_cuda::multiprocessors);
  EXPECT_EQ(run(KernelKind::Partitioned, {513, 1, 1}).at(0).grid[0], 3U);
  EXPECT_EQ(run(KernelKind::Partitioned, {0, 1, 1}).at(0).grid[0], 1U);
}

TEST_F(geometry, TheWorkspaceIsSetUpOnceAndGrows) {
  spec.kind = KernelKind::Partitioned;
  one_kernel kernel(spec);
  kernel_launch launch = kernel.launch();
  launch.workspace_bytes_per_group = 8;
  auto counters = [&] {
    queue.single_task(launch);
    return std::string(
        reinterpret_cast<char *>(launches().at(0).header.Workspace),
        sycl::detail::workspace_counter_bytes);
  };
  EXPECT_THAT(counters(), testing::Each(0));
  driver_calls();
  counters();
  EXPECT_THAT(driver_calls(), ElementsAre("cuLaunchKernel"));

  empty_pool(gpu());
  driver_calls();
  launch.workspace_bytes_per_group = 1 << 20;
  EXPECT_THAT(counters(), testing::Each(0));
  EXPECT_THAT(driver_calls(), ElementsAre("cuStreamSynchronize",
                                          "cuMemAlloc_v2", "cuCtxSynchronize",
                                          "cuMemsetD8Async", "cuLaunchKernel"));
}

TEST_F(geometry, ALargeObjectGoesThroughDeviceMemory) {
  empty_pool(gpu());
  object.assign(5000, 'x');
  request = {nullptr, object.data(), object.size()};
  spec.object_size = object.size();
  spec.variant.Flags = format::ObjectByPointer;
  const char *address = nullptr;
  std::memcpy(static_cast<void *>(&address),
              run(KernelKind::SingleTask, {1, 1, 1}).at(0).object.data(),
              sizeof address);
  EXPECT_EQ(std::string(address, object.size()), object);
  EXPECT_EQ(calls_to("cuMemAlloc_v2"), 1);
}

} // namespace
} // namespace test
