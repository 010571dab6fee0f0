//===- LinkStage.h - From bitcode to images ---------------------*- C++ -*-===//

#ifndef SCYTHE_LINK_LINKSTAGE_H
#define SCYTHE_LINK_LINKSTAGE_H

#include "scythe/Object/DeviceCode.h"
#include "scythe/Target/BuildSettings.h"
#include "llvm/TargetParser/Triple.h"

namespace scythe {

struct TargetRequest {
  const Device *Dev = nullptr;
  std::vector<std::string> BackendOptions;
};

struct LinkOptions {
  /// Their options replace those that objects were compiled with.
  std::vector<TargetRequest> Targets;
  /// Otherwise, each object's own targets are linked.
  bool TargetsAreExact = false;
  /// If not set, each object's own.
  std::optional<SplitMode> Split;

  llvm::Triple HostTriple;
  ToolSettings Tools;
  std::string SaveTempsStem;
  /// 0 for one on each core.
  unsigned Threads = 0;
};

/// Both go to the host linker.
struct LinkResult {
  /// An object with the bundle, the descriptors and their registration.
  std::string Wrapper;
  /// An archive of the CPU's images.
  std::string CPUImages;
};

/// The result is the same for any number of threads.
llvm::Expected<LinkResult> linkDeviceCode(llvm::ArrayRef<DeviceCode> Inputs,
                                          const LinkOptions &Options);

} // namespace scythe

#endif
