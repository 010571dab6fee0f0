//===- LowerKernels.cpp - Give kernels their ABI --------------------------===//

#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Passes.h"

using namespace llvm;
using namespace scythe;

Error scythe::lowerKernels(Module &M, const Backend &Target) {
  for (Function *Kernel : kernelsOf(M))
    if (Error E = Target.lowerKernel(*Kernel))
      return E;
  return Error::success();
}
