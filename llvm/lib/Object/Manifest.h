//===- Manifest.h - What an object says of its bitcode ----------*- C++ -*-===//

#ifndef SCYTHE_OBJECT_MANIFEST_H
#define SCYTHE_OBJECT_MANIFEST_H

#include "scythe/Object/DeviceCode.h"

namespace scythe {

struct Manifest {
  struct Target {
    std::string Name;
    std::string Definition;
    std::vector<std::string> BackendOptions;
  };

  /// Empty in version 1, which had one target and named it elsewhere.
  std::vector<Target> Targets;
  /// All but the target and the bitcode.
  DeviceCode Common;
};

/// \p Targets come from one device pass.
llvm::Expected<std::string> writeManifest(llvm::ArrayRef<DeviceCode> Targets);
/// Of any version.
llvm::Expected<Manifest> readManifest(llvm::StringRef Text);

} // namespace scythe

#endif
