//===- FindBundles.cpp - Bundles in linked files --------------------------===//

#include "scythe/Object/FindBundles.h"

#include "ArchiveMembers.h"
#include "scythe/Format/BundleChecks.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;
using namespace llvm::object;
using namespace scythe::format;

/// A stripped program has no symbol for its bundle.
static Error searchIn(StringRef Bytes, uint64_t Address,
                      std::vector<std::string> &Found) {
  StringRef Magic(BundleMagic, sizeof(BundleMagic));
  for (size_t At = 0; (At = Bytes.find(Magic, At)) != StringRef::npos; ++At) {
    BundleHeader Header = {};
    if (Bytes.size() - At < sizeof(Header))
      break;
    std::memcpy(&Header, Bytes.data() + At, sizeof(Header));
    if ((Address + At) % BundleAlignment != 0 || !startsBundle(Header))
      continue;
    if (!BundleReader(Header).hasKnownVersion())
      return createStringError("its device code has format version " +
                               Twine(Header.Version) +
                               "; inspect it with the release that linked it");
    std::string &Copy = Found.emplace_back(Bytes.substr(At, Header.Size));
    if (!isSoundBundle(Copy))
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
    Expected<std::vector<Archive::Child>> Children =
        scythe::listMembers(*Library);
    if (!Children)
      return Children.takeError();
    for (const Archive::Child &Child : *Children) {
      // Members may be bitcode, or anything else.
      Expected<std::unique_ptr<Binary>> Member = Child.getAsBinary();
      if (!errorToBool(Member.takeError()))
        if (Error E = searchIn(**Member, Found))
          return E;
    }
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
