#include "scythe/Target/DeviceTable.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace scythe;

// The code generator only warns about a processor that it does not know.
TEST(DeviceTable, LLVMKnowsEveryArch) {
  initializeTargets();
  for (const Device &Dev : DeviceTable) {
    if (Dev.Arch.empty())
      continue;
    std::unique_ptr<TargetMachine> Machine = cantFail(
        createTargetMachine(Triple(StringRef(Dev.family().Triple)), "", "", 0));
    EXPECT_TRUE(Machine->getMCSubtargetInfo()->isCPUStringValid(Dev.Arch))
        << Dev.Name;
  }
}

TEST(DeviceTable, AMDRecordsAgreeWithLLVM) {
  for (const Device &Dev : DeviceTable) {
    if (Dev.TargetFamily != FamilyID::AMDGCN)
      continue;
    bool HasWave32 =
        AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(Dev.Arch)) &
        AMDGPU::FEATURE_WAVE32;
    EXPECT_EQ(Dev.SubGroupSizes, HasWave32 ? 32U : 64U) << Dev.Name;
    AMDGPU::IsaVersion ISA = AMDGPU::getIsaVersion(Dev.Arch);
    EXPECT_EQ(Dev.Version, ISA.Major * 1000 + ISA.Minor * 100 + ISA.Stepping)
        << Dev.Name;
  }
}

TEST(DeviceTable, FindsRecords) {
  EXPECT_EQ(findDeviceByArch("gfx90a:xnack+"),
            findDeviceByName("amd_gpu_gfx90a"));
  EXPECT_EQ(findDeviceByArch("sm_90a")->Name, "nvidia_gpu_sm_90a");
  EXPECT_EQ(findDeviceByArch(""), nullptr);
  EXPECT_EQ(findDeviceByName("sm_90"), nullptr);
}
