//===- BundleChecks.h - Bundles that come from a file -----------*- C++ -*-===//
//
// Shared by the compiler and sycl-ls, so it uses nothing from LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_BUNDLECHECKS_H
#define SCYTHE_FORMAT_BUNDLECHECKS_H

#include "scythe/Format/BundleReader.h"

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
/// and index stays within it.
inline bool isSoundBundle(const std::string &Bytes) {
  if (Bytes.size() < sizeof(BundleHeader))
    return false;
  const auto &Header = *reinterpret_cast<const BundleHeader *>(Bytes.data());
  BundleReader Bundle(Header);
  auto Fits = [&](auto... Spans) {
    auto One = [&](auto Span) {
      std::size_t Size = Bundle.storedSize<decltype(Bundle.read(Span, 0))>();
      return Span.Offset <= Header.Size &&
             Span.Count <= (Header.Size - Span.Offset) / Size;
    };
    return (One(Spans) && ...);
  };
  auto All = [&](auto Span, auto IsSound) {
    auto Records = Bundle.readAll(Span);
    return std::all_of(Records.begin(), Records.end(), IsSound);
  };
  auto IsSoundImage = [&](const ImageRecord &I) {
    return I.Kind <= ImageKind::NativeCPU &&
           Fits(I.Device, I.Arch, I.BuildOptions, I.Bytes);
  };
  auto IsSoundVariant = [&](const VariantRecord &V) {
    return V.Image < Header.Images.Count &&
           Fits(V.Symbol, V.OmittedBecause, V.AspectOrigins, V.Variables,
                V.Failures, V.Tuned.Symbol, V.Tuned.Captures) &&
           All(V.AspectOrigins, Fits) && All(V.Failures, Fits);
  };
  auto IsSoundKernel = [&](const KernelRecord &K) {
    return K.Kind <= KernelKind::Partitioned && K.Dimensions <= NumAxes &&
           Fits(K.DisplayName, K.Identity, K.Variants, K.Name, K.Parameters,
                K.Constants) &&
           All(K.Variants, IsSoundVariant);
  };
  return Bytes.size() == Header.Size && Fits(Header.Images, Header.Kernels) &&
         All(Header.Images, IsSoundImage) && All(Header.Kernels, IsSoundKernel);
}

} // namespace scythe::format

#endif
