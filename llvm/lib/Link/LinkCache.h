//===- LinkCache.h - What earlier links have made ---------------*- C++ -*-===//
//
// Two steps are cached, each by its own inputs. A file that has not changed is
// neither linked nor split again, and of one that has, only the parts whose
// bitcode differs are built.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LINK_LINKCACHE_H
#define SCYTHE_LINK_LINKCACHE_H

#include "LinkPlan.h"
#include "scythe/Support/Cache.h"

namespace scythe {

/// A LinkUnit, after the device link and the split.
struct SplitUnit {
  std::vector<SplitModule> Parts;
  bool IsArchSpecific = false;
};

/// A SplitModule, after buildImages() and compression.
struct BuiltPart {
  std::vector<Image> Images;
  /// What the vendors' tools told the user.
  std::string Messages;
};

/// Any thread may use it.
class LinkCache {
public:
  /// If it cannot be used, nothing is found and nothing is stored.
  LinkCache(const LinkPlan &Plan, const LinkOptions &Options);

  std::optional<SplitUnit> find(const LinkUnit &Unit) const;
  void store(const LinkUnit &Unit, const LinkedModule &Linked,
             const SplitUnit &Result) const;

  CacheKey keyOf(const SplitModule &Part, const BuildSettings &Settings) const;
  std::optional<BuiltPart> find(const CacheKey &Key, const Device &Dev) const;
  void store(const CacheKey &Key, const BuildSettings &Settings,
             const BuiltPart &Result) const;

private:
  CacheKey keyOf(const LinkUnit &Unit) const;
  CacheKey::Digest identifyDefiners(llvm::ArrayRef<std::string> Names,
                                    const Device &Dev) const;

  const ExportMap &Exports;
  const LinkOptions &Options;
  std::optional<Cache> Disk;
  llvm::DenseMap<const DeviceCode *, CacheKey::Digest> Inputs;
  /// Each device's record, and its vendor's files.
  llvm::DenseMap<const Device *, CacheKey::Digest> Targets;
};

} // namespace scythe

#endif
