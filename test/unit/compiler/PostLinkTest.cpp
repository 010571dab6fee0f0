#include "scythe/Link/Steps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace scythe;
using testing::ElementsAre;

static constexpr StringLiteral Kernels = R"(
  define internal void @doubles(ptr %p) {
    store double 1.0, ptr %p
    ret void
  }
  define spir_kernel void @a(ptr %p) { ret void }
  define spir_kernel void @b(ptr %p) {
    call void @doubles(ptr %p)
    ret void
  }
  define spir_kernel void @c(ptr %p) "scythe-sub-group-size"="8" { ret void }
  define spir_kernel void @d(ptr %p) {
    store half 1.0, ptr %p
    ret void
  }
)";

static std::vector<SplitModule> splitFor(StringRef Target, SplitMode Mode,
                                         StringRef Code = Kernels) {
  LLVMContext Context;
  SMDiagnostic Problem;
  return splitModule(*parseAssemblyString(Code, Problem, Context),
                     *findDeviceByName(Target), Mode);
}

/// For each part, the functions in its bitcode.
static std::vector<std::string> contents(ArrayRef<SplitModule> Parts) {
  std::vector<std::string> Result;
  for (const SplitModule &Part : Parts) {
    LLVMContext Context;
    std::unique_ptr<Module> M =
        cantFail(parseBitcodeFile(MemoryBufferRef(Part.Bitcode, ""), Context));
    std::string &Names = Result.emplace_back();
    for (const Function &F : *M)
      Names += (Names.empty() ? "" : " ") + F.getName().str();
  }
  return Result;
}

TEST(PostLink, PartsKernelsThatADriverMightRefuse) {
  std::vector<SplitModule> Parts = splitFor("spir64", SplitMode::Off);
  ASSERT_THAT(contents(Parts), ElementsAre("a", "doubles b", "c", "d"));
  EXPECT_EQ(Parts[0].Variants[0].RequiredAspects, 0U);
  EXPECT_EQ(Parts[1].Variants[0].RequiredAspects, aspectBit(Aspect::fp64));
}

TEST(PostLink, OmitsKernelsThatTheTargetCannotRun) {
  std::vector<SplitModule> Parts =
      splitFor("amd_gpu_gfx701", SplitMode::PerSource);
  ASSERT_THAT(contents(Parts), ElementsAre("doubles a b"));
  ASSERT_EQ(Parts[0].Variants.size(), 4U);
  EXPECT_EQ(Parts[0].Variants[2].OmittedBecause,
            "it requires a sub-group size of 8, and amd_gpu_gfx701 has 64");
  EXPECT_EQ(Parts[0].Variants[3].OmittedBecause,
            "it needs aspect::fp16, which amd_gpu_gfx701 lacks");
}

TEST(PostLink, GivesEachKernelAnImageOnRequest) {
  EXPECT_THAT(contents(splitFor("nvidia_gpu_sm_90", SplitMode::PerKernel)),
              ElementsAre("a", "doubles b", "", "d"));
}

/// Kernels k0, k1 and so on, which call one function of \p SharedStores stores.
static std::string manyKernels(unsigned Count, unsigned SharedStores) {
  std::string Code = "define internal void @shared(ptr %p) {\n";
  for (unsigned Store : seq(SharedStores))
    Code += "store i32 " + utostr(Store) + ", ptr %p\n";
  Code += "ret void }\n";
  for (unsigned Number : seq(Count))
    Code += "define spir_kernel void @k" + utostr(Number) +
            "(ptr %p) { call void @shared(ptr %p) ret void }\n";
  return Code;
}

static SmallVector<size_t> sizes(ArrayRef<SplitModule> Parts) {
  return map_to_vector(Parts,
                       [](const SplitModule &P) { return P.Variants.size(); });
}

TEST(PostLink, CutsALargeFileForTheHostAlone) {
  std::string Code = manyKernels(40, 1);
  EXPECT_THAT(sizes(splitFor("native_cpu", SplitMode::PerSource, Code)),
              ElementsAre(16, 16, 8));
  EXPECT_THAT(sizes(splitFor("native_cpu", SplitMode::Off, Code)),
              ElementsAre(40));
  EXPECT_THAT(sizes(splitFor("nvidia_gpu_sm_90", SplitMode::PerSource, Code)),
              ElementsAre(40));
}

TEST(PostLink, KeepsKernelsTogetherThatShareMostOfTheirCode) {
  EXPECT_THAT(
      sizes(splitFor("native_cpu", SplitMode::PerSource, manyKernels(40, 100))),
      ElementsAre(40));
}

TEST(PostLink, GivesEachOfManyPartsItsOwnCode) {
  std::vector<std::string> Parts =
      contents(splitFor("spir64", SplitMode::PerKernel, manyKernels(100, 1)));
  ASSERT_EQ(Parts.size(), 100U);
  for (auto [Number, Names] : enumerate(Parts))
    EXPECT_EQ(Names, "shared k" + utostr(Number));
}
