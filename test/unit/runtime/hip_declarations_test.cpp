// Holds libsycl's declarations of HIP against hip_runtime_api.h.

#include "abi_shape.hpp"
#include "backends/hip/hip_api.hpp"

#include <gtest/gtest.h>

#define __HIP_PLATFORM_AMD__
// Leaves out the templates that overload hipMalloc and others.
#define __HIP_DISABLE_CPP_FUNCTIONS__
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

// Some releases deprecate hipHostMalloc, whose successors older ones lack.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace {

namespace hip = sycl::detail::hip;

const hip::hip_api api;

TEST(HipDeclarations, FunctionsHaveTheLibrarysSignatures) {
#define CHECK_ENTRY(member, symbol, parameters)                                \
  EXPECT_SAME_ABI(api.member, symbol)
#define CHECK_COMMON_ENTRY(member, cuda, symbol, parameters)                   \
  EXPECT_SAME_ABI(api.member, symbol)
  SCYTHE_MODULE_API(CHECK_COMMON_ENTRY)
#if HIP_VERSION >= 50200000
  SCYTHE_OPTIONAL_MODULE_API(CHECK_COMMON_ENTRY)
#endif
  SCYTHE_HIP_API(CHECK_ENTRY)
  SCYTHE_OPTIONAL_HIP_API(CHECK_ENTRY)
  SCYTHE_HIP_TEXT_API(CHECK_ENTRY)
  EXPECT_SAME_ABI(api.get_properties, hipGetDeviceProperties);
}

// A name that the header maps to another is an older version of the function.
TEST(HipDeclarations, SymbolsAreTheCurrentVersions) {
#define QUOTED(symbol) #symbol
#define EXPANDED_NAME(symbol) QUOTED(symbol)
#define CHECK_VERSION(member, symbol, parameters)                              \
  EXPECT_STREQ(#symbol, QUOTED(symbol));
#define CHECK_COMMON_VERSION(member, cuda, symbol, parameters)                 \
  EXPECT_STREQ(#symbol, QUOTED(symbol));
  SCYTHE_MODULE_API(CHECK_COMMON_VERSION)
  SCYTHE_OPTIONAL_MODULE_API(CHECK_COMMON_VERSION)
  SCYTHE_HIP_API(CHECK_VERSION)
  SCYTHE_OPTIONAL_HIP_API(CHECK_VERSION)
  SCYTHE_HIP_TEXT_API(CHECK_VERSION)
  EXPECT_STREQ(hip::properties_layout_of(HIP_VERSION_MAJOR).symbol,
               EXPANDED_NAME(hipGetDeviceProperties));
}

TEST(HipDeclarations, PropertiesHaveThisVersionsLayout) {
  hip::properties_layout layout = hip::properties_layout_of(HIP_VERSION_MAJOR);
  EXPECT_EQ(layout.size, sizeof(hipDeviceProp_t));
  EXPECT_EQ(layout.target_id_offset, offsetof(hipDeviceProp_t, gcnArchName));
  EXPECT_EQ(hip::target_id_size, sizeof(hipDeviceProp_t::gcnArchName));
}

TEST(HipDeclarations, ConstantsHaveTheLibrarysValues) {
#define CHECK_CONSTANT(constant, cuda, name, value)                            \
  EXPECT_SAME_VALUE(constant, name, value)
#define CHECK_ATTRIBUTE(member, cuda, cuda_value, name, value)                 \
  EXPECT_SAME_VALUE(member, name, value)
  SCYTHE_MODULE_CONSTANTS(CHECK_CONSTANT)
  SCYTHE_DEVICE_ATTRIBUTES(CHECK_ATTRIBUTE)
  SCYTHE_HIP_CONSTANTS(EXPECT_SAME_VALUE)
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(hipStreamPerThread),
            sycl::detail::gpu::per_thread_stream);
}

} // namespace
