//===- TemporaryFiles.cpp - Names and folders in TMPDIR -------------------===//

#include "scythe/Support/TemporaryFiles.h"

#include "scythe/Support/Janitor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace scythe;

std::string scythe::randomDigits(size_t Count) {
  SmallString<16> Digits;
  sys::fs::createUniquePath(std::string(Count, '%'), Digits,
                            /*MakeAbsolute=*/false);
  return std::string(Digits);
}

std::string scythe::temporaryPath(StringRef Stem, StringRef Suffix) {
  SmallString<128> Folder, Path;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Folder);
  // Tools then spell it as it is spelt here, and never take it for an option.
  if (sys::fs::real_path(Folder, Path))
    Path = Folder;
  // Clang and lld can write nothing in a folder with a '%' in its path.
  if (Folder.empty() || Path.str().contains('%'))
    Path = "/tmp";
  sys::path::append(Path, Stem + "-" + randomDigits(10) + Suffix);
  return std::string(Path);
}

Expected<std::unique_ptr<TemporaryDirectory>> TemporaryDirectory::create() {
  std::string Path = temporaryPath("scythe");
  Janitor::watch(Leftover::Directory, Path);
  std::error_code Failure = sys::fs::create_directory(
      Path, /*IgnoreExisting=*/false, sys::fs::owner_all);
  if (!Failure)
    return std::unique_ptr<TemporaryDirectory>(new TemporaryDirectory(Path));
  Janitor::forget(Leftover::Directory, Path);
  return createStringError(
      "cannot create a temporary file: " + Failure.message() +
      "; set TMPDIR to a writable directory");
}

TemporaryDirectory::~TemporaryDirectory() {
  consumeError(errorCodeToError(sys::fs::remove_directories(Path)));
  Janitor::forget(Leftover::Directory, Path);
}
