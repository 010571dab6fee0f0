//===- VendorTools.cpp - Vendors' programs and bitcode --------------------===//

#include "VendorTools.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Process.h"
#include "scythe/Support/ResponseFiles.h"
#include "scythe/Support/TemporaryFiles.h"
#include "scythe/Support/ToolOutput.h"
#include "scythe/Support/Warnings.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;
using namespace scythe;

std::string scythe::findUnder(ArrayRef<std::string> Roots,
                              ArrayRef<StringRef> Relatives) {
  for (const std::string &Root : Roots) {
    for (StringRef Relative : Relatives) {
      SmallString<128> Path(Root);
      sys::path::append(Path, Relative);
      if (sys::fs::exists(Path))
        return std::string(Path);
    }
  }
  return "";
}

void scythe::tellUser(StringRef Text, const ToolSettings &Tools) {
  printMessage(Text);
  if (Tools.Messages)
    *Tools.Messages += Text;
}

Expected<std::string> scythe::runTool(std::vector<std::string> Command,
                                      StringRef Input,
                                      const ToolSettings &Tools,
                                      std::string *Report) {
  TimeTraceScope Scope(sys::path::filename(Command[0]));
  std::unique_ptr<TemporaryDirectory> Folder;
  if (Error E = TemporaryDirectory::create().moveInto(Folder))
    return E;
  std::string In = Folder->Path + "/input.tmp";
  std::string Out = Folder->Path + "/output.tmp";
  if (Error E = joinErrors(writeFile(In, Input), writeFile(Out, "")))
    return E;

  append_values(Command, In, "-o", Out);
  if (Tools.Verbose)
    printMessage(formatCommand(Command));
  ProgramResult Result = runProgram(Command);
  std::string Printed = Result.Output + Result.Errors;
  if (Result.Status != 0) {
    // What follows a crash of one of LLVM's tools means nothing to the user.
    StringRef Said = StringRef(Printed).split("PLEASE submit").first.trim();
    return createStringError(
        "'" + Command[0] + "' failed: " + Result.Problem +
        (Result.Problem.empty() || Said.empty() ? "" : ": ") + Said);
  }
  Expected<std::string> Output = readFile(Out);
  if (Output && (Output->empty() || isCutShort(*Output)))
    return wroteOnlyPart(Command[0], Out);
  if (Report)
    *Report = std::move(Printed);
  else
    tellUser(Printed, Tools);
  return Output;
}

const Function *scythe::findLibraryCall(const Module &M, StringRef Prefix) {
  for (const Function &F : M)
    if (F.isDeclaration() && !F.use_empty() && F.getName().starts_with(Prefix))
      return &F;
  return nullptr;
}

Error scythe::missingLibrary(const Function &Needed, StringRef Prefix,
                             StringRef Library, StringRef Flag,
                             const ToolSettings &Tools) {
  StringRef Name = Needed.getName().drop_front(Prefix.size()).split('_').first;
  std::string Cure = Tools.NoDeviceLibraries
                         ? "which -nogpulib leaves out; remove that flag"
                         : ("which cannot be found; install it, or name its "
                            "directory with " +
                            Flag)
                               .str();
  return createStringError("a kernel calls '" + Name + "' and so needs " +
                           Library + ", " + Cure);
}

Error scythe::linkBitcodeLibrary(Module &M, StringRef Path) {
  TimeTraceScope Scope("Link library", Path);
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Expected<std::unique_ptr<Module>> Library =
      getOwningLazyBitcodeModule(std::move(*Buffer), M.getContext());
  if (!Library)
    return createFileError(Path, Library.takeError());
  if (Error E = (*Library)->materializeMetadata())
    return createFileError(Path, std::move(E));

  // Vendors build these with their own, older compilers.
  (*Library)->setTargetTriple(M.getTargetTriple());
  (*Library)->setDataLayout(M.getDataLayout());
  if (NamedMDNode *Flags = (*Library)->getModuleFlagsMetadata())
    Flags->eraseFromParent();

  auto Internalize = [](Module &Linked, const StringSet<> &Imported) {
    internalizeModule(Linked, [&](const GlobalValue &GV) {
      return !Imported.contains(GV.getName());
    });
  };
  if (Linker::linkModules(M, std::move(*Library), Linker::LinkOnlyNeeded,
                          Internalize))
    return createStringError("cannot link '" + Path + "'");
  return Error::success();
}
