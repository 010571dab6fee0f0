//===- InstrumentAddresses.cpp - AddressSanitizer's checks ----------------===//

#include "InstrumentAddresses.h"

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/ModuleFlags.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/Instrumentation/AddressSanitizer.h"

using namespace llvm;
using namespace scythe;

/// With -fno-sycl-rdc the module joins the host's, before that is instrumented.
static void hideFromHostsSanitizer(Module &M) {
  for (Function &F : M)
    F.removeFnAttr(Attribute::SanitizeAddress);
  GlobalValue::SanitizerMetadata Exempt;
  Exempt.NoAddress = true;
  for (GlobalVariable &Variable : M.globals())
    Variable.setSanitizerMetadata(Exempt);

  // This flag says that a whole module is instrumented.
  removeModuleFlag(M, "nosanitize_address");
}

void cpu::instrumentAddresses(Module &M, const Backend &Target) {
  if (none_of(M, isSanitized))
    return;
  AddressSanitizerOptions Options;
  for (const Function &F : M) {
    Options.Recover |= F.hasFnAttribute(ASanRecoversAttribute);
    Options.UseAfterScope |= F.hasFnAttribute(ASanScopesAttribute);
  }
  ModulePassManager Passes;
  // So that work-items do not each set up a frame.
  Passes.addPass(AlwaysInlinerPass());
  // The other way to list constants has names that the host's code uses too.
  Passes.addPass(AddressSanitizerPass(Options, /*UseGlobalGC=*/false));
  runPasses(M, Target, std::move(Passes));
  hideFromHostsSanitizer(M);
}
