// Listing AMD GPUs, and what they say of themselves.

#include "hip_fixture.hpp"

#include <sycl/ext/oneapi/experimental/device_architecture.hpp>

namespace test {
namespace {

namespace info = sycl::info::device;
using sycl::aspect;

class hip_devices : public hip_test {
protected:
  static std::string why_no_gpu() {
    EXPECT_TRUE(sycl::device().is_cpu());
    return error_of(sycl::errc::runtime,
                    [] { sycl::device{sycl::gpu_selector_v}; });
  }
};

TEST_F(hip_devices, ListingClaimsNothingOnAGpu) {
  from_start([] {
    EXPECT_EQ(gpu().get_platform().get_devices().size(), 3U);
    sycl::context ctx(gpu(gfx1100));
    EXPECT_THAT(driver_calls(),
                ElementsAre("hipRuntimeGetVersion", "hipGetDeviceCount"));
  });
}

TEST_F(hip_devices, AnExcludedLibraryIsNotStarted) {
  in_new_process("ONEAPI_DEVICE_SELECTOR", "native_cpu:*", [] {
    EXPECT_TRUE(sycl::queue().get_device().is_cpu());
    EXPECT_THAT(driver_calls(), IsEmpty());
  });
}

TEST_F(hip_devices, PropertiesComeFromTheDriver) {
  sycl::device dev = gpu(gfx90a);
  EXPECT_EQ(dev.get_backend(), sycl::backend::ext_oneapi_hip);
  EXPECT_EQ(dev.get_info<info::name>(), "Fake MI210");
  EXPECT_EQ(dev.get_info<info::version>(), "gfx90a:sramecc+:xnack-");
  EXPECT_EQ(dev.get_info<info::driver_version>(), "HIP 7.1");
  EXPECT_EQ(dev.get_info<info::max_compute_units>(), fake_hip::multiprocessors);
  EXPECT_EQ(dev.get_info<info::max_clock_frequency>(), 1700U);
  EXPECT_EQ(dev.get_info<info::global_mem_size>(), fake_hip::memory_bytes);
  EXPECT_EQ(dev.get_info<info::local_mem_size>(), fake_hip::shared_bytes);
  EXPECT_TRUE(dev.get_info<info::max_work_item_sizes<3>>() ==
              sycl::range(1024, 1024, 1024));
}

TEST_F(hip_devices, TheProcessorsFactsComeFromTheTable) {
  using sycl::ext::oneapi::experimental::architecture;
  EXPECT_THAT(gpu(gfx942).get_info<info::sub_group_sizes>(), ElementsAre(64));
  EXPECT_THAT(gpu(gfx1100).get_info<info::sub_group_sizes>(), ElementsAre(32));
  EXPECT_TRUE(
      gpu(gfx942).ext_oneapi_architecture_is(architecture::amd_gpu_gfx942));
  EXPECT_TRUE(gpu(gfx1100).has(aspect::fp64));
}

TEST_F(hip_devices, UsmIsWhatEachDeviceReports) {
  auto on_each = [](aspect wanted) {
    return std::vector{gpu(gfx90a).has(wanted), gpu(gfx942).has(wanted),
                       gpu(gfx1100).has(wanted)};
  };
  EXPECT_THAT(on_each(aspect::usm_device_allocations),
              ElementsAre(true, true, true));
  EXPECT_THAT(on_each(aspect::usm_atomic_host_allocations),
              ElementsAre(true, true, true));
  EXPECT_THAT(on_each(aspect::usm_shared_allocations),
              ElementsAre(true, true, false));
  EXPECT_THAT(on_each(aspect::usm_system_allocations),
              ElementsAre(false, true, false));
}

TEST_F(hip_devices, Rocm5HasItsOwnLayoutAndFewerAttributes) {
  from_start([] {
    fake_hip::installed().version = 50'731'921;
    sycl::device dev = gpu(gfx942);
    EXPECT_EQ(dev.get_info<info::driver_version>(), "HIP 5.7");
    EXPECT_EQ(dev.get_info<info::version>(), "gfx942:sramecc+:xnack+");
    EXPECT_TRUE(dev.has(aspect::usm_shared_allocations));
    EXPECT_FALSE(dev.has(aspect::usm_atomic_host_allocations));
  });
}

TEST_F(hip_devices, Rocm6HasTheNewLayout) {
  from_start([] {
    fake_hip::installed().version = 60'032'830;
    EXPECT_EQ(gpu(gfx1100).get_info<info::version>(), "gfx1100");
  });
}

TEST_F(hip_devices, Rocm4IsRefused) {
  from_start([] {
    fake_hip::installed().version = 40'321'300;
    EXPECT_THAT(
        why_no_gpu(),
        HasSubstr("hip: the driver (HIP 4.3) is too old; install ROCm 5"));
  });
}

TEST_F(hip_devices, NoGpuSaysWhatOneNeeds) {
  from_start([] {
    fake_hip::installed().gpus.clear();
    EXPECT_THAT(why_no_gpu(),
                AllOf(HasSubstr("hip: the driver (HIP 7.1) reports no device"),
                      HasSubstr("/dev/kfd")));
  });
}

TEST_F(hip_devices, ABrokenDriverSaysWhy) {
  from_start([] {
    fake_hip::state().errors["hipGetDeviceCount"] =
        fake_hip::error_illegal_address;
    EXPECT_THAT(why_no_gpu(), HasSubstr("hip: cannot count the devices: the "
                                        "test asked for it (hipErrorFake)"));
  });
}

TEST_F(hip_devices, AnUnknownProcessorIsLeftOutAlone) {
  from_start([] {
    fake_hip::installed().gpus = {{"Future", "gfx9900"}, {"", "gfx1030"}};
    EXPECT_EQ(gpu().get_info<info::name>(), "gfx1030");
    auto select_none = [] {
      sycl::device([](const sycl::device &) { return -1; });
    };
    EXPECT_THAT(
        error_of(sycl::errc::runtime, select_none),
        HasSubstr("hip: 'Future' (gfx9900) runs the code of no target"));
  });
}

TEST_F(hip_devices, AGpuWhoseDriverIsTooOldIsPassedOverWithTheCure) {
  from_start([&] {
    fake_hip::installed().version = 60'342'134;
    spec.images = {{hsaco, "gfx9-4-generic"}, {ImageKind::NativeCPU, ""}};
    fake_hip::installed().gpus = {{"MI300X", "gfx942"}};
    one_kernel kernel(spec);
    testing::internal::CaptureStderr();
    EXPECT_TRUE(sycl::device().is_cpu());
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                AllOf(HasSubstr("in place of 'MI300X', because the driver"),
                      HasSubstr("install ROCm 6.4")));
  });
}

TEST_F(hip_devices, SelectorsPreferAGpuWithAnImage) {
  spec.images = {{hsaco, "gfx90a:xnack+"}, {hsaco, "gfx11-generic"}};
  one_kernel kernel(spec);
  EXPECT_EQ(sycl::device(sycl::gpu_selector_v), gpu(gfx1100));
}

} // namespace
} // namespace test
