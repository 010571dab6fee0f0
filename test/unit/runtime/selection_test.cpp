// Listing and choosing devices.

#include "fixture.hpp"

#include <cstdlib>
#include <utility>

#include <dlfcn.h>

namespace test {
namespace {

namespace info = sycl::info::device;

class selection : public runtime_test {
protected:
  static void with_filter(const char *value,
                          const std::function<void()> &checks) {
    in_new_process("ONEAPI_DEVICE_SELECTOR", value, checks);
  }
  static void from_start(const std::function<void()> &checks) {
    with_filter("!hip:*;!opencl:*", checks);
  }
};

std::string device_names() {
  std::string names;
  for (const sycl::device &dev : sycl::device::get_devices())
    names += dev.get_info<info::name>() + ";";
  return names;
}

bool has_opened_other_drivers() {
  for (const char *name : {"libOpenCL.so.1", "libamdhip64.so.5",
                           "libamdhip64.so.6", "libamdhip64.so.7"})
    if (dlopen(name, RTLD_LAZY | RTLD_NOLOAD))
      return true;
  return false;
}

kernel_spec built_for(std::vector<image_spec> images) {
  kernel_spec spec;
  spec.images = std::move(images);
  return spec;
}

TEST_F(selection, ListingCreatesNoContext) {
  from_start([] {
    EXPECT_EQ(device_names(), "Fake GPU 0;Fake GPU 1;SYCL Native CPU;");
    sycl::context ctx(sycl::device{sycl::gpu_selector_v});
    EXPECT_THAT(driver_calls(), ElementsAre("cuInit"));
  });
}

TEST_F(selection, CudaDevicesAnswerFromTheDriver) {
  sycl::device dev = gpu();
  EXPECT_EQ(dev.get_backend(), sycl::backend::ext_oneapi_cuda);
  EXPECT_EQ(dev.get_platform(), gpu(1).get_platform());
  EXPECT_EQ(dev.get_info<info::version>(), "9.0");
  EXPECT_EQ(dev.get_info<info::driver_version>(), "CUDA 12.4");
  EXPECT_EQ(dev.get_info<info::local_mem_size>(),
            fake_cuda::opt_in_shared_bytes);
  EXPECT_THAT(dev.get_info<info::sub_group_sizes>(), ElementsAre(32));
  EXPECT_TRUE(dev.get_info<info::max_work_item_sizes<3>>() ==
              sycl::range(64, 1024, 1024));
}

TEST_F(selection, FiltersPickDevices) {
  const std::pair<const char *, const char *> cases[] = {
      {"cuda:1", "Fake GPU 1;"},
      {"CUDA:GPU", "Fake GPU 0;Fake GPU 1;"},
      {"native_cpu:0;;cuda:1,1,;", "Fake GPU 1;SYCL Native CPU;"},
      {"cuda:*;!*:0", "Fake GPU 1;"},
      {"!*:gpu;!opencl:*", "SYCL Native CPU;"},
      {"cuda:*.*,1;!cuda:1.0", "Fake GPU 1;"},
      {"cuda:2,-1,99999999999999999999;cuda:cpu;level_zero:*;host:*", ""}};
  for (const auto &each : cases)
    with_filter(each.first, [&] { EXPECT_EQ(device_names(), each.second); });
}

TEST_F(selection, MalformedFiltersAreQuotedAndExplained) {
  const std::pair<const char *, const char *> cases[] = {
      {"", "may not be empty"},
      {"cuda", "'cuda:*'"},
      {"!cpu", "'!*:cpu'"},
      {"cuda:", "no device follows"},
      {":gpu", "'' is not a back end"},
      {" cuda:*", "' cuda' is not a back end"},
      {"cuda:acc", "'acc' is not a device"},
      {"cuda:0x", "'0x' is not a device"},
      {"cuda:gpu.0", "'gpu.0' is not a sub-device"},
      {"cuda:0.x", "'0.x' is not a sub-device"},
      {"cuda:0.", "'0.' is not a sub-device"},
      {"cuda:0.0.0.0", "'0.0.0.0' is not a sub-device"},
      {"opencl:cpu,cuda:gpu", "more than one colon"},
      {"!cuda:*;opencl:*", "at the term 'opencl:*': it follows a '!'"}};
  for (const auto &each : cases)
    with_filter(each.first, [&] {
      EXPECT_THAT(error_of(sycl::errc::invalid, device_names),
                  AllOf(HasSubstr(std::string("ONEAPI_DEVICE_SELECTOR='") +
                                  each.first + "'"),
                        HasSubstr(each.second)));
    });
}

TEST_F(selection, EachFilterThrowsItsCodeUntilItIsMended) {
  const std::pair<const char *, sycl::errc> cases[] = {
      {"SYCL_DEVICE_ALLOWLIST", sycl::errc::runtime},
      {"SYCL_DEVICE_FILTER", sycl::errc::invalid},
      {"SYCL_CONFIG_FILE_NAME", sycl::errc::invalid}};
  for (const auto &each : cases)
    with_filter(nullptr, [&] {
      setenv(each.first, "/no such thing", /*overwrite=*/1);
      EXPECT_THAT(error_of(each.second, device_names), HasSubstr(each.first));
      unsetenv(each.first);
      setenv("ONEAPI_DEVICE_SELECTOR", "cuda:1", /*overwrite=*/1);
      EXPECT_EQ(device_names(), "Fake GPU 1;");
    });
}

TEST_F(selection, FiltersAreReadOnce) {
  with_filter("cuda:0", [] {
    EXPECT_EQ(device_names(), "Fake GPU 0;");
    setenv("ONEAPI_DEVICE_SELECTOR", "cuda:1", /*overwrite=*/1);
    setenv("SYCL_DEVICE_ALLOWLIST", "DeviceType:cpu", /*overwrite=*/1);
    EXPECT_EQ(device_names(), "Fake GPU 0;");
  });
}

TEST_F(selection, AnExcludedDriverIsNotStarted) {
  const std::pair<const char *, const char *> filters[] = {
      {"ONEAPI_DEVICE_SELECTOR", "native_cpu:*"},
      {"SYCL_DEVICE_ALLOWLIST", "BackendName:native_cpu"},
      {"SYCL_DEVICE_FILTER", "native_cpu"}};
  for (const auto &each : filters)
    with_filter(nullptr, [&] {
      setenv(each.first, each.second, /*overwrite=*/1);
      EXPECT_TRUE(sycl::queue().get_device().is_cpu());
      error_of(sycl::errc::runtime, [] { sycl::queue{sycl::gpu_selector_v}; });
      EXPECT_THAT(driver_calls(), IsEmpty());
    });
}

TEST_F(selection, AGpuWithAnImageLeavesLaterDriversClosed) {
  with_filter(nullptr, [] {
    one_kernel kernel(built_for({{ImageKind::Cubin, "sm_90"},
                                 {ImageKind::HSACodeObject, "gfx90a"},
                                 {ImageKind::SPIRV, ""},
                                 {ImageKind::NativeCPU, ""}}));
    sycl::queue queue;
    queue.single_task(kernel.launch()).wait();
    EXPECT_EQ(sycl::device(sycl::gpu_selector_v), queue.get_device());
    EXPECT_EQ(sycl::device(sycl::aspect_selector(sycl::aspect::fp64)),
              queue.get_device());
    EXPECT_EQ(queue.get_device().get_platform().get_devices().size(), 2U);
    EXPECT_EQ(calls_to("cuDevicePrimaryCtxRetain"), 1);
    EXPECT_EQ(calls_to("cuStreamCreate"), 1);
    EXPECT_FALSE(has_opened_other_drivers());
  });
}

TEST_F(selection, TheNativeCpuNeedsNoDriver) {
  auto run_on = [](auto selector) {
    one_kernel kernel;
    sycl::queue queue(selector);
    queue.single_task(kernel.launch()).wait();
    EXPECT_EQ(queue.get_backend(), sycl::backend::ext_oneapi_native_cpu);
    EXPECT_THAT(driver_calls(), IsEmpty());
    EXPECT_FALSE(has_opened_other_drivers());
  };
  with_filter(nullptr, [&] { run_on(sycl::cpu_selector_v); });
  with_filter("*:cpu", [&] { run_on(sycl::default_selector_v); });
}

TEST_F(selection, ARejectedFavouriteLeavesTheChoiceToTheRest) {
  one_kernel kernel;
  EXPECT_EQ(sycl::device(sycl::aspect_selector({}, {sycl::aspect::gpu})),
            cpu());
}

TEST_F(selection, AnOlderProgramOpensEveryDriverAtOnce) {
  from_start([] {
    kernel_spec spec = built_for({{ImageKind::NativeCPU, ""}});
    spec.bundle_version = 3;
    one_kernel kernel(spec);
    sycl::queue queue(sycl::cpu_selector_v);
    EXPECT_EQ(calls_to("cuInit"), 1);
  });
}

TEST_F(selection, TheOrderOfOpeningIsNotThatOfTheList) {
  from_start([] {
    one_kernel kernel;
    sycl::queue(cpu()).single_task(kernel.launch());
    sycl::queue(gpu(1)).single_task(kernel.launch());
    EXPECT_EQ(launches().at(0).device, 1);
    EXPECT_EQ(device_names(), "Fake GPU 0;Fake GPU 1;SYCL Native CPU;");
  });
}

TEST_F(selection, NoDeviceListsWhatTheFilterHid) {
  with_filter("cuda:7", [] {
    EXPECT_THAT(
        error_of(sycl::errc::runtime, [] { sycl::queue(); }),
        AllOf(HasSubstr("No device of requested type available"),
              HasSubstr("cuda: ONEAPI_DEVICE_SELECTOR='cuda:7' hides "
                        "'Fake GPU 0', 'Fake GPU 1'"),
              HasSubstr("native_cpu: ONEAPI_DEVICE_SELECTOR='cuda:7' hides "
                        "'SYCL Native CPU'")));
  });
}

TEST_F(selection, ABrokenDriverLeavesTheOthersAndSaysWhy) {
  from_start([] {
    fake_cuda::state().errors["cuInit"] = fake_cuda::error_no_device;
    EXPECT_EQ(device_names(), "SYCL Native CPU;");
    EXPECT_THAT(
        error_of(sycl::errc::runtime,
                 [] { sycl::device{sycl::gpu_selector_v}; }),
        AllOf(HasSubstr("'info::device_type::gpu' available"),
              HasSubstr("cuda: cannot initialise the driver (CUDA 12.4): "
                        "the test asked for it (CUDA_ERROR_FAKE)")));
  });
}

TEST_F(selection, APassedOverGpuIsReportedOnce) {
  from_start([] {
    one_kernel kernel(built_for({{ImageKind::NativeCPU, ""}}));
    testing::internal::CaptureStderr();
    EXPECT_EQ(sycl::device(), cpu());
    EXPECT_EQ(sycl::queue().get_device(), cpu());
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "libsycl: using 'SYCL Native CPU' because the program has no "
              "image for 'Fake GPU 0' (sm_90); add nvidia_gpu_sm_90 to the "
              "-fsycl-targets= list to use it\n");
  });
}

TEST_F(selection, NothingIsReportedUnlessTheDefaultMissesAGpu) {
  from_start([] {
    testing::internal::CaptureStderr();
    EXPECT_EQ(sycl::device(), gpu());
    one_kernel on_cpu(built_for({{ImageKind::NativeCPU, ""}}));
    EXPECT_TRUE(sycl::device(sycl::cpu_selector_v).is_cpu());
    one_kernel on_gpu;
    EXPECT_EQ(sycl::device(), gpu());
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  });
}

TEST_F(selection, TiesGoToADeviceWithAnImage) {
  one_kernel kernel(built_for({{ImageKind::Cubin, "sm_86"}}));
  EXPECT_EQ(sycl::device(sycl::gpu_selector_v), gpu(1));
  EXPECT_EQ(sycl::device([](const sycl::device &) { return 1; }), gpu(1));
}

TEST_F(selection, ContextsCheckTheirDevices) {
  EXPECT_THAT(error_of(sycl::errc::invalid,
                       [] { sycl::context(std::vector{gpu(), cpu()}); }),
              HasSubstr("different platforms"));
  sycl::context second(gpu(1));
  EXPECT_THAT(
      error_of(sycl::errc::invalid, [&] { sycl::queue(second, gpu()); }),
      HasSubstr("does not hold the device 'Fake GPU 0'"));
  EXPECT_EQ(sycl::queue(second, sycl::gpu_selector_v).get_device(), gpu(1));
}

} // namespace
} // namespace test
