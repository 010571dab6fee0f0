//===- LinkStage.h - From bitcode to images ---------------------*- C++ -*-===//

#ifndef SCYTHE_LINK_LINKSTAGE_H
#define SCYTHE_LINK_LINKSTAGE_H

#include "scythe/Link/Steps.h"
#include "scythe/Support/Warnings.h"
#include "llvm/TargetParser/Triple.h"

namespace scythe {

struct TargetRequest {
  const Device *Dev = nullptr;
  std::vector<std::string> BackendOptions;
  /// For its device pass.
  std::vector<std::string> FrontendOptions = {};
};

struct LinkOptions {
  /// Their options replace those that objects were compiled with.
  std::vector<TargetRequest> Targets;
  /// Otherwise, each object's own targets are linked.
  bool TargetsAreExact = false;
  /// If not set, each object's own.
  std::optional<SplitMode> Split;
  /// If 0, each object's own.
  unsigned CodeObjectVersion = 0;
  /// Zstandard's. If not set, images are not compressed.
  std::optional<int> CompressionLevel;
  WarningOptions Warnings;

  llvm::Triple HostTriple;
  bool KeepsHostBitcode = false;
  ToolSettings Tools;
  std::string SaveTempsStem;
  /// 0 for one on each core.
  unsigned Threads = 0;
  /// Where a long link shows its progress, if anywhere.
  std::string Terminal;
};

struct LinkedCode {
  std::vector<ProgramKernel> Kernels;
  std::vector<Image> Images;
};

/// Leaves out the kernels that an input holds finished. The result is the same
/// for any number of threads.
llvm::Expected<LinkedCode> linkDeviceCode(llvm::ArrayRef<DeviceCode> Inputs,
                                          const LinkOptions &Options);

} // namespace scythe

#endif
