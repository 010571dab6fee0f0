// When a launch takes a kernel's tuned entry, and when it may start early.

#include "fixture.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace test {
namespace {

using sizes = std::array<std::size_t, 3>;

class tuned_entry : public runtime_test {
protected:
  tuned_entry() {
    spec.kind = KernelKind::Range;
    spec.variant.Tuned.Items = 4;
    spec.variant.Tuned.MinGroups = 2;
  }

  fake_cuda::launch run(sizes global) {
    one_kernel kernel(spec);
    request.descriptor = kernel.launch().descriptor;
    std::copy(global.begin(), global.end(), request.global_size);
    sycl::queue(gpu()).single_task(request);
    return launches().at(0);
  }
  bool is_taken(sizes global) { return run(global).kernel.symbol == "8 tuned"; }

  static constexpr std::size_t least =
      std::size_t{2} * 4 * 256 * fake_cuda::multiprocessors;
  kernel_spec spec;
  std::uint64_t object = 16;
  kernel_launch request{nullptr, &object, sizeof object};
};

TEST_F(tuned_entry, NeedsEnoughWorkToFillTheGpu) {
  EXPECT_FALSE(is_taken({least - 1, 1, 1}));
  EXPECT_TRUE(is_taken({least, 1, 1}));
  fake_cuda::launch padded = run({least + 1, 1, 1});
  EXPECT_THAT(padded.block, ElementsAre(256, 1, 1));
  EXPECT_THAT(padded.grid, ElementsAre(least / 1024 + 1, 1, 1));
  EXPECT_THAT(padded.header.Range, ElementsAre(least + 1, 1, 1));
}

TEST_F(tuned_entry, TakesSeveralRowsIfTheyAreLongAndMany) {
  spec.dimensions = 3;
  EXPECT_THAT(run({64, 130, 9}).grid, ElementsAre(1, 9, 9));
  EXPECT_FALSE(is_taken({31, 1000, 9}));
  EXPECT_FALSE(is_taken({1000, 3, 90}));
}

TEST_F(tuned_entry, NeedsNoOffsetNarrowIdsAndOnePiece) {
  EXPECT_TRUE(is_taken({INT_MAX - 1023, 1, 1}));
  EXPECT_FALSE(is_taken({INT_MAX - 1022, 1, 1}));
  request.offset[0] = 1;
  EXPECT_FALSE(is_taken({least, 1, 1}));
  request.offset[0] = 0;
  spec.dimensions = 2;
  EXPECT_TRUE(is_taken({256, std::size_t{4} * 65535, 1}));
  EXPECT_FALSE(is_taken({256, std::size_t{4} * 65535 + 1, 1}));
}

TEST_F(tuned_entry, NeedsRoomForItsGroup) {
  fake_cuda::state().kernel_max_threads = 128;
  EXPECT_FALSE(is_taken({least, 1, 1}));
}

TEST_F(tuned_entry, NeedsTheCapturesThatItAssumes) {
  spec.kind = KernelKind::NDRange;
  spec.variant.Tuned.Items = 1;
  spec.tuned_captures = {{0, 16}};
  EXPECT_TRUE(is_taken({1, 1, 1}));
  object = 17;
  EXPECT_FALSE(is_taken({1, 1, 1}));
}

TEST_F(tuned_entry, AVariableForcesOrForbidsIt) {
  in_new_process("SCYTHE_TUNED_KERNELS", "always", [&] {
    EXPECT_THAT(run({1, 1, 1}).block, ElementsAre(256, 1, 1));
    request.offset[0] = 1;
    EXPECT_FALSE(is_taken({least, 1, 1}));
  });
  in_new_process("SCYTHE_TUNED_KERNELS", "never",
                 [&] { EXPECT_FALSE(is_taken({least, 1, 1})); });
  in_new_process("SCYTHE_TUNED_KERNELS", "1", [&] {
    EXPECT_THAT(error_of(sycl::errc::invalid, [&] { run({1, 1, 1}); }),
                HasSubstr("SCYTHE_TUNED_KERNELS='1' is invalid: use 'auto'"));
  });
}

TEST_F(tuned_entry, OnlyAKernelThatWaitsStartsEarly) {
  run({1, 1, 1});
  EXPECT_EQ(calls_to("cuLaunchKernelEx"), 0);
  spec.variant.Flags = format::AwaitsEarlierKernels;
  EXPECT_THAT(run({least, 1, 1}).grid, ElementsAre(least / 1024, 1, 1));
  EXPECT_EQ(calls_to("cuLaunchKernelEx"), 1);
}

} // namespace
} // namespace test
