//===- Samples.h - What the writers of the stored formats take --*- C++ -*-===//
//
// Every field is set, each to a value of its own. FormatsTest.cpp pins what is
// written for them, and the fuzzers start from that.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TEST_SAMPLES_H
#define SCYTHE_TEST_SAMPLES_H

#include "scythe/Link/LinkStage.h"

namespace scythe::samples {

inline constexpr llvm::StringLiteral DeviceFile = R"(intel_gpu_pvc:
  sub-group-sizes: [16]
intel_gpu_next:
  aspects: [fp16, fp64, ext_intel_esimd]
  may_support_other_aspects: true
  aot-toolchain: ocloc
  aot-toolchain-options: -device next
---
small: # A comment.
  based-on: amd_gpu_gfx90a
  aspects:
    - atomic64
  max-work-group-size: 256
)";

/// A lambda and a free function.
inline std::vector<KernelDescription> kernels() {
  KernelDescription Lambda;
  Lambda.Symbol = "_ZTS4NameI5saxpyE";
  Lambda.Descriptor = DescriptorPrefix.str() + "saxpy_1234";
  Lambda.Name = "_ZTS5saxpy";
  Lambda.Body = "5678";
  Lambda.IsShared = true;
  Lambda.Properties = {"saxpy", "a.cpp:7", "", KernelKind::Range, 2, 24, 8};

  KernelDescription Free;
  Free.Symbol = "_ZTS4NameI5scaleE";
  Free.Descriptor = DescriptorPrefix.str() + "scale";
  Free.Name = "__sycl_kernel_scale";
  Free.Body = "9abc";
  Free.HasNoLocalAccessor = true;
  Free.Parameters = {{0, 8}, {12, 4}};
  Free.Properties = {"scale", "a.cpp:9", "", KernelKind::NDRange, 3, 16, 4};
  return {Lambda, Free};
}

/// Two targets that share \p Bitcode. \p Catalog gains DeviceFile's records.
inline std::vector<DeviceCode>
deviceCode(DeviceCatalog &Catalog, std::shared_ptr<const std::string> Bitcode) {
  llvm::cantFail(Catalog.readConfig(DeviceFile, ""));
  DeviceCode First;
  First.Dev = llvm::cantFail(Catalog.restore("amd_gpu_gfx90a:xnack+", ""));
  First.Source = "a.cpp";
  First.OptLevel = 3;
  First.Split = SplitMode::PerKernel;
  First.BackendOptions = {"-mllvm", "-option"};
  First.CodeObjectVersion = 6;
  First.Silencers = {"-Wno-sycl-target"};
  First.Kernels = kernels();
  First.Exports = {"_Z6helperv"};
  First.Aliases = {{"_ZL7counter", "__scythe_global_1"}};
  First.IsArchSpecific = true;
  First.Bitcode = std::move(Bitcode);

  DeviceCode Second = First;
  Second.Dev = Catalog.findByName("small");
  Second.BackendOptions = {};
  return {First, Second};
}

inline LinkedCode linkedCode() {
  Variant OnGPU;
  OnGPU.EntrySymbol = "saxpy_entry";
  OnGPU.Properties.RequiredSubGroupSize = 32;
  OnGPU.Properties.RequiredGroupSize = {2, 3, 4};
  OnGPU.Properties.GroupSizeHint = {5, 6, 7};
  OnGPU.RequiredAspects = aspectBit(Aspect::fp16) | aspectBit(Aspect::fp64);
  OnGPU.AspectOrigins = {"a.cpp:11", "a.cpp:12"};
  OnGPU.Constants = {0x77, 0x33};
  OnGPU.SubGroupSize = 32;
  OnGPU.Usage = {8, 9, 10, 11, 12};
  OnGPU.Implicit = {{{"first", HostVariable::Visible, 13, 4, "abc"},
                     {"second", HostVariable::Hidden, 14, 2, std::nullopt}},
                    {"a.cpp:13: Assertion failed"}};
  OnGPU.PrefersLargeGroups = true;
  OnGPU.Tuned = Tuning{15, 16, {{17, 18}}};
  OnGPU.TunedUsage = {19, 20, 21, 22, 23};

  Variant OnCPU;
  OnCPU.EntrySymbol = "scale_entry";
  OnCPU.Properties.IDsFitInInt = true;
  OnCPU.ScratchSize = 4096;
  Variant AlsoOnCPU;
  AlsoOnCPU.EntrySymbol = "saxpy_entry";
  AlsoOnCPU.AwaitsEarlierKernels = true;
  AlsoOnCPU.ObjectByPointer = true;
  Variant LeftOut;
  LeftOut.EntrySymbol = "scale_entry";
  LeftOut.OmittedBecause = "it needs more";

  std::vector<KernelDescription> Kernels = kernels();
  return {{{Kernels[0], "saxpy_entry"}, {Kernels[1], "scale_entry"}},
          {{findDeviceByArch("sm_90"),
            format::ImageKind::PTX,
            std::string(100, 'p'),
            "-O3",
            {OnGPU, LeftOut},
            format::ArchSpecific},
           {findDeviceByName("native_cpu"),
            format::ImageKind::NativeCPU,
            "object",
            "",
            {OnCPU, AlsoOnCPU}}}};
}

} // namespace scythe::samples

#endif
