// Linked programs hold these layouts and values, so libsycl.so.1 keeps them. To
// pass more, add a type and an entry point beside the old ones.

#include "scythe/Format/KernelABI.h"

#include <sycl/sycl.hpp>

#include <gtest/gtest.h>

#include <cstddef>

namespace {

using namespace sycl::detail;

static_assert(largest_work_group == scythe::format::MaxWorkGroupSize);
static_assert(largest_alignment == scythe::format::BlockAlignment);

TEST(abi, HandlesKeepTheirSizes) {
  EXPECT_EQ(sizeof(sycl::platform), 8U);
  EXPECT_EQ(sizeof(sycl::device), 8U);
  EXPECT_EQ(sizeof(sycl::handler), 8U);
  EXPECT_EQ(sizeof(sycl::kernel_id), 8U);
  EXPECT_EQ(sizeof(sycl::kernel), 16U);
  EXPECT_EQ(sizeof(bundle_base), 16U);
  EXPECT_EQ(sizeof(sycl::event), 16U);
  EXPECT_EQ(sizeof(sycl::context), 24U);
  EXPECT_EQ(sizeof(sycl::queue), 24U);
  EXPECT_EQ(sizeof(buffer_base), 24U);
  EXPECT_EQ(sizeof(sycl::exception), 24U);
  EXPECT_EQ(sizeof(sycl::exception_list), 24U);
}

TEST(abi, ParametersKeepTheirLayouts) {
  EXPECT_EQ(sizeof(kernel_launch), 120U);
  EXPECT_EQ(offsetof(kernel_launch, local_size), 48U);
  EXPECT_EQ(offsetof(kernel_launch, local_bytes), 96U);
  EXPECT_EQ(sizeof(access_request), 80U);
  EXPECT_EQ(offsetof(access_request, access_range), 32U);
  EXPECT_EQ(sizeof(accessor_reference), 16U);
  EXPECT_EQ(sizeof(memory_region), 48U);
  EXPECT_EQ(sizeof(host_data), 32U);
  EXPECT_EQ(sizeof(event_span), 16U);
  EXPECT_EQ(sizeof(list_sink<sycl::device>), 16U);
}

TEST(abi, ClassesThatObjectsShareKeepTheirSizes) {
  constexpr sycl::property_list in_order{sycl::property::queue::in_order()};
  EXPECT_EQ(sizeof in_order, 8U);
  EXPECT_EQ(sizeof(sycl::buffer<int>), 40U);
  EXPECT_EQ(sizeof(sycl::accessor<int>), 40U);
  EXPECT_EQ(sizeof(sycl::host_accessor<int>), 56U);
  EXPECT_EQ(sizeof(sycl::local_accessor<int>), 16U);
}

TEST(abi, EnumerationsGrowAtTheEndOnly) {
  EXPECT_EQ(static_cast<int>(info_id::partition_max_sub_devices), 24);
  EXPECT_EQ(static_cast<int>(info_id::compile_sub_group_size), 35);
  EXPECT_EQ(static_cast<long>(architecture::nvidia_gpu_sm_90), 0x200000168);
  EXPECT_EQ(static_cast<long>(architecture::amd_gpu_gfx90a), 0x300004664);
  EXPECT_EQ(static_cast<int>(sycl::aspect::usm_system_allocations), 18);
  EXPECT_EQ(static_cast<int>(sycl::backend::ext_oneapi_native_cpu), 4);
  EXPECT_EQ(static_cast<int>(sycl::errc::backend_mismatch), 14);
  EXPECT_EQ(static_cast<int>(sycl::info::device_type::all), 6);
  EXPECT_EQ(static_cast<int>(sycl::usm::alloc::unknown), 3);
}

} // namespace
