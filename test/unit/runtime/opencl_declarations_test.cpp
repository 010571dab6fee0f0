// Holds libsycl's declarations of OpenCL against the Khronos headers.

#include "abi_shape.hpp"
#include "backends/opencl/opencl_api.hpp"

#include <gtest/gtest.h>

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

namespace {

struct : sycl::detail::opencl::core_api, sycl::detail::opencl::usm_api {
} const api{};

TEST(OpenCLDeclarations, FunctionsHaveTheStandardsSignatures){
#define CHECK_ENTRY(member, symbol, type, parameters)                          \
  EXPECT_SAME_ABI(api.member, symbol)
    SCYTHE_OPENCL_API(CHECK_ENTRY) SCYTHE_OPENCL_USM_API(CHECK_ENTRY)}

TEST(OpenCLDeclarations, ConstantsHaveTheStandardsValues) {
  SCYTHE_OPENCL_ERRORS(EXPECT_SAME_VALUE)
  SCYTHE_OPENCL_CONSTANTS(EXPECT_SAME_VALUE)
}

} // namespace
