//===- HostObjects.cpp - Images, for the host's linker --------------------===//

#include "scythe/Link/HostObjects.h"

#include "../Target/VendorTools.h"
#include "scythe/Support/Files.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace scythe;

Expected<std::string> scythe::emitWrapper(const LinkedCode &Code,
                                          const Triple &Host) {
  std::unique_ptr<TargetMachine> Machine;
  if (Error E =
          createTargetMachine(Host, "", "", /*OptLevel=*/0).moveInto(Machine))
    return E;
  LLVMContext Context;
  return generateCode(*wrapBundle(bundleImages(Code.Kernels, Code.Images),
                                  Code.Kernels, Host, Context),
                      *Machine, CodeGenFileType::ObjectFile);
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

/// A relocatable link.
static Expected<std::string> join(const LinkedCode &Code,
                                  StringRef HostObjectPath,
                                  const LinkOptions &Options) {
  std::string Wrapper, CPUImages, ArchivePath;
  TemporaryFiles Temporaries;
  if (Error E = joinErrors(
          emitWrapper(Code, Options.HostTriple).moveInto(Wrapper),
          archiveCPUImages(Code, Options.HostTriple).moveInto(CPUImages)))
    return E;
  if (Error E = Temporaries.createWith("cpu", CPUImages).moveInto(ArchivePath))
    return E;
  std::vector<std::string> Command = {SCYTHE_LLVM_BIN_DIR "/ld.lld", "-r"};
  if (!HostObjectPath.empty())
    Command.push_back(HostObjectPath.str());
  append_values(Command, "--whole-archive", ArchivePath);
  return runTool(std::move(Command), Wrapper, Options.Tools);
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

Expected<std::string> scythe::finishObject(ArrayRef<DeviceCode> Inputs,
                                           StringRef HostObjectPath,
                                           const LinkOptions &Options) {
  LinkedCode Code;
  if (Error E = linkDeviceCode(Inputs, Options).moveInto(Code))
    return E;
  std::string Object, Packed;
  if (Error E = joinErrors(
          join(Code, HostObjectPath, Options).moveInto(Object),
          packDeviceCode(listFinished(Inputs, Code)).moveInto(Packed)))
    return E;

  // These are unique within one link stage only.
  std::vector<std::string> Entries;
  Entries.reserve(Code.Kernels.size());
  for (const ProgramKernel &Kernel : Code.Kernels)
    Entries.push_back(Kernel.EntrySymbol);
  return embedInObject(Object, Packed, Entries);
}
