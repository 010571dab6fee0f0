//===- BundleReader.h - Reads a bundle of any version -----------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_BUNDLEREADER_H
#define SCYTHE_FORMAT_BUNDLEREADER_H

#include "scythe/Format/ImageFormat.h"

#include <cstddef>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <vector>

namespace scythe::format {

/// Trusts the bundle's offsets.
class BundleReader {
public:
  explicit BundleReader(const BundleHeader &Header) : Header(&Header) {}

  const BundleHeader &header() const { return *Header; }

  bool hasMagic() const {
    return std::memcmp(Header->Magic, BundleMagic, sizeof(BundleMagic)) == 0;
  }
  bool hasKnownVersion() const {
    return Header->Version >= 1 && Header->Version <= BundleVersion;
  }
  bool hasKnownProgramVersion() const {
    return Header->ProgramVersion <= ProgramVersion;
  }

  /// The bytes that a T takes in this bundle.
  template <typename T>
  std::size_t storedSize() const {
    if (Header->Version == 1 && std::is_same_v<T, VariantRecord>)
      return offsetof(VariantRecord, AspectOrigins);
    if (Header->Version == 1 && std::is_same_v<T, KernelRecord>)
      return offsetof(KernelRecord, Name);
    if (Header->Version == 2 && std::is_same_v<T, VariantRecord>)
      return offsetof(VariantRecord, Variables);
    if (Header->Version == 2 && std::is_same_v<T, KernelRecord>)
      return offsetof(KernelRecord, Constants);
    if (Header->Version == 3 && std::is_same_v<T, VariantRecord>)
      return offsetof(VariantRecord, Tuned);
    return sizeof(T);
  }

  template <typename T>
  T read(Span<T> Records, std::uint64_t Index) const {
    T Record = {};
    std::memcpy(&Record, at(Records.Offset + (Index * storedSize<T>())),
                storedSize<T>());
    return Record;
  }

  template <typename T>
  std::vector<T> readAll(Span<T> Records) const {
    std::vector<T> All;
    All.reserve(Records.Count);
    for (std::uint64_t Index = 0; Index != Records.Count; ++Index)
      All.push_back(read(Records, Index));
    return All;
  }

  /// A null byte follows it.
  template <typename Char>
  std::string_view text(Span<Char> Text) const {
    return Text.Count ? std::string_view(at(Text.Offset), Text.Count) : "";
  }

  const char *cString(String Text) const {
    return Text.Count ? at(Text.Offset) : "";
  }

  ImageRecord image(std::uint64_t Index) const {
    return read(Header->Images, Index);
  }
  KernelRecord kernel(std::uint64_t Index) const {
    return read(Header->Kernels, Index);
  }

  /// The "file:line" that needs the aspect whose value is \p Bit, or "".
  std::string_view originOf(const VariantRecord &Variant, unsigned Bit) const {
    std::uint64_t Index = __builtin_popcountll(Variant.RequiredAspects &
                                               ((std::uint64_t(1) << Bit) - 1));
    return Index < Variant.AspectOrigins.Count
               ? text(read(Variant.AspectOrigins, Index))
               : "";
  }

private:
  const char *at(std::uint64_t Offset) const {
    return reinterpret_cast<const char *>(Header) + Offset;
  }

  const BundleHeader *Header;
};

} // namespace scythe::format

#endif
