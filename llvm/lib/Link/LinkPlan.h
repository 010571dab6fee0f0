//===- LinkPlan.h - Which kernels go to which targets -----------*- C++ -*-===//

#ifndef SCYTHE_LINK_LINKPLAN_H
#define SCYTHE_LINK_LINKPLAN_H

#include "scythe/Link/LinkStage.h"

namespace scythe {

/// Source files that are linked and split together, for one target.
struct LinkUnit {
  std::vector<SourceKernels> Sources;
  SplitMode Split;
  BuildSettings Settings;
  bool IsArchSpecific = false;
};

/// Points into the inputs, and into itself.
struct LinkPlan {
  std::vector<ProgramKernel> Kernels;
  std::vector<LinkUnit> Units;
  /// By the name of the target.
  llvm::StringMap<ExportMap> Exports;
};

/// Fails if an input has kernels but lacks a target that \p Options names,
/// or if two inputs give one kernel different bodies.
llvm::Error planLink(llvm::ArrayRef<DeviceCode> Inputs,
                     const LinkOptions &Options, LinkPlan &Plan);

} // namespace scythe

#endif
