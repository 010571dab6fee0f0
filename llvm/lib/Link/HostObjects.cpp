//===- HostObjects.cpp - Images, for the host's linker --------------------===//

#include "scythe/Link/HostObjects.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace scythe;

static std::unique_ptr<Module> wrap(const LinkedCode &Code, const Triple &Host,
                                    LLVMContext &Context) {
  return wrapBundle(bundleImages(Code.Kernels, Code.Images), Code.Kernels, Host,
                    Context);
}

static Expected<std::string> emitObject(Module &M, unsigned OptLevel) {
  TimeTraceScope Scope("EmitHostObject");
  std::unique_ptr<TargetMachine> Machine;
  if (Error E = createTargetMachine(M.getTargetTriple(), "", "", OptLevel)
                    .moveInto(Machine))
    return E;
  return generateCode(M, *Machine, CodeGenFileType::ObjectFile);
}

Expected<std::string> scythe::emitWrapper(const LinkedCode &Code,
                                          const Triple &Host) {
  LLVMContext Context;
  return emitObject(*wrap(Code, Host, Context), /*OptLevel=*/0);
}

Expected<std::string> scythe::archiveCPUImages(const LinkedCode &Code,
                                               const Triple &Host) {
  std::vector<NewArchiveMember> Members;
  for (const Image &I : Code.Images)
    if (I.Kind == format::ImageKind::NativeCPU)
      Members.emplace_back(MemoryBufferRef(I.Bytes, "native_cpu.o"));
  Expected<std::unique_ptr<MemoryBuffer>> Archive = writeArchiveToBuffer(
      Members, SymtabWritingMode::NormalSymtab,
      object::Archive::getDefaultKindForTriple(Host), /*Deterministic=*/true,
      /*Thin=*/false);
  if (!Archive)
    return Archive.takeError();
  return (*Archive)->getBuffer().str();
}

static Error addCPUImages(Module &M, const LinkedCode &Code) {
  Linker Joiner(M);
  for (const Image &I : Code.Images) {
    if (I.Kind != format::ImageKind::NativeCPU)
      continue;
    Expected<std::unique_ptr<Module>> Part =
        parseBitcodeFile(MemoryBufferRef(I.Bytes, ""), M.getContext());
    if (!Part)
      return Part.takeError();
    if (Joiner.linkInModule(std::move(*Part)))
      return createStringError("cannot join the CPU's images");
  }
  // Their names are unique within one link stage only.
  for (const ProgramKernel &Kernel : Code.Kernels)
    if (Function *Entry = M.getFunction(Kernel.EntrySymbol))
      Entry->setLinkage(GlobalValue::InternalLinkage);
  return Error::success();
}

/// The manifests of the inputs that \p Code was built from.
static std::vector<DeviceCode> listFinished(ArrayRef<DeviceCode> Inputs,
                                            const LinkedCode &Code) {
  StringSet<> Targets;
  for (const Image &I : Code.Images)
    Targets.insert(I.Dev->Name);
  std::vector<DeviceCode> Finished;
  for (DeviceCode Input : Inputs) {
    if (!Input.Bitcode || !Targets.contains(Input.Dev->Name))
      continue;
    Input.Bitcode = nullptr;
    Input.Exports.clear();
    Finished.push_back(std::move(Input));
  }
  return Finished;
}

static Expected<std::unique_ptr<Module>>
finish(ArrayRef<DeviceCode> Inputs, LinkOptions Options, LLVMContext &Context) {
  // No linker joins COFF objects into one, or LTO bitcode with an object.
  Options.KeepsHostBitcode = true;
  LinkedCode Code;
  if (Error E = linkDeviceCode(Inputs, Options).moveInto(Code))
    return E;
  std::unique_ptr<Module> M = wrap(Code, Options.HostTriple, Context);
  std::string Packed;
  if (Error E = joinErrors(
          addCPUImages(*M, Code),
          packDeviceCode(listFinished(Inputs, Code)).moveInto(Packed)))
    return E;
  if (!Packed.empty())
    embedBufferInModule(*M, MemoryBufferRef(Packed, ""), DeviceCodeSection,
                        Align(object::OffloadBinary::getAlignment()));
  return M;
}

Expected<std::string> scythe::finishAsObject(ArrayRef<DeviceCode> Inputs,
                                             const LinkOptions &Options) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = finish(Inputs, Options, Context);
  return M ? emitObject(**M, /*OptLevel=*/2) : M.takeError();
}

Expected<std::string> scythe::finishAsBitcode(ArrayRef<DeviceCode> Inputs,
                                              const LinkOptions &Options) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = finish(Inputs, Options, Context);
  if (!M)
    return M.takeError();
  return writeBitcode(**M);
}
