// Holds libsycl's declarations of the CUDA driver against cuda.h.

#include "abi_shape.hpp"
#include "backends/cuda/cuda_api.hpp"

#include <gtest/gtest.h>

#include <cuda.h>
#include <cudaTypedefs.h>

// cuda.h maps these names to newer symbols, which older drivers lack. Drivers
// keep the first ones, whose types cudaTypedefs.h still has.
// NOLINTBEGIN(readability-identifier-naming)
#ifdef cuMemPrefetchAsync
#undef cuMemPrefetchAsync
std::remove_pointer_t<PFN_cuMemPrefetchAsync_v8000> cuMemPrefetchAsync;
#endif
#ifdef cuEventElapsedTime
#undef cuEventElapsedTime
std::remove_pointer_t<PFN_cuEventElapsedTime_v2000> cuEventElapsedTime;
#endif
// NOLINTEND(readability-identifier-naming)

namespace {

const sycl::detail::cuda::cuda_api api;

TEST(CudaDeclarations, FunctionsHaveTheDriversSignatures){
#define CHECK_ENTRY(member, symbol, ...) EXPECT_SAME_ABI(api.member, symbol)
    SCYTHE_MODULE_API(CHECK_ENTRY) SCYTHE_OPTIONAL_MODULE_API(CHECK_ENTRY)
        SCYTHE_CUDA_API(CHECK_ENTRY) SCYTHE_OPTIONAL_CUDA_API(CHECK_ENTRY)}

// A name that cuda.h maps to another is an older version of the function.
TEST(CudaDeclarations, SymbolsAreTheCurrentVersions) {
#define EXPANDED_NAME(symbol) #symbol
#define CHECK_VERSION(member, symbol, ...)                                     \
  EXPECT_STREQ(#symbol, EXPANDED_NAME(symbol));
  SCYTHE_MODULE_API(CHECK_VERSION)
  SCYTHE_CUDA_API(CHECK_VERSION)
}

TEST(CudaDeclarations, StructsHaveTheDriversLayout) {
  using sycl::detail::cuda::launch_attribute;
  using sycl::detail::cuda::launch_config;
  EXPECT_EQ(sizeof(launch_attribute), sizeof(CUlaunchAttribute));
  EXPECT_EQ(offsetof(launch_attribute, value),
            offsetof(CUlaunchAttribute,
                     value.programmaticStreamSerializationAllowed));
  EXPECT_EQ(sizeof(launch_config), sizeof(CUlaunchConfig));
#define CHECK_MEMBER(ours, theirs)                                             \
  EXPECT_EQ(offsetof(launch_config, ours), offsetof(CUlaunchConfig, theirs))
  CHECK_MEMBER(groups, gridDimX);
  CHECK_MEMBER(shape, blockDimX);
  CHECK_MEMBER(local_bytes, sharedMemBytes);
  CHECK_MEMBER(stream, hStream);
  CHECK_MEMBER(attributes, attrs);
  CHECK_MEMBER(attribute_count, numAttrs);
}

TEST(CudaDeclarations, ConstantsHaveTheDriversValues) {
#define CHECK_CONSTANT(constant, cuda, hip, value)                             \
  EXPECT_SAME_VALUE(constant, cuda, value)
#define CHECK_ATTRIBUTE(member, cuda, value, ...)                              \
  EXPECT_SAME_VALUE(member, cuda, value)
  SCYTHE_MODULE_CONSTANTS(CHECK_CONSTANT)
  SCYTHE_DEVICE_ATTRIBUTES(CHECK_ATTRIBUTE)
  SCYTHE_CUDA_CONSTANTS(EXPECT_SAME_VALUE)
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(CU_STREAM_PER_THREAD),
            sycl::detail::gpu::per_thread_stream);
}

} // namespace
