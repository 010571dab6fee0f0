// Every descriptor has an answer or its error, and they agree with the aspects.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>

namespace info = sycl::info;
namespace of = sycl::info::device;
namespace intel = sycl::ext::intel::info::device;
using sycl::aspect;

template <class List, class T>
static bool contains(const List &list, const T &value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

static void check_arithmetic(const sycl::device &dev) {
  CHECK(dev.get_info<of::native_vector_width_char>() >=
        dev.get_info<of::native_vector_width_int>());
  CHECK(dev.get_info<of::preferred_vector_width_long_long>() >= 1);
  CHECK_EQ(dev.get_info<of::preferred_vector_width_half>() != 0,
           dev.has(aspect::fp16));
  CHECK_EQ(dev.get_info<of::native_vector_width_double>() != 0,
           dev.has(aspect::fp64));
  CHECK_EQ(dev.get_info<of::half_fp_config>().empty(), !dev.has(aspect::fp16));
  CHECK_EQ(contains(dev.get_info<of::double_fp_config>(), info::fp_config::fma),
           dev.has(aspect::fp64));
  CHECK(
      contains(dev.get_info<of::single_fp_config>(), info::fp_config::inf_nan));
}

static void check_memory(const sycl::device &dev) {
  CHECK(dev.get_info<of::global_mem_cache_type>() ==
        info::global_mem_cache_type::read_write);
  CHECK(dev.get_info<of::max_parameter_size>() >= 1024);
  CHECK(dev.get_info<of::max_constant_buffer_size>() >= 64 * 1024);
  CHECK(dev.get_info<of::printf_buffer_size>() >= 1024 * 1024);
  CHECK(!dev.is_cpu() || dev.get_info<of::host_unified_memory>());
  CHECK(contains(dev.get_info<of::atomic_fence_order_capabilities>(),
                 sycl::memory_order::acq_rel));
  auto scopes = dev.get_info<of::atomic_memory_scope_capabilities>();
  CHECK(scopes.at(0) == sycl::memory_scope::sub_group);
  CHECK(sycl::context(dev)
            .get_info<info::context::atomic_memory_scope_capabilities>() ==
        scopes);
}

static void check_absent_features(const sycl::device &dev) {
  CHECK(!dev.get_info<of::image_support>());
  CHECK_EQ(dev.get_info<of::image2d_max_width>(), 0);
  CHECK(dev.get_info<of::built_in_kernel_ids>().empty());
  CHECK(dev.get_info<of::built_in_kernels>().empty());
  CHECK(dev.get_info<of::partition_properties>().empty());
  CHECK(dev.get_info<of::partition_type_property>() ==
        info::partition_property::no_partition);
  test::check_throws(sycl::errc::invalid, "not a sub-device",
                     [&] { dev.get_info<of::parent_device>(); });
  test::check_throws(sycl::errc::feature_not_supported, "partitioned", [&] {
    dev.create_sub_devices<info::partition_property::partition_equally>(1);
  });
}

static void check_opencl_only(const sycl::device &dev) {
  CHECK(!dev.has_extension("cl_khr") && !dev.get_platform().has_extension(""));
  for (const auto &name :
       dev.get_platform().get_info<info::platform::extensions>())
    CHECK(dev.has_extension(name));
  if (dev.get_backend() != sycl::backend::opencl)
    return test::check_throws(sycl::errc::invalid, "not an OpenCL device",
                              [&] { dev.get_info<of::profile>(); });
  CHECK(dev.get_info<of::profile>() == "FULL_PROFILE");
  CHECK(contains(dev.get_info<of::extensions>(),
                 "cl_intel_unified_shared_memory"));
  CHECK(dev.get_info<of::execution_capabilities>().at(0) ==
        info::execution_capability::exec_kernel);
}

template <class Param, class Test>
static void check_optional(const sycl::device &dev, aspect needed, Test holds) {
  if (dev.has(needed))
    CHECK(holds(dev.get_info<Param>()));
  else
    test::check_throws(sycl::errc::feature_not_supported, "aspect::ext_intel_",
                       [&] { dev.get_info<Param>(); });
}

static void check_board(const sycl::device &dev) {
  auto positive = [](auto value) { return value > 0; };
  CHECK(dev.get_backend() != sycl::backend::ext_oneapi_cuda ||
        dev.has(aspect::ext_intel_free_memory));
  check_optional<intel::free_memory>(
      dev, aspect::ext_intel_free_memory, [&](auto bytes) {
        return bytes > 0 && bytes <= dev.get_info<of::global_mem_size>();
      });
  check_optional<intel::uuid>(dev, aspect::ext_intel_device_info_uuid,
                              [](auto id) { return id != decltype(id){}; });
  check_optional<intel::pci_address>(
      dev, aspect::ext_intel_pci_address, [](const auto &text) {
        return std::count(text.begin(), text.end(), ':') == 2;
      });
  check_optional<intel::device_id>(dev, aspect::ext_intel_device_id, positive);
  check_optional<intel::gpu_eu_count>(dev, aspect::ext_intel_gpu_eu_count,
                                      positive);
  check_optional<intel::max_mem_bandwidth>(
      dev, aspect::ext_intel_max_mem_bandwidth, positive);
}

namespace {
struct any_device : sycl::device_selector {
  int operator()(const sycl::device &) const override { return 1; }
};
} // namespace

int main() {
  sycl::device dev = sycl::default_selector().select_device();
  CHECK(sycl::queue(any_device()).get_device() == any_device().select_device());
  CHECK(!dev.get_info<of::backend_version>().empty());
  CHECK(dev.get_info<of::profiling_timer_resolution>() >= 1);
  CHECK(dev.get_info<of::is_compiler_available>());
  check_arithmetic(dev);
  check_memory(dev);
  check_absent_features(dev);
  check_opencl_only(dev);
  check_board(dev);
}
