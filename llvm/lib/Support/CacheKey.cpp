//===- CacheKey.cpp - What a cached result depends on ---------------------===//

#include "scythe/Support/Cache.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

#include <link.h>

using namespace llvm;
using namespace scythe;

/// Empty if the object was linked without one.
static StringRef buildIDOf(const dl_phdr_info &Object) {
  for (const auto &Segment : ArrayRef(Object.dlpi_phdr, Object.dlpi_phnum)) {
    if (Segment.p_type != PT_NOTE)
      continue;
    const auto *Start =
        reinterpret_cast<const char *>(Object.dlpi_addr + Segment.p_vaddr);
    uint64_t Alignment = std::max<uint64_t>(Segment.p_align, 4);
    for (uint64_t Offset = 0; Offset + sizeof(Elf64_Nhdr) <= Segment.p_memsz;) {
      const auto *Note = reinterpret_cast<const Elf64_Nhdr *>(Start + Offset);
      StringRef Owner(Start + Offset + sizeof(*Note), Note->n_namesz);
      Offset = alignTo(Offset + sizeof(*Note) + Owner.size(), Alignment);
      if (Note->n_type == NT_GNU_BUILD_ID && Owner.starts_with("GNU"))
        return {Start + Offset, Note->n_descsz};
      Offset = alignTo(Offset + Note->n_descsz, Alignment);
    }
  }
  return "";
}

static int addIfPartOfToolchain(dl_phdr_info *Object, size_t, void *Data) {
  CacheKey &Key = *static_cast<CacheKey *>(Data);
  // Only the executable has no name.
  StringRef Path = Object->dlpi_name;
  StringRef Name = sys::path::filename(Path);
  if (!Path.empty() && !Name.starts_with("libLLVM") &&
      !Name.starts_with("libclang-cpp") && !Name.starts_with("libzstd"))
    return 0;
  if (StringRef ID = buildIDOf(*Object); !ID.empty())
    Key.add(ID);
  else
    Key.addFileIdentity(Path.empty() ? "/proc/self/exe" : Path);
  return 0;
}

CacheKey CacheKey::ofToolchain() {
  CacheKey Key;
  dl_iterate_phdr(addIfPartOfToolchain, &Key);
  return Key;
}

CacheKey::CacheKey(StringRef Kind) {
  static const Digest Toolchain = ofToolchain().digest();
  Hasher.update(Toolchain);
  add(Kind);
}

CacheKey &CacheKey::add(StringRef Part) {
  add(Part.size());
  Hasher.update(Part);
  return *this;
}

CacheKey &CacheKey::add(uint64_t Number) {
  Hasher.update(
      StringRef(reinterpret_cast<const char *>(&Number), sizeof(Number)));
  return *this;
}

CacheKey &CacheKey::addFileIdentity(StringRef Path) {
  SmallString<128> RealPath;
  sys::fs::file_status Status;
  if (sys::fs::real_path(Path, RealPath) || sys::fs::status(RealPath, Status))
    return add("");
  return add(RealPath.str())
      .add(Status.getSize())
      .add(Status.getLastModificationTime().time_since_epoch().count());
}
