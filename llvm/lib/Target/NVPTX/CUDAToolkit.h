//===- CUDAToolkit.h - Finding libdevice and ptxas --------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_NVPTX_CUDATOOLKIT_H
#define SCYTHE_TARGET_NVPTX_CUDATOOLKIT_H

#include "scythe/Target/BuildSettings.h"

namespace scythe {

/// A path is empty if its file was not found.
struct CUDAToolkit {
  std::string Libdevice;
  std::string Ptxas;

  static CUDAToolkit find(const ToolSettings &Tools);
};

} // namespace scythe

#endif
