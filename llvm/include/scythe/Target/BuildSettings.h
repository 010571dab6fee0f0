//===- BuildSettings.h - What the user chose for an image -------*- C++ -*-===//

#ifndef SCYTHE_TARGET_BUILDSETTINGS_H
#define SCYTHE_TARGET_BUILDSETTINGS_H

#include "scythe/Target/DeviceTable.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace scythe {

/// Where the vendors' files are, and how tools are run.
struct ToolSettings {
  /// --cuda-path, --rocm-path and --rocm-device-lib-path. Empty means that the
  /// usual places are searched.
  std::string CUDAPath;
  std::string ROCmPath;
  std::string ROCmDeviceLibPath;
  /// -nogpulib.
  bool NoDeviceLibraries = false;
  /// Print each command.
  bool Verbose = false;
  /// If set, it gets a copy of what the tools tell the user.
  std::string *Messages = nullptr;
};

struct BuildSettings {
  const Device *Dev = nullptr;
  /// 0 to 3.
  unsigned OptLevel = 2;
  /// -mcode-object-version. 0 for the target's default.
  unsigned CodeObjectVersion = 0;
  /// -mwavefrontsize64 or its opposite. It can only agree with the table.
  std::optional<bool> WantsWave64;
  /// From -Xsycl-target-backend: for the assembler, or for the driver that
  /// compiles the image when it is loaded.
  std::vector<std::string> BackendOptions;
  /// Code for the host stays bitcode, to be joined with other code.
  bool KeepsHostBitcode = false;
  /// If not empty, intermediate files are kept under this name plus a suffix.
  std::string SaveTempsStem;
  ToolSettings Tools;
};

/// Fails for what is a mistake whatever the kernels are, such as a path that
/// does not hold the toolkit.
llvm::Error checkSettings(const BuildSettings &Settings);

/// Every program and library that an image may be built with. One that cannot
/// be found is an empty string.
std::vector<std::string> findVendorFiles(const BuildSettings &Settings);

} // namespace scythe

#endif
