#include "scythe/Target/CodeGen.h"
#include "scythe/Target/DeviceCatalog.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

#include <gtest/gtest.h>

#include <set>

using namespace llvm;
using namespace scythe;

static std::unique_ptr<TargetMachine> machineFor(StringRef Name,
                                                 StringRef Processor = "") {
  initializeTargets();
  return cantFail(createTargetMachine(Triple(Name), Processor, "", 0));
}

// The code generator only warns about a processor that it does not know.
TEST(DeviceTable, LLVMKnowsEveryProcessor) {
  for (const Device &Dev : DeviceTable) {
    if (Dev.Processor.empty())
      continue;
    EXPECT_TRUE(machineFor(Dev.family().Triple)
                    ->getMCSubtargetInfo()
                    ->isCPUStringValid(Dev.Processor))
        << Dev.Name;
  }
}

TEST(DeviceTable, HoldsEveryAMDProcessorFromGFX7) {
  SmallVector<StringRef> Names;
  AMDGPU::fillValidArchListAMDGCN(Names);
  ASSERT_FALSE(Names.empty());
  for (StringRef Name : Names) {
    StringRef Arch = AMDGPU::getArchNameAMDGCN(AMDGPU::parseArchAMDGCN(Name));
    EXPECT_EQ(findDeviceByArch(Arch) != nullptr,
              AMDGPU::getIsaVersion(Arch).Major >= 7)
        << Arch.str();
  }
}

TEST(DeviceTable, HoldsEveryNVIDIAProcessorFromSM50) {
  std::unique_ptr<TargetMachine> Machine = machineFor("nvptx64-nvidia-cuda");
  auto Processors =
      Machine->getMCSubtargetInfo()->getAllProcessorDescriptions();
  ASSERT_FALSE(Processors.empty());
  for (const SubtargetSubTypeKV &Processor : Processors) {
    unsigned Version = 0;
    StringRef(Processor.Key)
        .drop_front(strlen("sm_"))
        .consumeInteger(10, Version);
    const Device *Dev = findDeviceByArch(Processor.Key);
    EXPECT_EQ(Dev ? Dev->Version : 0, Version >= 50 ? Version : 0)
        << Processor.Key;
  }
}

TEST(DeviceTable, AMDRecordsAgreeWithLLVM) {
  for (const Device &Dev : DeviceTable) {
    if (Dev.TargetFamily != FamilyID::AMDGCN)
      continue;
    SCOPED_TRACE(Dev.Name);
    unsigned Has =
        AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(Dev.Processor));
    AMDGPU::IsaVersion ISA = AMDGPU::getIsaVersion(Dev.Processor);
    EXPECT_EQ(Dev.SubGroupSizes, (Has & AMDGPU::FEATURE_WAVE32) ? 32U : 64U);
    EXPECT_EQ(Dev.SubGroupSizes, ISA.Major >= 10 ? 32U : 64U);
    EXPECT_EQ(Dev.Version / 100, (ISA.Major * 10) + ISA.Minor);

    SmallVector<StringRef> Features;
    if (Has & AMDGPU::FEATURE_SRAMECC)
      Features.push_back("sramecc");
    if (Has & AMDGPU::FEATURE_XNACK)
      Features.push_back("xnack");
    EXPECT_EQ(Dev.OptionalFeatures, join(Features, " "));

    std::unique_ptr<TargetMachine> Machine =
        machineFor(Dev.family().Triple, Dev.Processor);
    const MCSubtargetInfo &Info = *Machine->getMCSubtargetInfo();
    EXPECT_TRUE(
        Info.checkFeatures("+addressablelocalmemorysize" +
                           utostr(uint64_t(Dev.LocalMemoryKiB) * 1024)));
    EXPECT_EQ(Info.checkFeatures("+16-bit-insts"),
              (Dev.Aspects & aspectBit(Aspect::fp16)) != 0);
    EXPECT_EQ(Info.checkFeatures("+requires-cov6"),
              Dev.MinCodeObjectVersion == 6);
    for (StringRef Covered : wordsOf(Dev.Covers))
      EXPECT_EQ(findDeviceByArch(Covered)->SubGroupSizes, Dev.SubGroupSizes);
  }
}

TEST(DeviceTable, EverySpellingFindsItsOwnRecord) {
  DeviceCatalog Catalog;
  std::set<uint64_t> Architectures;
  for (const Device &Dev : DeviceTable) {
    SCOPED_TRACE(Dev.Name);
    for (StringRef List : {Dev.Name, Dev.Aliases})
      for (StringRef Name : wordsOf(List))
        EXPECT_EQ(Catalog.findByName(Name), &Dev);
    for (StringRef List : {Dev.Arch, Dev.ArchAliases})
      for (StringRef Arch : wordsOf(List))
        EXPECT_EQ(Catalog.findByArch(Arch), &Dev);
    EXPECT_TRUE(Architectures.insert(Dev.Architecture).second);
  }
}

TEST(DeviceTable, FindsRecords) {
  EXPECT_EQ(findDeviceByArch("gfx90a:xnack+"),
            findDeviceByName("amd_gpu_gfx90a"));
  EXPECT_EQ(findDeviceByArch("sm_90a")->Name, "nvidia_gpu_sm_90a");
  EXPECT_EQ(findDeviceByArch(""), nullptr);
  EXPECT_EQ(findDeviceByName("sm_90"), nullptr);
}
