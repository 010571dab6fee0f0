//===- BundleChecks.h - Bundles that come from a file -----------*- C++ -*-===//
//
// Shared by the compiler and sycl-ls, so it uses nothing from LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_BUNDLECHECKS_H
#define SCYTHE_FORMAT_BUNDLECHECKS_H

#include "scythe/Format/BundleReader.h"
#include "scythe/Format/Limits.h"

#include <algorithm>
#include <string>

namespace scythe::format {

/// The magic number alone does not tell: the runtime and the compiler hold it
/// too.
inline bool startsBundle(const BundleHeader &Header) {
  return BundleReader(Header).hasMagic() && Header.Version != 0 &&
         Header.Version <= UINT8_MAX && Header.ProgramVersion <= UINT8_MAX;
}

/// Whether \p Bytes, of a known version, are a whole bundle, and every offset
/// and index stays within it. The time is linear in their size.
inline bool isSoundBundle(const std::string &Bytes) {
  if (Bytes.size() < sizeof(BundleHeader))
    return false;
  const auto &Header = *reinterpret_cast<const BundleHeader *>(Bytes.data());
  BundleReader Bundle(Header);
  auto IsEnded = [&](auto Text) {
    return Text.Offset < Bytes.size() &&
           Text.Count < Bytes.size() - Text.Offset &&
           (Text.Count == 0 || Bytes[Text.Offset + Text.Count] == '\0');
  };
  auto AreEnded = [&](auto... Texts) { return (IsEnded(Texts) && ...); };
  // Only strings are shared. Arrays that overlapped could make a small bundle
  // stand for any number of records.
  std::uint64_t Unclaimed = Bytes.size();
  auto Claim = [&](auto Array) {
    std::size_t Size = Bundle.storedSize<decltype(Bundle.read(Array, 0))>();
    if (Array.Offset > Bytes.size() ||
        Array.Count > std::min(Bytes.size() - Array.Offset, Unclaimed) / Size)
      return false;
    Unclaimed -= Array.Count * Size;
    return true;
  };
  auto All = [&](auto Array, auto IsSound) {
    if (!Claim(Array))
      return false;
    auto Records = Bundle.readAll(Array);
    return std::all_of(Records.begin(), Records.end(), IsSound);
  };

  auto IsSoundImage = [&](const ImageRecord &I) {
    return I.Kind <= ImageKind::NativeCPU && I.Bytes.Count <= MaxImageBytes &&
           AreEnded(I.Device, I.Arch, I.BuildOptions, I.Bytes) &&
           Claim(I.Bytes);
  };
  auto IsSoundVariant = [&](const VariantRecord &V) {
    return V.Image < Header.Images.Count &&
           AreEnded(V.Symbol, V.OmittedBecause, V.Tuned.Symbol) &&
           Claim(V.Variables) && Claim(V.Tuned.Captures) &&
           All(V.AspectOrigins, IsEnded) && All(V.Failures, IsEnded);
  };
  auto IsSoundKernel = [&](const KernelRecord &K) {
    return K.Kind <= KernelKind::Partitioned && K.Dimensions >= 1 &&
           K.Dimensions <= NumAxes &&
           AreEnded(K.DisplayName, K.Identity, K.Name) && Claim(K.Parameters) &&
           Claim(K.Constants) && All(K.Variants, IsSoundVariant);
  };
  return Bytes.size() == Header.Size && All(Header.Images, IsSoundImage) &&
         All(Header.Kernels, IsSoundKernel);
}

} // namespace scythe::format

#endif
