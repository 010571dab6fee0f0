//===- Cache.cpp - Results that outlive a command -------------------------===//
//
// An entry is written under a temporary name and renamed, and never changes
// afterwards. Its time of modification tells when it was last used.
//
// The length of one more file, the ledger, counts the blocks in use: a store
// appends a byte for each, which needs no lock. The folder is listed only when
// that count passes the limit. LLVM's pruneCache() goes by the clock instead,
// so it sets no bound, and it would take ThinLTO's files for its own.
//
// Files are opened through the folder's descriptor, so that nobody can swap the
// folder once it has been checked.
//
//===----------------------------------------------------------------------===//

#include "scythe/Support/Cache.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Warnings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

using namespace llvm;
using namespace scythe;

namespace {

struct alignas(16) EntryHeader {
  CacheKey::Digest Key;
  uint64_t Size;
  uint64_t Checksum;
};

struct StoredFile {
  std::pair<time_t, long> LastUse;
  uint64_t Blocks;
  std::string Name;
};

} // namespace

static constexpr StringLiteral EntrySuffix = ".scythe";
static constexpr StringLiteral LedgerName = "scythe.ledger";
static constexpr uint64_t BlockSize = 4096;
/// The build's own outputs matter more than the cache.
static constexpr uint64_t BytesLeftFree = 64 << 20;

static StringRef variable(const char *Name) { return std::getenv(Name); }

static std::optional<uint64_t> parseSize(StringRef Text) {
  uint64_t Count = 0;
  if (Text.consumeInteger(10, Count) || Count == 0 || Text.size() != 1)
    return std::nullopt;
  size_t Unit = StringRef("KMGT").find_insensitive(Text[0]);
  if (Unit == StringRef::npos)
    return std::nullopt;
  return SaturatingMultiply(Count, uint64_t(1024) << (10 * Unit));
}

static std::string defaultDirectory() {
  SmallString<128> Path = variable("XDG_CACHE_HOME");
  // The XDG specification says to ignore a relative path.
  if (!sys::path::is_absolute(Path)) {
    if (!sys::path::home_directory(Path) || !sys::path::is_absolute(Path))
      return "";
    sys::path::append(Path, ".cache");
  }
  sys::path::append(Path, "scythe", "compiler");
  return std::string(Path);
}

Expected<CacheSettings> CacheSettings::fromEnvironment() {
  CacheSettings Settings;
  StringRef Switch = variable("SCYTHE_CACHE");
  if (!is_contained({"", "on", "off", "1", "0"}, Switch))
    return createStringError("invalid value '" + Switch +
                             "' in SCYTHE_CACHE; use on or off, and "
                             "SCYTHE_CACHE_DIR to name a folder");
  if (Switch == "off" || Switch == "0")
    return Settings;

  if (StringRef Size = variable("SCYTHE_CACHE_SIZE"); !Size.empty()) {
    std::optional<uint64_t> Bytes = parseSize(Size);
    if (!Bytes)
      return createStringError(
          "invalid size '" + Size +
          "' in SCYTHE_CACHE_SIZE; use a whole number and K, M, G or T, such "
          "as 500M, or set SCYTHE_CACHE=off");
    Settings.MaxBytes = *Bytes;
  }
  StringRef Directory = variable("SCYTHE_CACHE_DIR");
  Settings.Directory = Directory.empty() ? defaultDirectory() : Directory.str();
  return Settings;
}

std::optional<Cache> Cache::open(bool Verbose) {
  Expected<CacheSettings> Settings = CacheSettings::fromEnvironment();
  if (Settings && Settings->Directory.empty())
    return std::nullopt;
  Expected<Cache> Disk = Settings ? open(*Settings) : Settings.takeError();
  if (Disk)
    return std::move(*Disk);
  if (std::string Cause = toString(Disk.takeError()); Verbose)
    printMessage("note: " + Cause + "\n");
  return std::nullopt;
}

Expected<Cache> Cache::open(const CacheSettings &Settings) {
  auto Refuse = [&](const Twine &Cause) {
    return createStringError("cannot use '" + Settings.Directory +
                             "' as a cache: " + Cause +
                             "; name another folder in SCYTHE_CACHE_DIR");
  };
  if (std::error_code Code = sys::fs::create_directories(
          Settings.Directory, /*IgnoreExisting=*/true, sys::fs::owner_all))
    return Refuse(Code.message());
  OpenFile Folder(
      ::open(Settings.Directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  struct stat Status;
  if (!Folder || fstat(Folder.get(), &Status) != 0)
    return Refuse(errnoAsErrorCode().message());
  if (Status.st_uid != geteuid())
    return Refuse("it belongs to another user");
  if (Status.st_mode & (S_IWGRP | S_IWOTH))
    return Refuse("other users can write there");
  return Cache(std::move(Folder), Settings.MaxBytes);
}

static OpenFile openIn(const OpenFile &Folder, const Twine &Name, int Flags) {
  return OpenFile(openat(Folder.get(), Name.str().c_str(),
                         Flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
                         S_IRUSR | S_IWUSR));
}

static uint64_t sizeOf(const OpenFile &File) {
  struct stat Status;
  return fstat(File.get(), &Status) == 0 ? Status.st_size : 0;
}

static std::string nameOf(const CacheKey::Digest &Key) {
  return toHex(Key, /*LowerCase=*/true) + EntrySuffix.str();
}

/// Or that of a temporary file, which a killed process may have left.
static bool isEntryName(StringRef Name) {
  StringRef Key = Name.take_while(isHexDigit);
  StringRef Rest = Name.drop_front(Key.size());
  return Key.size() == 2 * sizeof(CacheKey::Digest) &&
         Rest.consume_front(EntrySuffix) && all_of(Rest, isDigit);
}

std::unique_ptr<MemoryBuffer> Cache::find(const CacheKey &Key) const {
  CacheKey::Digest Digest = Key.digest();
  std::string Name = nameOf(Digest);
  OpenFile File = openIn(Folder, Name, O_RDONLY);
  EntryHeader Header;
  if (!File || read(File.get(), &Header, sizeof(Header)) != sizeof(Header) ||
      Header.Key != Digest || Header.Size != sizeOf(File) - sizeof(Header))
    return nullptr;
  ErrorOr<std::unique_ptr<MemoryBuffer>> Bytes = MemoryBuffer::getOpenFileSlice(
      File.get(), Name, Header.Size, sizeof(Header), /*IsVolatile=*/false,
      Align::Of<EntryHeader>());
  if (!Bytes || xxh3_64bits((*Bytes)->getBuffer()) != Header.Checksum)
    return nullptr;
  futimens(File.get(), nullptr);
  return std::move(*Bytes);
}

static std::vector<StoredFile> listEntries(const OpenFile &Folder) {
  std::vector<StoredFile> Files;
  // Its own descriptor, since listing moves the position.
  DIR *Listing = fdopendir(openat(Folder.get(), ".", O_RDONLY | O_CLOEXEC));
  if (!Listing)
    return Files;
  while (const dirent *Each = readdir(Listing)) {
    struct stat Status;
    if (isEntryName(Each->d_name) &&
        fstatat(Folder.get(), Each->d_name, &Status, AT_SYMLINK_NOFOLLOW) == 0)
      Files.push_back({{Status.st_mtim.tv_sec, Status.st_mtim.tv_nsec},
                       divideCeil(Status.st_size, BlockSize),
                       Each->d_name});
  }
  closedir(Listing);
  return Files;
}

/// Returns the blocks that are left.
static uint64_t evictDownTo(const OpenFile &Folder, uint64_t MaxBlocks) {
  std::vector<StoredFile> Files = listEntries(Folder);
  sort(Files, [](const StoredFile &A, const StoredFile &B) {
    return A.LastUse < B.LastUse;
  });
  uint64_t Blocks = 0;
  for (const StoredFile &File : Files)
    Blocks += File.Blocks;
  for (const StoredFile &File : Files)
    if (Blocks > MaxBlocks && unlinkat(Folder.get(), File.Name.c_str(), 0) == 0)
      Blocks -= File.Blocks;
  return Blocks;
}

/// Until \p File is closed. The byte need not exist.
static bool tryLockByte(const OpenFile &File, off_t Offset) {
  struct flock Range = {};
  Range.l_type = F_WRLCK;
  Range.l_whence = SEEK_SET;
  Range.l_start = Offset;
  Range.l_len = 1;
  return fcntl(File.get(), F_OFD_SETLK, &Range) == 0;
}

/// A write past `ulimit -f` would end the process.
static bool canGrowTo(uint64_t Bytes) {
  rlimit Limit;
  return getrlimit(RLIMIT_FSIZE, &Limit) == 0 && Bytes <= Limit.rlim_cur;
}

static bool diskHasRoom(const OpenFile &Folder, uint64_t Bytes) {
  struct statvfs Disk;
  return fstatvfs(Folder.get(), &Disk) != 0 || Disk.f_blocks == 0 ||
         Disk.f_bavail * Disk.f_frsize >= Bytes + BytesLeftFree;
}

bool Cache::couldHold(uint64_t Bytes) const {
  return Bytes <= MaxBytes && canGrowTo(Bytes) && diskHasRoom(Folder, Bytes);
}

bool Cache::makeRoom(uint64_t Bytes) const {
  uint64_t Needed = divideCeil(Bytes, BlockSize);
  uint64_t MaxBlocks = MaxBytes / BlockSize;
  OpenFile Ledger = openIn(Folder, LedgerName, O_WRONLY | O_CREAT | O_APPEND);
  if (!Ledger || Needed > MaxBlocks || !canGrowTo(Bytes))
    return false;

  // An empty ledger may have replaced a lost one.
  uint64_t Counted = sizeOf(Ledger);
  if ((Counted == 0 || Counted + Needed > MaxBlocks) &&
      tryLockByte(Ledger, 0)) {
    // A tenth to spare, so that the next stores need no listing.
    uint64_t Spare = std::max(Needed, MaxBlocks / 10);
    Counted = sizeOf(Ledger);
    uint64_t Left = evictDownTo(Folder, MaxBlocks - Spare);
    uint64_t Meanwhile = std::max(sizeOf(Ledger), Counted) - Counted;
    Counted = Left + Meanwhile;
    if (!canGrowTo(Counted) || ftruncate(Ledger.get(), Counted) != 0)
      return false;
  }
  return diskHasRoom(Folder, Bytes) && canGrowTo(Counted + Needed) &&
         !writeAll(Ledger, std::string(Needed, '\0'));
}

void Cache::store(const CacheKey &Key, StringRef Bytes) const {
  if (!makeRoom(sizeof(EntryHeader) + Bytes.size()))
    return;
  EntryHeader Header = {Key.digest(), Bytes.size(), xxh3_64bits(Bytes)};
  std::string Name = nameOf(Header.Key);
  std::string Temporary = Name + utostr(gettid());
  OpenFile File = openIn(Folder, Temporary, O_WRONLY | O_CREAT | O_EXCL);
  StringRef HeaderBytes(reinterpret_cast<char *>(&Header), sizeof(Header));
  // Not through a mapping, which raises SIGBUS on a full disk.
  if (!File || writeAll(File, HeaderBytes) || writeAll(File, Bytes) ||
      renameat(Folder.get(), Temporary.c_str(), Folder.get(), Name.c_str()))
    unlinkat(Folder.get(), Temporary.c_str(), 0);
}

OpenFile Cache::tryLock(const CacheKey &Key) const {
  OpenFile Ledger = openIn(Folder, LedgerName, O_WRONLY | O_CREAT);
  // Byte 0 stands for eviction.
  off_t Offset = 1 + (support::endian::read64le(Key.digest().data()) >> 2);
  return tryLockByte(Ledger, Offset) ? std::move(Ledger) : OpenFile();
}
