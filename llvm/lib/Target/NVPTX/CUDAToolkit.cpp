//===- CUDAToolkit.cpp - Finding libdevice and ptxas ----------------------===//

#include "CUDAToolkit.h"

#include "../VendorTools.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace scythe;

static std::vector<std::string> candidateRoots(const ToolSettings &Tools) {
  if (!Tools.CUDAPath.empty())
    return {Tools.CUDAPath};
  if (StringRef Root = std::getenv("CUDA_PATH"); !Root.empty())
    return {Root.str()};

  std::vector<std::string> Roots;
  SmallString<128> Ptxas;
  if (ErrorOr<std::string> InPath = sys::findProgramByName("ptxas");
      InPath && !sys::fs::real_path(*InPath, Ptxas))
    Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Ptxas)));
  append_values(Roots, "/usr/local/cuda", "/usr/lib/cuda");
  return Roots;
}

CUDAToolkit CUDAToolkit::find(const ToolSettings &Tools) {
  std::vector<std::string> Roots = candidateRoots(Tools);
  return {findUnder(Roots, {"nvvm/libdevice/libdevice.10.bc"}),
          findUnder(Roots, {"bin/ptxas"})};
}
