//===- Bundle.cpp - Write the table of ImageFormat.h ----------------------===//

#include "scythe/Link/Steps.h"
#include "llvm/Support/SwapByteOrder.h"

#include <cstring>

using namespace llvm;
using namespace scythe;
using namespace scythe::format;

static_assert(sys::IsLittleEndianHost, "records are written as they are");

namespace {

class BundleWriter {
public:
  /// Followed by a null byte.
  template <typename T>
  Span<T> append(ArrayRef<T> Elements, size_t Alignment = alignof(T)) {
    static_assert(std::has_unique_object_representations_v<T>,
                  "padding would make the output vary");
    Bytes.resize(alignTo(Bytes.size(), Alignment));
    Span<T> Result = {Bytes.size(), Elements.size()};
    Bytes.append(reinterpret_cast<const char *>(Elements.data()),
                 Elements.size() * sizeof(T));
    Bytes.push_back('\0');
    return Result;
  }

  String string(StringRef Text) {
    auto [Known, IsNew] = Strings.try_emplace(Text);
    if (IsNew)
      Known->second = append(ArrayRef(Text.data(), Text.size()));
    return Known->second;
  }

  std::string finish(Span<ImageRecord> Images, Span<KernelRecord> Kernels) {
    BundleHeader Header = {{}, BundleVersion, 0, Bytes.size(), Images, Kernels};
    std::memcpy(Header.Magic, BundleMagic, sizeof(BundleMagic));
    std::memcpy(Bytes.data(), &Header, sizeof(Header));
    return std::move(Bytes);
  }

private:
  std::string Bytes = std::string(sizeof(BundleHeader), '\0');
  StringMap<String> Strings;
};

} // namespace

static uint32_t flagsOf(const Variant &Kernel) {
  uint32_t Flags = 0;
  if (Kernel.ObjectByPointer)
    Flags |= ObjectByPointer;
  if (Kernel.Properties.RequiredSubGroupSize)
    Flags |= RequiresSubGroupSize;
  if (!Kernel.OmittedBecause.empty())
    Flags |= Omitted;
  return Flags;
}

Bundle scythe::bundleImages(ArrayRef<ProgramKernel> Kernels,
                            ArrayRef<Image> Images) {
  Bundle Result;
  BundleWriter Writer;
  std::vector<ImageRecord> ImageRecords;
  StringMap<std::vector<VariantRecord>> Variants;
  for (const Image &I : Images) {
    bool IsNative = I.Kind == ImageKind::NativeCPU;
    for (const Variant &Kernel : I.Variants) {
      uint32_t CPUEntryIndex = 0;
      if (IsNative && Kernel.OmittedBecause.empty()) {
        CPUEntryIndex = Result.CPUEntries.size();
        Result.CPUEntries.push_back(Kernel.EntrySymbol);
      }
      Variants[Kernel.EntrySymbol].push_back(
          {static_cast<uint32_t>(ImageRecords.size()), flagsOf(Kernel),
           Kernel.SubGroupSize, CPUEntryIndex, Kernel.ScratchSize,
           Kernel.RequiredAspects, Writer.string(Kernel.EntrySymbol),
           Writer.string(Kernel.OmittedBecause)});
    }
    StringRef Bytes = IsNative ? StringRef("") : StringRef(I.Bytes);
    ImageRecords.push_back(
        {I.Kind, 0, Writer.string(I.Dev->Name), Writer.string(I.Dev->Arch),
         Writer.string(I.BuildOptions),
         Writer.append(ArrayRef(Bytes.bytes_begin(), Bytes.size()),
                       BundleAlignment)});
  }

  std::vector<KernelRecord> KernelRecords;
  for (const ProgramKernel &Kernel : Kernels) {
    const KernelProperties &P = Kernel.Description.Properties;
    StringRef Identity = Kernel.Description.Descriptor;
    Identity.consume_front(DescriptorPrefix);
    KernelRecords.push_back(
        {P.Kind, P.Dimensions, P.ObjectSize, Writer.string(P.DisplayName),
         Writer.string(Identity),
         Writer.append(ArrayRef(Variants[Kernel.EntrySymbol]))});
  }

  Span<ImageRecord> ImageSpan = Writer.append(ArrayRef(ImageRecords));
  Result.Bytes =
      Writer.finish(ImageSpan, Writer.append(ArrayRef(KernelRecords)));
  return Result;
}
