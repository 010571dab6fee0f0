//===- Files.cpp - Files and messages -------------------------------------===//

#include "scythe/Support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <mutex>

using namespace llvm;
using namespace scythe;

Expected<std::string> scythe::readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error scythe::writeFile(StringRef Path, StringRef Contents) {
  if (Path == "/dev/null")
    return Error::success();
  return writeToOutput(Path, [&](raw_ostream &OS) -> Error {
    // On a full disk, LLVM would keep the part that was written and then abort.
    auto &File = static_cast<raw_fd_ostream &>(OS << Contents);
    File.flush();
    std::error_code Failure = File.error();
    File.clear_error();
    return Failure ? createFileError(Path, Failure) : Error::success();
  });
}

std::string scythe::asFileName(StringRef Text) {
  std::string Name = Text.str();
  replace(Name, ':', '_');
  replace(Name, '/', '_');
  return Name;
}

Error scythe::cannotCreateTemporary(std::error_code Cause) {
  return createStringError(
      "cannot create a temporary file: " + Cause.message() +
      "; set TMPDIR to a writable directory");
}

TemporaryFiles::~TemporaryFiles() {
  for (const std::string &Path : Paths) {
    consumeError(errorCodeToError(sys::fs::remove(Path)));
    sys::DontRemoveFileOnSignal(Path);
  }
}

Expected<std::string> TemporaryFiles::create(StringRef Prefix,
                                             StringRef Suffix) {
  SmallString<128> Path;
  if (std::error_code Code = sys::fs::createTemporaryFile(Prefix, Suffix, Path))
    return cannotCreateTemporary(Code);
  sys::RemoveFileOnSignal(Path);
  return Paths.emplace_back(Path);
}

Expected<std::string> TemporaryFiles::createWith(StringRef Prefix,
                                                 StringRef Contents) {
  Expected<std::string> Path = create(Prefix, "tmp");
  if (Path)
    if (Error E = writeFile(*Path, Contents))
      return E;
  return Path;
}

std::string scythe::formatCommand(ArrayRef<std::string> Argv) {
  std::string Line;
  raw_string_ostream OS(Line);
  for (const std::string &Arg : Argv) {
    OS << ' ';
    sys::printArg(OS, Arg, /*Quote=*/true);
  }
  OS << '\n';
  return Line;
}

Error scythe::shortenCommand(std::vector<std::string> &Argv,
                             TemporaryFiles &Temporaries) {
  if (sys::commandLineFitsWithinSystemLimits(Argv[0],
                                             to_vector_of<StringRef>(Argv)))
    return Error::success();
  Expected<std::string> Path = Temporaries.createWith(
      "response", formatCommand(ArrayRef(Argv).drop_front()));
  if (Path)
    Argv = {Argv[0], "@" + *Path};
  return Path.takeError();
}

void scythe::printMessage(StringRef Text) {
  static std::mutex Mutex;
  std::scoped_lock Lock(Mutex);
  errs() << Text;
}
