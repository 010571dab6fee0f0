//===- Inventory.cpp - The device code of a file --------------------------===//

#include "Inventory.h"

#include "scythe/Format/BundleReader.h"
#include "scythe/Format/Decompress.h"
#include "scythe/Object/FindBundles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/WithColor.h"

#include <zstd.h>

using namespace llvm;
using namespace scythe;
using namespace scythe::format;

static Expected<std::string> decompress(StringRef Frame) {
  if (std::optional<std::string> Bytes =
          decompressImage(Frame, {ZSTD_getFrameContentSize, ZSTD_decompress}))
    return std::move(*Bytes);
  return createStringError("an image is damaged; link the file again");
}

static Inventory::Variant readVariant(const BundleReader &Bundle,
                                      const VariantRecord &Record,
                                      size_t FirstImage) {
  Inventory::Variant Result = {FirstImage + Record.Image,
                               Record,
                               std::string(Bundle.text(Record.Symbol)),
                               std::string(Bundle.text(Record.OmittedBecause)),
                               {}};
  for (Aspect A : aspectsIn(Record.RequiredAspects))
    Result.Aspects.emplace_back(
        A, Bundle.originOf(Record, static_cast<unsigned>(A)));
  return Result;
}

static Error addBundle(Inventory &Result, const std::string &Bytes) {
  BundleReader Bundle(*reinterpret_cast<const BundleHeader *>(Bytes.data()));
  size_t FirstImage = Result.Images.size();
  for (const ImageRecord &Record : Bundle.readAll(Bundle.header().Images)) {
    std::string Target(Bundle.text(Record.Device));
    Inventory::Image &I = Result.Images.emplace_back(Inventory::Image{
        {Target},
        Record.Arch.Count ? std::string(Bundle.text(Record.Arch)) : Target,
        fileSuffix(Record.Kind).str(),
        std::string(Bundle.text(Record.Bytes)),
        Record.Bytes.Count});
    if (Record.Flags & Compressed)
      if (Error E = decompress(I.Bytes).moveInto(I.Bytes))
        return E;
  }

  for (const KernelRecord &Record : Bundle.readAll(Bundle.header().Kernels)) {
    Inventory::Kernel &Kernel = Result.Kernels.emplace_back();
    Kernel.Name = Bundle.text(Record.Name);
    Kernel.Properties.DisplayName = Bundle.text(Record.DisplayName);
    Kernel.Properties.Kind = Record.Kind;
    Kernel.Properties.Dimensions = Record.Dimensions;
    Kernel.Properties.ObjectSize = Record.ObjectSize;
    for (const VariantRecord &Each : Bundle.readAll(Record.Variants))
      Kernel.Variants.push_back(readVariant(Bundle, Each, FirstImage));
  }
  return Error::success();
}

static void addBitcode(Inventory &Result, ArrayRef<DeviceCode> Inputs) {
  const std::string *Previous = nullptr;
  for (const DeviceCode &Code : Inputs) {
    if (!Code.Bitcode)
      continue;
    if (std::exchange(Previous, Code.Bitcode.get()) != Code.Bitcode.get())
      Result.Images.push_back(
          {{}, "", ".bc", *Code.Bitcode, Code.Bitcode->size(), Code.Source});
    Inventory::Image &I = Result.Images.back();
    I.Targets.emplace_back(Code.Dev->Name);
    // The first few keep a file's name short.
    if (I.Targets.size() <= 4)
      I.Archs +=
          (I.Archs.empty() ? "" : "-") +
          std::string(Code.Dev->Arch.empty() ? Code.Dev->Name : Code.Dev->Arch);
  }
}

static void addUnbuiltKernels(Inventory &Result, ArrayRef<DeviceCode> Inputs) {
  StringSet<> Seen;
  for (const DeviceCode &Code : Inputs)
    for (const KernelDescription &Kernel : Code.Kernels)
      if (Code.Bitcode && Seen.insert(Kernel.Descriptor).second)
        Result.Kernels.push_back({Kernel.Properties, Kernel.Name, {}});
}

Expected<Inventory> scythe::takeInventory(StringRef Path,
                                          const LinkOptions &Options) {
  std::vector<std::string> Bundles;
  if (Error E = findBundles(Path).moveInto(Bundles))
    return E;
  DeviceCatalog Catalog;
  std::vector<DeviceCode> Inputs;
  if (Error E = readDeviceCode(Path, Catalog).moveInto(Inputs))
    return E;

  Inventory Result;
  for (const std::string &Bundle : Bundles)
    if (Error E = addBundle(Result, Bundle))
      return createFileError(Path, std::move(E));
  addBitcode(Result, Inputs);

  Expected<LinkedCode> Code = linkDeviceCode(Inputs, Options);
  if (!Code) {
    WithColor::warning(errs(), "sycl-inspect")
        << "'" << Path << "' cannot be linked alone, so only its bitcode is "
        << "listed: " << toString(Code.takeError()) << '\n';
    addUnbuiltKernels(Result, Inputs);
    return Result;
  }
  size_t FirstBuilt = Result.Images.size();
  cantFail(addBundle(Result, bundleImages(Code->Kernels, Code->Images).Bytes));
  for (auto [Listed, Built] :
       zip_equal(drop_begin(Result.Images, FirstBuilt), Code->Images)) {
    Listed.Bytes = Built.Bytes;
    Listed.StoredSize = 0;
  }
  return Result;
}
