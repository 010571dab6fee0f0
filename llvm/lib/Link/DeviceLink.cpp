//===- DeviceLink.cpp - Link the bitcode of one target --------------------===//
//
// Each file imports the functions that it calls, so the cost of an image does
// not grow with the rest of the program.
//
//===----------------------------------------------------------------------===//

#include "scythe/Link/Steps.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;
using namespace scythe;

static Expected<std::unique_ptr<Module>> load(const DeviceCode &Code,
                                              LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> M =
      parseBitcodeFile(MemoryBufferRef(*Code.Bitcode, Code.Source), Context);
  // It passed its checksum, so it was written so.
  if (!M)
    return createStringError("its code for " + StringRef(Code.Dev->Name) +
                             " is invalid (" + toString(M.takeError()) +
                             "); compile it again with this release");
  return M;
}

static Error cannotLink(const DeviceCode &Code) {
  return createStringError("cannot link the device code of '" + Code.Source +
                           "'");
}

/// The rest are launched nowhere, or are taken from another file.
static Error keepKernels(Module &M, ArrayRef<const ProgramKernel *> Kernels) {
  SmallPtrSet<Function *, 16> Kept;
  for (const ProgramKernel *Kernel : Kernels) {
    const KernelDescription &Description = Kernel->Description;
    Function *F = M.getFunction(Description.Symbol);
    if (!F || !isKernel(*F))
      return createStringError("the device code lacks kernel '" +
                               Description.Properties.DisplayName +
                               "'; compile the file again");
    // Objects of format version 1 have the properties in the manifest alone.
    if (KernelProperties::of(*F).DisplayName.empty())
      Description.Properties.attachTo(*F);
    F->setName(Kernel->EntrySymbol);
    Kept.insert(F);
  }
  for (Function *F : kernelsOf(M))
    if (!Kept.contains(F))
      F->deleteBody();
  return Error::success();
}

static const DeviceCode *findImport(const Module &M, const ExportMap &Exports) {
  for (const Function &F : M)
    if (F.isDeclaration() && !F.use_empty())
      if (const DeviceCode *Code = Exports.lookup(F.getName()))
        return Code;
  return nullptr;
}

static Expected<std::unique_ptr<Module>> linkSource(const SourceKernels &Source,
                                                    const ExportMap &Exports,
                                                    LLVMContext &Context) {
  std::unique_ptr<Module> M;
  if (Error E = load(*Source.Code, Context).moveInto(M))
    return E;
  if (Error E = keepKernels(*M, Source.Kernels))
    return E;

  while (const DeviceCode *Needed = findImport(*M, Exports)) {
    std::unique_ptr<Module> Other;
    if (Error E = load(*Needed, Context).moveInto(Other))
      return E;
    if (Linker::linkModules(*M, std::move(Other), Linker::LinkOnlyNeeded))
      return cannotLink(*Needed);
  }

  if (Error E = applyKernelAttributes(*M))
    return E;
  // Prune before checking: code that no kernel reaches must not fail the link.
  pruneToKernels(*M);
  if (Error E = checkDeviceCode(*M))
    return E;
  return M;
}

Expected<std::unique_ptr<Module>>
scythe::linkSources(ArrayRef<SourceKernels> Sources, const ExportMap &Exports,
                    LLVMContext &Context) {
  std::unique_ptr<Module> Linked;
  for (const SourceKernels &Source : Sources) {
    Expected<std::unique_ptr<Module>> M = linkSource(Source, Exports, Context);
    if (!M)
      return inFile(Source.Code->Source, M.takeError());
    if (!Linked)
      Linked = std::move(*M);
    else if (Linker::linkModules(*Linked, std::move(*M)))
      return cannotLink(*Source.Code);
  }
  return Linked;
}
