// Choosing, loading and unloading images.

#include "fixture.hpp"

#include "scythe/Target/DeviceTable.h"

#include <optional>

namespace test {
namespace {

constexpr ImageKind cubin = ImageKind::Cubin;
constexpr ImageKind ptx = ImageKind::PTX;

class images : public runtime_test {
protected:
  std::string run(one_kernel &kernel, int device = 0) {
    sycl::queue(gpu(device)).single_task(kernel.launch());
    return launches().at(0).image;
  }
  std::string chosen(std::vector<image_spec> embedded, int device = 0) {
    spec.images = std::move(embedded);
    one_kernel kernel(spec);
    return run(kernel, device);
  }
  std::string refusal(sycl::errc expected = sycl::errc::kernel_not_supported) {
    one_kernel kernel(spec);
    return error_of(expected, [&] { run(kernel); });
  }

  kernel_spec spec;
};

TEST_F(images, TheClosestCubinOfTheSameMajorWins) {
  EXPECT_EQ(chosen({{cubin, "sm_80"}, {cubin, "sm_89"}, {cubin, "sm_86"}}, 1),
            "cubin sm_86");
  EXPECT_EQ(chosen({{ptx, "sm_86"}, {cubin, "sm_80"}, {cubin, "sm_89"}}, 1),
            "cubin sm_80");
}

TEST_F(images, OtherwiseTheClosestPtxWins) {
  EXPECT_EQ(
      chosen(
          {{ptx, "sm_50"}, {cubin, "sm_80"}, {ptx, "sm_80"}, {ptx, "sm_100"}}),
      "ptx sm_80");
}

TEST_F(images, ArchSpecificCodeWinsOnItsOwnArch) {
  EXPECT_EQ(chosen({{cubin, "sm_90"}, {cubin, "sm_90a"}}), "cubin sm_90a");
  EXPECT_EQ(chosen({{cubin, "sm_90a"}, {ptx, "sm_90a"}, {ptx, "sm_70"}}, 1),
            "ptx sm_70");
}

TEST_F(images, FamilySpecificCodeStaysInItsFamily) {
  in_new_process("ONEAPI_DEVICE_SELECTOR", "cuda:*", [&] {
    fake_cuda::capabilities() = {103, 120};
    EXPECT_EQ(chosen({{ptx, "sm_100"}, {ptx, "sm_100f"}, {ptx, "sm_100a"}}),
              "ptx sm_100f");
    EXPECT_EQ(chosen({{ptx, "sm_100"}, {ptx, "sm_100f"}}, 1), "ptx sm_100");
  });
}

TEST_F(images, EachDeviceLoadsItsOwnImageOnceAndLazily) {
  one_kernel kernel;
  EXPECT_EQ(calls_to("cuModuleLoadDataEx"), 0);
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(run(kernel, 0), "cubin sm_90");
    EXPECT_EQ(run(kernel, 1), "cubin sm_86");
  }
  EXPECT_EQ(calls_to("cuModuleLoadDataEx"), 2);
  EXPECT_EQ(calls_to("cuModuleGetFunction"), 2);
}

TEST_F(images, PtxStandsInForARefusedCubin) {
  EXPECT_EQ(chosen({{cubin, "sm_90", fake_cuda::unloadable}, {ptx, "sm_90"}}),
            "ptx sm_90");
}

TEST_F(images, ARefusedImageGivesTheDriversLog) {
  spec.images = {{ptx, "sm_90", fake_cuda::unloadable}};
  EXPECT_THAT(refusal(sycl::errc::build),
              AllOf(HasSubstr("my_kernel"), HasSubstr("the driver's log")));
}

TEST_F(images, NoImageNamesTheArchTheTargetsAndTheCure) {
  spec.images = {{cubin, "sm_80"}, {ptx, "sm_100"}, {ImageKind::SPIRV, ""}};
  EXPECT_EQ(refusal(),
            "kernel 'my_kernel' has no image for 'Fake GPU 0' (sm_90): it was "
            "built for nvidia_gpu_sm_100, nvidia_gpu_sm_80, spir64; add "
            "nvidia_gpu_sm_90 to the -fsycl-targets= list when compiling and "
            "linking");
}

TEST_F(images, AnOmittedKernelSaysWhy) {
  spec.variant.Flags = format::Omitted;
  EXPECT_EQ(refusal(), "kernel 'my_kernel' cannot run on 'Fake GPU 0': the "
                       "compiler left it out");
}

TEST_F(images, AMissingAspectIsNamed) {
  spec.variant.RequiredAspects = scythe::aspectBit(scythe::Aspect::fp64) |
                                 scythe::aspectBit(scythe::Aspect::image);
  EXPECT_THAT(refusal(), HasSubstr("it needs aspect::image, which"));
}

TEST_F(images, ARequiredSubGroupSizeIsChecked) {
  spec.variant.Flags = format::RequiresSubGroupSize;
  spec.variant.SubGroupSize = 64;
  EXPECT_THAT(refusal(), HasSubstr("requires sub-groups of 64"));
  spec.variant.SubGroupSize = 32;
  EXPECT_EQ(chosen({{cubin, "sm_90"}}), "cubin sm_90");
}

TEST_F(images, ABundleOfAnotherVersionFailsAtLaunch) {
  spec.bundle_version = format::BundleVersion + 1;
  EXPECT_THAT(refusal(sycl::errc::runtime), HasSubstr("format version"));
}

TEST_F(images, AProgramOfAnotherVersionFailsAtLaunch) {
  spec.program_version = format::ProgramVersion + 1;
  EXPECT_THAT(refusal(sycl::errc::runtime),
              HasSubstr("the program has format version"));
}

TEST_F(images, OnlyAKernelOfEqualIdentityStandsIn) {
  spec.images = {{ImageKind::NativeCPU, ""}};
  one_kernel lacking(spec);
  auto refuse = [&] {
    EXPECT_THAT(
        error_of(sycl::errc::kernel_not_supported, [&] { run(lacking); }),
        HasSubstr("has no image"));
  };

  kernel_spec namesake;
  namesake.identity = "kernel with another hash";
  one_kernel other(namesake);
  refuse();

  std::optional<one_kernel> twin(std::in_place);
  EXPECT_EQ(run(lacking), "cubin sm_90");
  twin.reset();
  refuse();
}

TEST_F(images, UnregisteringWaitsAndUnloads) {
  std::optional<one_kernel> kernel(std::in_place);
  run(*kernel);
  driver_calls();
  kernel.reset();
  EXPECT_THAT(driver_calls(),
              ElementsAre("cuCtxSynchronize", "cuModuleUnload"));
}

} // namespace
} // namespace test
