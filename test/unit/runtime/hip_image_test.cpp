// Choosing among AMD code objects.

#include "hip_fixture.hpp"

#include <algorithm>

namespace test {
namespace {

class hip_images : public hip_test {
protected:
  std::string run(int device) {
    one_kernel kernel(spec);
    sycl::queue(gpu(device)).single_task(kernel.launch());
    return launches().at(0).image;
  }

  void embed(const std::vector<std::string> &archs) {
    spec.images.clear();
    for (const std::string &arch : archs)
      spec.images.push_back({hsaco, arch});
  }

  /// In any order of the images, each beats those after it.
  void expect_preference(int device, std::vector<std::string> best_first) {
    for (; !best_first.empty(); best_first.erase(best_first.begin())) {
      std::vector<std::string> archs = best_first;
      std::sort(archs.begin(), archs.end());
      do {
        embed(archs);
        ASSERT_EQ(run(device), "hsaco " + best_first.front());
      } while (std::next_permutation(archs.begin(), archs.end()));
    }
  }

  std::string refusal(int device,
                      sycl::errc expected = sycl::errc::kernel_not_supported) {
    return error_of(expected, [&] { run(device); });
  }
};

TEST_F(hip_images, EachGpuTakesItsOwnFromOneBundle) {
  spec.images.insert(
      spec.images.begin(),
      {{ImageKind::Cubin, "sm_90"}, {ImageKind::SPIRV, ""}, {hsaco, "gfx908"}});
  EXPECT_EQ(run(gfx90a), "hsaco gfx90a");
  EXPECT_EQ(run(gfx942), "hsaco gfx942");
  EXPECT_EQ(run(gfx1100), "hsaco gfx1100");
}

TEST_F(hip_images, TheMoreFeaturesMatchTheCloser) {
  expect_preference(gfx90a, {"gfx90a:sramecc+:xnack-", "gfx90a:xnack-",
                             "gfx90a:sramecc+", "gfx90a"});
}

TEST_F(hip_images, TheProcessorBeatsAnyGenericTarget) {
  expect_preference(gfx942, {"gfx942", "gfx9-4-generic:sramecc+:xnack+",
                             "gfx9-4-generic:xnack+", "gfx9-4-generic"});
  expect_preference(gfx1100, {"gfx1100", "gfx11-generic"});
}

TEST_F(hip_images, AFeatureInTheOtherModeDoesNotRun) {
  embed({"gfx90a:xnack+", "gfx90a:sramecc-:xnack-", "gfx942:xnack-",
         "gfx9-4-generic:sramecc-"});
  EXPECT_THAT(refusal(gfx90a), HasSubstr("has no image"));
  EXPECT_THAT(refusal(gfx942), HasSubstr("has no image"));
}

TEST_F(hip_images, ARelatedProcessorsCodeDoesNotRun) {
  embed({"gfx908", "gfx9-generic", "gfx940", "gfx950", "gfx1101",
         "gfx10-3-generic", "gfx12-generic"});
  for (int device : {gfx90a, gfx942, gfx1100})
    EXPECT_THAT(refusal(device), HasSubstr("has no image"));
}

TEST_F(hip_images, NoImageNamesTheTargetIdAndTheCure) {
  embed({"gfx90a:xnack+"});
  EXPECT_EQ(
      refusal(gfx90a),
      "kernel 'my_kernel' has no image for 'Fake MI210' "
      "(gfx90a:sramecc+:xnack-): it was built for amd_gpu_gfx90a:xnack+; add "
      "amd_gpu_gfx90a to the -fsycl-targets= list when compiling and linking");
}

TEST_F(hip_images, TheNextClosestStandsInForARefusedOne) {
  spec.images = {{hsaco, "gfx1100", fake_hip::unloadable}};
  EXPECT_THAT(refusal(gfx1100, sycl::errc::build),
              HasSubstr("the driver (HIP 7.1) refuses the image for gfx1100"));
  spec.images.push_back({hsaco, "gfx11-generic"});
  EXPECT_EQ(run(gfx1100), "hsaco gfx11-generic");
}

TEST_F(hip_images, AGenericTargetNeedsRocm64) {
  from_start([&] {
    fake_hip::installed().version = 60'342'134;
    embed({"gfx11-generic"});
    EXPECT_THAT(refusal(gfx1100, sycl::errc::build),
                HasSubstr("install ROCm 6.4 or later, or add amd_gpu_gfx1100"));
    EXPECT_EQ(calls_to("hipModuleLoadDataEx"), 0);
  });
}

TEST_F(hip_images, ARequiredSubGroupSizeIsTheWavefronts) {
  spec.variant.Flags = format::RequiresSubGroupSize;
  spec.variant.SubGroupSize = 64;
  EXPECT_EQ(run(gfx90a), "hsaco gfx90a");
  EXPECT_THAT(refusal(gfx1100), HasSubstr("requires sub-groups of 64"));
}

} // namespace
} // namespace test
