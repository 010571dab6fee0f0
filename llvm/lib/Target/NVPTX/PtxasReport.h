//===- PtxasReport.h - What ptxas --verbose prints --------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_NVPTX_PTXASREPORT_H
#define SCYTHE_TARGET_NVPTX_PTXASREPORT_H

#include "scythe/Format/ImageFormat.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace scythe {

struct PtxasReport {
  static PtxasReport parse(llvm::StringRef Printed);

  llvm::StringMap<format::ResourceUsage> Usage;
  /// The lines that it would have printed without --verbose.
  std::string Warnings;
};

} // namespace scythe

#endif
