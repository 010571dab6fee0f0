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
};

/// Points into itself.
struct LinkPlan {
  /// Spare ones come last, and lack the kernels that are not needed.
  std::vector<DeviceCode> Inputs;
  std::vector<ProgramKernel> Kernels;
  std::vector<LinkUnit> Units;
  ExportMap Exports;
};

/// Fails if an input has kernels but lacks one of the link's targets, or if two
/// inputs give one kernel different bodies.
llvm::Error planLink(llvm::ArrayRef<DeviceCode> Inputs,
                     const LinkOptions &Options, LinkPlan &Plan);

} // namespace scythe

#endif
