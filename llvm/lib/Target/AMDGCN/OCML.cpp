//===- OCML.cpp - ROCm's maths library ------------------------------------===//

#include "OCML.h"

#include "../VendorTools.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

std::string scythe::findOCML(const ToolSettings &Tools) {
  if (!Tools.ROCmDeviceLibPath.empty())
    return findUnder(Tools.ROCmDeviceLibPath, {"ocml.bc"});

  std::vector<std::string> Roots = {"/opt/rocm", "/usr"};
  if (!Tools.ROCmPath.empty())
    Roots = {Tools.ROCmPath};
  else if (StringRef Root = std::getenv("ROCM_PATH"); !Root.empty())
    Roots = {Root.str()};
  // AMD's layout, conda-forge's and Debian's.
  return findUnder(Roots,
                   {"amdgcn/bitcode/ocml.bc", "lib/amdgcn/bitcode/ocml.bc",
                    "lib/x86_64-linux-gnu/amdgcn/bitcode/ocml.bc"});
}

/// ROCm ships these as one file for each value, so an old release has none for
/// a new GPU.
static void defineControlConstants(Module &M, const Device &Dev,
                                   unsigned CodeObjectVersion) {
  const std::pair<StringRef, unsigned> Constants[] = {
      {"__oclc_ABI_version", 100 * CodeObjectVersion},
      {"__oclc_ISA_version", Dev.Version},
      {"__oclc_correctly_rounded_sqrt32", 1},
      {"__oclc_daz_opt", 0},
      {"__oclc_finite_only_opt", 0},
      {"__oclc_unsafe_math_opt", 0},
      {"__oclc_wavefrontsize64", Dev.DefaultSubGroupSize == 64},
  };
  for (auto [Name, Value] : Constants) {
    if (GlobalVariable *Constant = M.getNamedGlobal(Name)) {
      Constant->setInitializer(
          ConstantInt::get(Constant->getValueType(), Value));
      Constant->setConstant(true);
      Constant->setLinkage(GlobalValue::InternalLinkage);
    }
  }
}

/// ROCm 5 calls an intrinsic that LLVM removed and does not upgrade.
static void upgradeLdexp(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.getName().starts_with("llvm.amdgcn.ldexp."))
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = cast<CallInst>(U);
      Call->replaceAllUsesWith(IRBuilder<>(Call).CreateLdexp(
          Call->getArgOperand(0), Call->getArgOperand(1)));
      Call->eraseFromParent();
    }
    F.eraseFromParent();
  }
}

Error scythe::linkOCML(Module &M, StringRef Path, const Device &Dev,
                       unsigned CodeObjectVersion) {
  if (Error E = linkBitcodeLibrary(M, Path))
    return E;
  defineControlConstants(M, Dev, CodeObjectVersion);
  upgradeLdexp(M);
  return Error::success();
}
