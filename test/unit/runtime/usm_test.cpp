// What backs each kind of USM on a GPU, and how fills are made.

#include "fixture.hpp"

#include <sycl/usm_allocator.hpp>

#include <array>

namespace test {
namespace {

using sycl::usm::alloc;

class usm : public runtime_test {
protected:
  static std::vector<std::string> life_of(alloc kind, int device = 0) {
    sycl::queue queue(gpu(device));
    empty_pool(gpu(device));
    driver_calls();
    int *memory = sycl::malloc<int>(4, queue, kind);
    EXPECT_EQ(sycl::get_pointer_type(memory + 3, queue.get_context()), kind);
    queue.prefetch(memory, sizeof(int));
    sycl::free(memory, queue);
    return driver_calls();
  }

  /// Fills \p count elements at each misalignment, and checks every byte.
  template <std::size_t Size>
  static void check_fill(sycl::queue &queue, std::size_t count) {
    std::array<char, Size> pattern;
    for (std::size_t i = 0; i < Size; ++i)
      pattern[i] = static_cast<char>(i + 1);
    for (std::size_t start : {0, 1, 2, 4}) {
      std::string expected(start, '-');
      for (std::size_t i = 0; i < count; ++i)
        expected.append(pattern.data(), Size);
      expected += '-';
      char *memory = sycl::malloc_device<char>(expected.size(), queue);
      queue.memset(memory, '-', expected.size());
      queue.fill(memory + start, pattern, count).wait();
      EXPECT_TRUE(std::string(memory, expected.size()) == expected)
          << Size << " bytes at " << start;
      sycl::free(memory, queue);
    }
  }
};

TEST_F(usm, EachKindHasItsAllocator) {
  EXPECT_THAT(life_of(alloc::device),
              ElementsAre("cuMemAlloc_v2", "cuCtxSynchronize"));
  EXPECT_THAT(
      life_of(alloc::host),
      ElementsAre("cuMemHostAlloc", "cuCtxSynchronize", "cuMemFreeHost"));
  EXPECT_THAT(life_of(alloc::shared),
              ElementsAre("cuMemAllocManaged", "cuMemPrefetchAsync",
                          "cuCtxSynchronize", "cuMemFree_v2"));
}

TEST_F(usm, SharedMemoryCanBePinnedHostMemory) {
  in_new_process("SCYTHE_SHARED_USM", "host", [] {
    EXPECT_TRUE(gpu(1).has(sycl::aspect::usm_shared_allocations));
    EXPECT_THAT(
        life_of(alloc::shared, 1),
        ElementsAre("cuMemHostAlloc", "cuCtxSynchronize", "cuMemFreeHost"));
  });
}

TEST_F(usm, HostMemoryOpensNoOtherGpu) {
  in_new_process("SCYTHE_SHARED_USM", nullptr, [] {
    sycl::queue queue(gpu(1));
    void *memory = sycl::malloc_host(4, queue);
    EXPECT_EQ(sycl::get_pointer_device(memory, queue.get_context()), gpu(0));
    sycl::free(memory, queue);
    EXPECT_EQ(calls_to("cuDevicePrimaryCtxRetain"), 1);
  });
}

TEST_F(usm, ADeviceWithoutManagedMemoryNamesTheCure) {
  in_new_process("SCYTHE_SHARED_USM", "managed", [] {
    EXPECT_THAT(error_of(sycl::errc::feature_not_supported,
                         [] { life_of(alloc::shared, 1); }),
                HasSubstr("SCYTHE_SHARED_USM=host"));
  });
}

TEST_F(usm, AnAllocatorChecksItsDeviceAtOnce) {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  in_new_process("SCYTHE_SHARED_USM", "managed", [] {
    error_of(sycl::errc::feature_not_supported,
             [] { allocator(sycl::queue(gpu(1))); });
    error_of(sycl::errc::invalid,
             [] { allocator(sycl::context(gpu(1)), gpu()); });
  });
}

TEST_F(usm, AnUnknownBackingIsAnError) {
  in_new_process("SCYTHE_SHARED_USM", "pinned", [] {
    EXPECT_EQ(error_of(sycl::errc::invalid, [] { gpu(); }),
              "SCYTHE_SHARED_USM='pinned' is invalid: use 'managed' (the "
              "default) or 'host'");
  });
}

TEST_F(usm, TooMuchGivesNull) {
  EXPECT_EQ(sycl::malloc_host(fake_cuda::memory_bytes + 1, sycl::queue(gpu())),
            nullptr);
}

TEST_F(usm, PeerAccessGoesOneWayAndIsSetOnce) {
  using sycl::errc;
  EXPECT_TRUE(gpu(0).ext_oneapi_can_access_peer(gpu(1)));
  EXPECT_FALSE(gpu(0).ext_oneapi_can_access_peer(
      gpu(1), sycl::ext::oneapi::peer_access::atomics_supported));
  EXPECT_FALSE(gpu(0).ext_oneapi_can_access_peer(gpu(0)));
  EXPECT_FALSE(gpu(0).ext_oneapi_can_access_peer(cpu()));
  EXPECT_THAT(error_of(errc::invalid,
                       [] { gpu(1).ext_oneapi_enable_peer_access(gpu(0)); }),
              HasSubstr("'Fake GPU 1' cannot access"));

  auto enable = [] { gpu(0).ext_oneapi_enable_peer_access(gpu(1)); };
  auto disable = [] { gpu(0).ext_oneapi_disable_peer_access(gpu(1)); };
  enable();
  EXPECT_THAT(error_of(errc::invalid, enable), HasSubstr("already enabled"));
  disable();
  EXPECT_THAT(error_of(errc::invalid, disable), HasSubstr("not enabled"));
}

TEST_F(usm, AnyPatternFillsAtAnyAddress) {
  for (const sycl::device &dev : {gpu(), cpu()}) {
    sycl::queue queue(dev);
    check_fill<2>(queue, 1);
    check_fill<3>(queue, 100);
    check_fill<8>(queue, 200'001);
    check_fill<256>(queue, 5);
  }
}

TEST_F(usm, AWidePatternThatRepeatsIsOneNativeFill) {
  sycl::queue queue(gpu());
  double *memory = sycl::malloc_device<double>(100, queue);
  driver_calls();
  queue.fill(memory, 0.0, 100);
  EXPECT_THAT(driver_calls(), ElementsAre("cuMemsetD32Async"));
  sycl::free(memory, queue);
}

} // namespace
} // namespace test
