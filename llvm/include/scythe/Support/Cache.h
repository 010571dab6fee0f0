//===- Cache.h - Results that outlive a command -----------------*- C++ -*-===//
//
// A folder of files named by the hash of all that they were made from. Any
// number of threads and processes may share it, and whatever goes wrong with it
// only costs time.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SUPPORT_CACHE_H
#define SCYTHE_SUPPORT_CACHE_H

#include "scythe/Support/OpenFile.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <string>
#include <utility>

namespace scythe {

/// All that a result depends on. It starts with the identity of the toolchain.
class CacheKey {
public:
  using Digest = llvm::BLAKE3Result<>;

  /// \p Kind keeps different sorts of result apart.
  explicit CacheKey(llvm::StringRef Kind);

  CacheKey &add(llvm::StringRef Part);
  CacheKey &add(uint64_t Number);
  template <typename Range>
  CacheKey &addAll(const Range &Parts) {
    add(std::size(Parts));
    for (const auto &Part : Parts)
      add(Part);
    return *this;
  }
  /// Its real path, size and time of modification, or that it is missing.
  CacheKey &addFileIdentity(llvm::StringRef Path);

  Digest digest() const { return llvm::BLAKE3(Hasher).final(); }

private:
  CacheKey() = default;
  static CacheKey ofToolchain();

  llvm::BLAKE3 Hasher;
};

struct CacheSettings {
  /// Empty if the cache is off.
  std::string Directory;
  uint64_t MaxBytes = uint64_t(2) << 30;

  /// Reads SCYTHE_CACHE, SCYTHE_CACHE_DIR and SCYTHE_CACHE_SIZE.
  static llvm::Expected<CacheSettings> fromEnvironment();
};

class Cache {
public:
  /// The user's cache, unless it is off or cannot be used. With \p Verbose, a
  /// note says why it cannot.
  static std::optional<Cache> open(bool Verbose = false);
  /// Creates the folder, and refuses one that somebody else could fill.
  static llvm::Expected<Cache> open(const CacheSettings &Settings);

  /// Null if the entry is missing or damaged. The bytes are aligned to 16, have
  /// no null terminator, and stay valid if the entry is replaced or evicted.
  std::unique_ptr<llvm::MemoryBuffer> find(const CacheKey &Key) const;
  /// All or nothing. It may evict the entries that were used least recently.
  void store(const CacheKey &Key, llvm::StringRef Bytes) const;
  /// Whether its limit and the disk allow for that much.
  bool couldHold(uint64_t Bytes) const;

  /// Claims the making of an entry, until the result is closed here and in any
  /// process forked meanwhile. False if somebody else has the claim, or if the
  /// cache is read-only.
  OpenFile tryLock(const CacheKey &Key) const;

private:
  Cache(OpenFile Folder, uint64_t MaxBytes)
      : Folder(std::move(Folder)), MaxBytes(MaxBytes) {}
  bool makeRoom(uint64_t Bytes) const;

  OpenFile Folder;
  uint64_t MaxBytes;
};

} // namespace scythe

#endif
