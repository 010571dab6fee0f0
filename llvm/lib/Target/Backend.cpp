//===- Backend.cpp - What all back ends share -----------------------------===//

#include "Backends.h"
#include "Expansions.h"
#include "Printf.h"

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/Services.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace scythe;

std::unique_ptr<Backend> Backend::create(const BuildSettings &Settings) {
  static constexpr BackendFactory *Factories[] = {
#define SCYTHE_FAMILY(ID, Folder, ...) create##Folder##Backend,
#include "scythe/Target/DeviceConfigFile.inc"
  };
  return Factories[static_cast<size_t>(Settings.Dev->TargetFamily)](Settings);
}

Error scythe::checkSettings(const BuildSettings &Settings) {
  return Backend::create(Settings)->checkSettings();
}

std::vector<std::string>
scythe::findVendorFiles(const BuildSettings &Settings) {
  return Backend::create(Settings)->vendorFiles();
}

Backend::Backend(const BuildSettings &Settings) : Settings(Settings) {}
Backend::~Backend() = default;

unsigned Backend::subGroupSize(const KernelProperties &Kernel) const {
  return Kernel.RequiredSubGroupSize ? Kernel.RequiredSubGroupSize
                                     : device().DefaultSubGroupSize;
}

bool Backend::passesObjectByPointer(const KernelProperties &Kernel) const {
  // The parameters: the header, padding, the object and a pointer to local
  // memory.
  uint64_t Bytes =
      alignTo(sizeof(format::LaunchHeader), Kernel.ObjectAlignment) +
      alignTo(Kernel.ObjectSize, sizeof(uint64_t)) + sizeof(uint64_t);
  unsigned Limit = device().family().MaxParameterBytes;
  return Limit && Bytes > Limit;
}

Expected<Value *> Backend::emitPrintf(IRBuilderBase &B,
                                      SmallVector<Value *> Args) const {
  promoteFloats(B, Args);
  return B.CreateCall(
      B.GetInsertBlock()->getModule()->getFunction(PrintfService), Args);
}

void Backend::emitAbort(IRBuilderBase &B, bool) const {
  B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
      format::AbortKernelSymbol, B.getVoidTy()));
  B.CreateUnreachable();
}

void Backend::optimize(Module &M) const {
  runPasses(M, *this, standardPipeline(Settings.OptLevel));
}

void Backend::stamp(Module &M) const {
  for (Function &F : M) {
    F.removeFnAttr("target-cpu");
    F.removeFnAttr("target-features");
    if (F.isDeclaration() || device().Processor.empty())
      continue;
    F.addFnAttr("target-cpu", device().Processor);
    F.addFnAttr("target-features", device().Features);
  }
}

Error Backend::retarget(Module &M) {
  chooseSanitizedCode(M);
  stamp(M);
  return createTargetMachine(M.getTargetTriple(), device().Processor,
                             device().Features, Settings.OptLevel)
      .moveInto(Machine);
}

static Expected<std::string> generate(Module &M, const Backend &Target,
                                      CodeGenFileType Type,
                                      const void *OmittedPass = nullptr) {
  if (!Target.hasCLibrary())
    expandForGPU(M);
  return generateCode(M, Target.targetMachine(), Type, OmittedPass);
}

Expected<std::string> Backend::generateAssembly(Module &M,
                                                const void *OmittedPass) const {
  return generate(M, *this, CodeGenFileType::AssemblyFile, OmittedPass);
}

Expected<std::string> Backend::generateObject(Module &M) const {
  return generate(M, *this, CodeGenFileType::ObjectFile);
}
