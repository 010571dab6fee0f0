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
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace scythe;

/// A device_global keeps its definition only if the host may lack one.
static void bindDeviceGlobal(GlobalVariable &Variable, const DeviceCode &Code,
                             const ExportMap &Exports, LinkedModule &Result) {
  std::string Name = Variable.getName().str();
  if (auto Alias = Code.Aliases.find(Name);
      Alias != Code.Aliases.end() && !Code.IsSpare) {
    bindToHost(Variable, Alias->second, HostVariable::Hidden);
    dropDefinition(Variable);
    Variable.setName(Alias->second);
  } else if (Variable.hasLocalLinkage()) {
    bindToHost(Variable, Name + " " + Code.Source + " " + Code.Container,
               HostVariable::OneFile);
    Result.NamesAnObject = true;
  } else {
    bindToHost(Variable, Name,
               Variable.hasHiddenVisibility() ? HostVariable::Hidden
                                              : HostVariable::Visible);
    Result.SoughtNames.insert(Name);
    if (auto Definers = Exports.find(Name);
        Definers != Exports.end() && !Definers->second.front()->IsSpare)
      dropDefinition(Variable);
  }
}

/// Of a file that is imported from, only the functions needed are ever read.
static Expected<std::unique_ptr<Module>>
load(const DeviceCode &Code, bool IsImport, const ExportMap &Exports,
     LinkedModule &Result, LLVMContext &Context) {
  MemoryBufferRef Bitcode(*Code.Bitcode, Code.Source);
  Expected<std::unique_ptr<Module>> M =
      IsImport ? getLazyBitcodeModule(Bitcode, Context)
               : parseBitcodeFile(Bitcode, Context);
  // It passed its checksum, so it was written so.
  if (!M)
    return createStringError("its code for " + StringRef(Code.Dev->Name) +
                             " is invalid (" + toString(M.takeError()) +
                             "); compile it again with this release");
  for (GlobalVariable &Variable : (*M)->globals())
    if (isDeviceGlobal(Variable))
      bindDeviceGlobal(Variable, Code, Exports, Result);
  Result.IsArchSpecific |= Code.IsArchSpecific;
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

const DeviceCode *scythe::findDefinition(ArrayRef<const DeviceCode *> Definers,
                                         const Device &Dev) {
  for (const DeviceCode *Code : Definers)
    if (Code->Container == Definers.front()->Container &&
        Code->Dev->Name == Dev.Name)
      return Code;
  return nullptr;
}

static Expected<const DeviceCode *>
chooseDefinition(StringRef Name, ArrayRef<const DeviceCode *> Definers,
                 const Device &Dev) {
  if (const DeviceCode *Code = findDefinition(Definers, Dev))
    return Code;
  const DeviceCode &First = *Definers.front();
  SmallVector<StringRef> Targets;
  for (const DeviceCode *Code : Definers)
    if (Code->Container == First.Container)
      Targets.push_back(Code->Dev->Name);
  return createStringError("a kernel calls '" + demangle(Name) + "' of '" +
                           First.Container + "', which was compiled for " +
                           join(Targets, ", ") + " but not for " +
                           StringRef(Dev.Name) + "; compile '" + First.Source +
                           "' with the same -fsycl-targets=");
}

using FileSet = SmallSetVector<const DeviceCode *, 4>;

/// The files that have what the kernels reach but lack.
static Expected<FileSet> findImports(Module &M, const ExportMap &Exports,
                                     const Device &Dev) {
  auto IsImport = [&](const GlobalValue &Global) {
    if (!Global.isDeclaration())
      return false;
    auto Definers = Exports.find(Global.getName());
    return Definers != Exports.end() &&
           (!isDeviceGlobal(Global) || Definers->second.front()->IsSpare);
  };
  FileSet Files;
  if (none_of(M.global_objects(), IsImport))
    return Files;
  for (Function *Kernel : kernelsOf(M)) {
    for (auto [Global, Use] : reachableFrom(*Kernel)) {
      if (!IsImport(*Global))
        continue;
      StringRef Name = Global->getName();
      Expected<const DeviceCode *> Code =
          chooseDefinition(Name, Exports.at(Name), Dev);
      if (!Code)
        return Code.takeError();
      Files.insert(*Code);
    }
  }
  return Files;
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

static Error importAll(Module &M, const Device &Dev, const ExportMap &Exports,
                       LinkedModule &Result) {
  while (true) {
    FileSet Files;
    if (Error E = findImports(M, Exports, Dev).moveInto(Files))
      return E;
    for (const GlobalObject &Global : M.global_objects())
      if (Global.isDeclaration())
        Result.SoughtNames.emplace(Global.getName());
    if (Files.empty())
      return Error::success();

    Linker Joiner(M);
    for (const DeviceCode *Code : Files) {
      std::unique_ptr<Module> Other;
      if (Error E =
              load(*Code, /*IsImport=*/true, Exports, Result, M.getContext())
                  .moveInto(Other))
        return E;
      // Or its copy would replace a kernel that this file has just given up.
      cantFail(keepKernels(*Other, {}));
      dropOverriddenExports(*Other, *Code, Exports);
      if (Joiner.linkInModule(std::move(Other), Linker::LinkOnlyNeeded))
        return cannotLink(*Code);
    }
  }
}

/// Notes in \p Result what the module depends on.
static Expected<std::unique_ptr<Module>> linkSource(const SourceKernels &Source,
                                                    const ExportMap &Exports,
                                                    LinkedModule &Result,
                                                    LLVMContext &Context) {
  std::unique_ptr<Module> M;
  if (Error E = load(*Source.Code, /*IsImport=*/false, Exports, Result, Context)
                    .moveInto(M))
    return E;
  if (Error E = keepKernels(*M, Source.Kernels))
    return E;
  dropOverriddenExports(*M, *Source.Code, Exports);

  if (Error E = importAll(*M, *Source.Code->Dev, Exports, Result))
    return E;
  if (Error E = applyKernelAttributes(*M))
    return E;
  // Prune before checking: code that no kernel reaches must not fail the link.
  pruneToKernels(*M);
  if (Error E = checkDeviceCode(*M))
    return E;
  return M;
}

Expected<LinkedModule> scythe::linkSources(ArrayRef<SourceKernels> Sources,
                                           const ExportMap &Exports,
                                           LLVMContext &Context) {
  TimeTraceScope Scope("DeviceLink");
  LinkedModule Linked;
  // One for all files, since making it walks the whole module.
  std::optional<Linker> Joiner;
  for (const SourceKernels &Source : Sources) {
    Expected<std::unique_ptr<Module>> M =
        linkSource(Source, Exports, Linked, Context);
    if (!M)
      return inFile(Source.Code->Source, M.takeError());
    if (!Linked.Code) {
      Linked.Code = std::move(*M);
      continue;
    }
    if (!Joiner)
      Joiner.emplace(*Linked.Code);
    if (Joiner->linkInModule(std::move(*M)))
      return cannotLink(*Source.Code);
  }
  return Linked;
}
