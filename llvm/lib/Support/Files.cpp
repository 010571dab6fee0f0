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
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Contents;
    return Error::success();
  });
}

std::string scythe::asFileName(StringRef Text) {
  std::string Name = Text.str();
  replace(Name, ':', '_');
  replace(Name, '/', '_');
  return Name;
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
    return createStringError(
        "cannot create a temporary file: " + Code.message() +
        "; set TMPDIR to a writable directory");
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

void scythe::printMessage(StringRef Text) {
  static std::mutex Mutex;
  std::scoped_lock Lock(Mutex);
  errs() << Text;
}
