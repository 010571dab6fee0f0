//===- DeviceLink.cpp - Link the bitcode of one target --------------------===//
//
// Each file imports the functions that it calls, so the cost of an image does
// not grow with the rest of the program.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/Reachability.h"
#include "scythe/Link/Steps.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;
using namespace scythe;

/// A device_global keeps its definition only if the host may lack one.
static void bindDeviceGlobal(GlobalVariable &Variable, const DeviceCode &Code,
                             const ExportMap &Exports) {
  std::string Name = Variable.getName().str();
  if (auto Alias = Code.Aliases.find(Name);
      Alias != Code.Aliases.end() && !Code.IsSpare) {
    bindToHost(Variable, Alias->second, HostVariable::Hidden);
    dropDefinition(Variable);
    Variable.setName(Alias->second);
  } else if (Variable.hasLocalLinkage()) {
    bindToHost(Variable, Name + " " + Code.Source + " " + Code.Container,
               HostVariable::OneFile);
  } else {
    bindToHost(Variable, Name,
               Variable.hasHiddenVisibility() ? HostVariable::Hidden
                                              : HostVariable::Visible);
    if (auto Definers = Exports.find(Name);
        Definers != Exports.end() && !Definers->second.front()->IsSpare)
      dropDefinition(Variable);
  }
}

static Expected<std::unique_ptr<Module>>
load(const DeviceCode &Code, const ExportMap &Exports, LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> M =
      parseBitcodeFile(MemoryBufferRef(*Code.Bitcode, Code.Source), Context);
  // It passed its checksum, so it was written so.
  if (!M)
    return createStringError("its code for " + StringRef(Code.Dev->Name) +
                             " is invalid (" + toString(M.takeError()) +
                             "); compile it again with this release");
  for (GlobalVariable &Variable : (*M)->globals())
    if (isDeviceGlobal(Variable))
      bindDeviceGlobal(Variable, Code, Exports);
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

/// The code of \p Definers' first file for \p Dev. Another file's would differ
/// from what the host calls.
static Expected<const DeviceCode *>
chooseDefinition(StringRef Name, ArrayRef<const DeviceCode *> Definers,
                 const Device &Dev) {
  const DeviceCode &First = *Definers.front();
  SmallVector<StringRef> Targets;
  for (const DeviceCode *Code : Definers) {
    if (Code->Container != First.Container)
      continue;
    if (Code->Dev->Name == Dev.Name)
      return Code;
    Targets.push_back(Code->Dev->Name);
  }
  return createStringError("a kernel calls '" + demangle(Name) + "' of '" +
                           First.Container + "', which was compiled for " +
                           join(Targets, ", ") + " but not for " +
                           StringRef(Dev.Name) + "; compile '" + First.Source +
                           "' with the same -fsycl-targets=");
}

/// Null once the kernels need nothing that another file has.
static Expected<const DeviceCode *>
findImport(Module &M, const ExportMap &Exports, const Device &Dev) {
  auto IsImport = [&](const GlobalValue &Global) {
    auto Definers = Exports.find(Global.getName());
    return Global.isDeclaration() && Definers != Exports.end() &&
           (!isDeviceGlobal(Global) || Definers->second.front()->IsSpare);
  };
  if (any_of(M.global_objects(), IsImport))
    for (Function *Kernel : kernelsOf(M))
      for (auto [Global, Use] : reachableFrom(*Kernel))
        if (StringRef Name = Global->getName(); IsImport(*Global))
          return chooseDefinition(Name, Exports.at(Name), Dev);
  return nullptr;
}

/// Leaves \p M the functions that it is the first to define. An archive's spare
/// member may have others too, whose definitions the host takes from elsewhere.
static void dropOverriddenExports(Module &M, const DeviceCode &Code,
                                  const ExportMap &Exports) {
  for (const std::string &Name : Code.Exports) {
    if (Exports.at(Name).front()->Container == Code.Container)
      continue;
    if (Function *F = M.getFunction(Name)) {
      F->deleteBody();
      F->setComdat(nullptr);
    } else if (GlobalVariable *Variable = M.getNamedGlobal(Name)) {
      dropDefinition(*Variable);
    }
  }
}

static Expected<LinkedModule> linkSource(const SourceKernels &Source,
                                         const ExportMap &Exports,
                                         LLVMContext &Context) {
  LinkedModule Result = {nullptr, Source.Code->IsArchSpecific};
  if (Error E = load(*Source.Code, Exports, Context).moveInto(Result.Code))
    return E;
  Module &M = *Result.Code;
  if (Error E = keepKernels(M, Source.Kernels))
    return E;
  dropOverriddenExports(M, *Source.Code, Exports);

  while (true) {
    const DeviceCode *Needed = nullptr;
    if (Error E = findImport(M, Exports, *Source.Code->Dev).moveInto(Needed))
      return E;
    if (!Needed)
      break;
    std::unique_ptr<Module> Other;
    if (Error E = load(*Needed, Exports, Context).moveInto(Other))
      return E;
    dropOverriddenExports(*Other, *Needed, Exports);
    if (Linker::linkModules(M, std::move(Other), Linker::LinkOnlyNeeded))
      return cannotLink(*Needed);
    Result.IsArchSpecific |= Needed->IsArchSpecific;
  }

  if (Error E = applyKernelAttributes(M))
    return E;
  // Prune before checking: code that no kernel reaches must not fail the link.
  pruneToKernels(M);
  if (Error E = checkDeviceCode(M))
    return E;
  return Result;
}

Expected<LinkedModule> scythe::linkSources(ArrayRef<SourceKernels> Sources,
                                           const ExportMap &Exports,
                                           LLVMContext &Context) {
  LinkedModule Linked;
  for (const SourceKernels &Source : Sources) {
    Expected<LinkedModule> M = linkSource(Source, Exports, Context);
    if (!M)
      return inFile(Source.Code->Source, M.takeError());
    Linked.IsArchSpecific |= M->IsArchSpecific;
    if (!Linked.Code)
      Linked.Code = std::move(M->Code);
    else if (Linker::linkModules(*Linked.Code, std::move(M->Code)))
      return cannotLink(*Source.Code);
  }
  return Linked;
}
