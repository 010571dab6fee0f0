//===- FindBundles.cpp - Bundles in linked files --------------------------===//

#include "scythe/Object/FindBundles.h"

#include "scythe/Format/BundleReader.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;
using namespace llvm::object;
using namespace scythe::format;

/// Whether every offset and index stays within the bundle.
static bool isSound(const BundleReader &Bundle) {
  const BundleHeader &Header = Bundle.header();
  auto Fits = [&](auto... Spans) {
    auto One = [&](auto Span) {
      size_t Size = Bundle.storedSize<decltype(Bundle.read(Span, 0))>();
      return Span.Offset <= Header.Size &&
             Span.Count <= (Header.Size - Span.Offset) / Size;
    };
    return (One(Spans) && ...);
  };
  auto IsSoundImage = [&](const ImageRecord &I) {
    return I.Kind <= ImageKind::NativeCPU &&
           Fits(I.Device, I.Arch, I.BuildOptions, I.Bytes);
  };
  auto IsSoundVariant = [&](const VariantRecord &V) {
    return V.Image < Header.Images.Count &&
           Fits(V.Symbol, V.OmittedBecause, V.AspectOrigins, V.Variables,
                V.Failures) &&
           all_of(Bundle.readAll(V.AspectOrigins), Fits) &&
           all_of(Bundle.readAll(V.Failures), Fits);
  };
  auto IsSoundKernel = [&](const KernelRecord &K) {
    return K.Kind <= KernelKind::Partitioned && K.Dimensions <= NumAxes &&
           Fits(K.DisplayName, K.Identity, K.Variants, K.Name, K.Parameters,
                K.Constants) &&
           all_of(Bundle.readAll(K.Variants), IsSoundVariant);
  };
  return Fits(Header.Images, Header.Kernels) &&
         all_of(Bundle.readAll(Header.Images), IsSoundImage) &&
         all_of(Bundle.readAll(Header.Kernels), IsSoundKernel);
}

/// A stripped program has no symbol for its bundle.
static Error searchIn(StringRef Bytes, uint64_t Address,
                      std::vector<std::string> &Found) {
  StringRef Magic(BundleMagic, sizeof(BundleMagic));
  for (size_t At = 0; (At = Bytes.find(Magic, At)) != StringRef::npos; ++At) {
    BundleHeader Header = {};
    if (Bytes.size() - At < sizeof(Header))
      break;
    std::memcpy(&Header, Bytes.data() + At, sizeof(Header));
    // The runtime and the compiler hold the magic number too.
    if ((Address + At) % BundleAlignment != 0 ||
        !isUInt<8>(Header.ProgramVersion) || Header.Version == 0 ||
        !isUInt<8>(Header.Version))
      continue;
    if (!BundleReader(Header).hasKnownVersion())
      return createStringError("its device code has format version " +
                               Twine(Header.Version) +
                               "; inspect it with the release that linked it");
    std::string &Copy = Found.emplace_back(Bytes.substr(At, Header.Size));
    if (Copy.size() != Header.Size || Copy.size() < sizeof(Header) ||
        !isSound(BundleReader(*reinterpret_cast<BundleHeader *>(Copy.data()))))
      return createStringError("its device code is damaged; link it again");
    At += Header.Size - 1;
  }
  return Error::success();
}

static Error searchIn(const Binary &File, std::vector<std::string> &Found) {
  if (const auto *Object = dyn_cast<ObjectFile>(&File)) {
    for (const SectionRef &Section : Object->sections()) {
      if (!Section.isData())
        continue;
      Expected<StringRef> Bytes = Section.getContents();
      if (Error E = Bytes ? searchIn(*Bytes, Section.getAddress(), Found)
                          : Bytes.takeError())
        return E;
    }
  } else if (const auto *Library = dyn_cast<Archive>(&File)) {
    Error Problem = Error::success();
    for (const Archive::Child &Child : Library->children(Problem)) {
      // Members may be bitcode, or anything else.
      Expected<std::unique_ptr<Binary>> Member = Child.getAsBinary();
      if (!errorToBool(Member.takeError()))
        if (Error E = searchIn(**Member, Found))
          return E;
    }
    return Problem;
  }
  return Error::success();
}

Expected<std::vector<std::string>> scythe::findBundles(StringRef Path) {
  LLVMContext Context;
  Expected<OwningBinary<Binary>> File = createBinary(Path, &Context);
  std::vector<std::string> Found;
  if (Error E = File ? searchIn(*File->getBinary(), Found) : File.takeError())
    return createFileError(Path, std::move(E));
  return Found;
}
