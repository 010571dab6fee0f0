//===- Files.cpp - Read, write and remove whole files ---------------------===//

#include "scythe/Support/Files.h"
#include "scythe/Support/TemporaryFiles.h"

#include "scythe/Support/Janitor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>

#include <fcntl.h>

using namespace llvm;
using namespace scythe;

Expected<std::string> scythe::readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> scythe::readStart(StringRef Path, size_t MaxBytes) {
  OpenFile File(Path == "-" ? dup(STDIN_FILENO)
                            : open(Path.str().c_str(), O_RDONLY | O_CLOEXEC));
  if (!File)
    return createFileError(Path, errnoAsErrorCode());
  std::string Bytes;
  char Chunk[sys::fs::DefaultReadChunkSize];
  for (size_t Count = 1; Count != 0; Bytes.append(&Chunk[0], Count)) {
    MutableArrayRef<char> Room =
        MutableArrayRef(Chunk).take_front(MaxBytes - Bytes.size());
    if (Error E = sys::fs::readNativeFile(File.get(), Room).moveInto(Count))
      return createFileError(Path, std::move(E));
  }
  return Bytes;
}

/// Otherwise the stream would abort the process when it is destroyed.
static std::error_code takeError(raw_fd_ostream &OS) {
  std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure;
}

std::error_code scythe::writeAll(const OpenFile &File, StringRef Bytes) {
  raw_fd_ostream OS(File.get(), /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Bytes;
  return takeError(OS);
}

std::optional<int> scythe::findDescriptor(StringRef Path) {
  namespace fs = std::filesystem;
  constexpr unsigned MaxLinks = 40;
  std::error_code Failure;
  fs::path Own = fs::canonical("/proc/self/fd", Failure);
  fs::path OfThread = fs::canonical("/proc/thread-self/fd", Failure);
  fs::path Name = fs::path(".") / Path.str();
  // One link at a time, since the last leads on to what the descriptor holds.
  for (unsigned Links = 0; Links < MaxLinks; ++Links) {
    fs::path Folder = fs::canonical(Name.parent_path(), Failure);
    if (int Descriptor = 0; !Failure && (Folder == Own || Folder == OfThread) &&
                            to_integer(Name.filename().native(), Descriptor))
      return Descriptor;
    Name = Folder / fs::read_symlink(Name, Failure);
    if (Failure)
      break;
  }
  return std::nullopt;
}

/// Whether it is anything but a file that may be replaced. What a descriptor
/// holds may look like one.
static bool isStream(StringRef Path) {
  return Path == "-" || sys::path::parent_path(Path) == "/dev" ||
         findDescriptor(Path) ||
         (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path));
}

static std::error_code writeInPlace(StringRef Path, StringRef Contents,
                                    sys::fs::CreationDisposition How) {
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure, How);
  if (Failure)
    return Failure;
  OS << Contents;
  // A network's file system may tell of a full disk no earlier.
  if (Path == "-")
    OS.flush();
  else
    OS.close();
  return takeError(OS);
}

static std::error_code replaceFile(StringRef Path, StringRef Contents) {
  // The output's own name may leave no room for more.
  SmallString<128> Draft(sys::path::parent_path(Path));
  sys::path::append(Draft, "scythe-" + randomDigits(12) + ".tmp");
  Janitor::watch(Leftover::File, Draft);
  std::error_code Failure =
      writeInPlace(Draft, Contents, sys::fs::CD_CreateNew);
  if (!Failure)
    Failure = sys::fs::rename(Draft, Path);
  if (Failure)
    removeOutput(Draft);
  Janitor::forget(Leftover::File, Draft);
  return Failure;
}

Error scythe::writeFile(StringRef Path, StringRef Contents) {
  std::error_code Failure =
      isStream(Path) ? writeInPlace(Path, Contents, sys::fs::CD_CreateAlways)
                     : replaceFile(Path, Contents);
  return Failure ? createFileError(Path, Failure) : Error::success();
}

void scythe::removeOutput(StringRef Path) {
  if (!isStream(Path))
    consumeError(errorCodeToError(sys::fs::remove(Path)));
}

/// A '%' in \p Model stands for a hexadecimal digit.
static bool fitsModel(StringRef Name, StringRef Model) {
  return std::equal(Name.begin(), Name.end(), Model.begin(), Model.end(),
                    [](char Found, char Wanted) {
                      return Wanted == '%' ? isHexDigit(Found)
                                           : Found == Wanted;
                    });
}

/// By the clock that stamps files, which lags the system's.
static const sys::TimePoint<> CommandStart = [] {
  timespec Now;
  clock_gettime(CLOCK_REALTIME_COARSE, &Now);
  return sys::toTimePoint(Now.tv_sec, Now.tv_nsec);
}();

static bool isNewerThanCommand(const sys::fs::directory_entry &File) {
  ErrorOr<sys::fs::basic_file_status> Status = File.status();
  return Status && Status->getLastModificationTime() >= CommandStart;
}

void scythe::removeDrafts(StringRef OutputPath) {
  using namespace sys::path;
  std::string OfClang =
      (stem(OutputPath) + "-%%%%%%%%" + extension(OutputPath) + ".tmp").str();
  std::string OfLLD = (filename(OutputPath) + ".tmp%%%%%%%").str();
  StringRef Folder = parent_path(OutputPath);
  std::error_code Failure;
  for (sys::fs::directory_iterator Each(Folder.empty() ? "." : Folder, Failure),
       End;
       !Failure && Each != End; Each.increment(Failure))
    if (StringRef Name = filename(Each->path());
        (fitsModel(Name, OfClang) || fitsModel(Name, OfLLD)) &&
        isNewerThanCommand(*Each))
      removeOutput(Each->path());
}

std::string scythe::asFileName(StringRef Text) {
  std::string Name = Text.str();
  replace(Name, ':', '_');
  replace(Name, '/', '_');
  return Name;
}
