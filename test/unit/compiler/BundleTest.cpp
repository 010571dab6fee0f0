#include "scythe/Link/Steps.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace scythe;
using namespace scythe::format;

template <typename T>
static ArrayRef<T> view(const Bundle &B, Span<T> Where) {
  EXPECT_LT(Where.Offset + Where.Count * sizeof(T), B.Bytes.size());
  return {reinterpret_cast<const T *>(B.Bytes.data() + Where.Offset),
          Where.Count};
}

/// Relies on the null byte that follows.
static std::string text(const Bundle &B, String Where) {
  return view(B, Where).data();
}

TEST(Bundle, ListsEachKernelsVariants) {
  ProgramKernel Kernel;
  Kernel.EntrySymbol = "entry";
  Kernel.Description.Descriptor = DescriptorPrefix.str() + "name_hash";
  Kernel.Description.Properties = {"saxpy", "", "", KernelKind::Range,
                                   2,       24, 8};

  Variant OnCPU;
  OnCPU.EntrySymbol = "entry";
  Variant OnGPU = OnCPU;
  OnCPU.ScratchSize = 4096;
  OnCPU.Constants = {7, 3, 7};
  OnGPU.OmittedBecause = "why";
  OnGPU.Constants = {5};
  Bundle B = bundleImages(
      Kernel, {{findDeviceByArch("sm_90"), ImageKind::PTX, "ptx", "", {OnGPU}},
               {findDeviceByName("native_cpu"),
                ImageKind::NativeCPU,
                "object",
                "",
                {OnCPU}}});

  const BundleHeader &Header = view(B, Span<BundleHeader>{0, 1})[0];
  EXPECT_EQ(StringRef(Header.Magic, sizeof(Header.Magic)), "SCYTHEIM");
  EXPECT_EQ(Header.Size, B.Bytes.size());

  ArrayRef<ImageRecord> Images = view(B, Header.Images);
  ASSERT_EQ(Images.size(), 2U);
  EXPECT_EQ(text(B, Images[0].Arch), "sm_90");
  EXPECT_THAT(view(B, Images[0].Bytes), testing::ElementsAre('p', 't', 'x'));
  EXPECT_EQ(Images[0].Bytes.Offset % BundleAlignment, 0U);
  EXPECT_EQ(Images[1].Bytes.Count, 0U);

  const KernelRecord &Record = view(B, Header.Kernels)[0];
  EXPECT_EQ(text(B, Record.DisplayName), "saxpy");
  EXPECT_EQ(text(B, Record.Identity), "name_hash");
  EXPECT_THAT(view(B, Record.Constants), testing::ElementsAre(3, 5, 7));
  ArrayRef<VariantRecord> Variants = view(B, Record.Variants);
  ASSERT_EQ(Variants.size(), 2U);
  EXPECT_EQ(Variants[0].Flags, Omitted);
  EXPECT_EQ(text(B, Variants[0].OmittedBecause), "why");
  EXPECT_EQ(Variants[1].Image, 1U);
  EXPECT_EQ(Variants[1].ScratchSize, 4096U);
  EXPECT_THAT(B.CPUEntries, testing::ElementsAre("entry"));
}
