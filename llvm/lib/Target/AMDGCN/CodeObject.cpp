//===- CodeObject.cpp - The metadata of an HSA code object ----------------===//

#include "CodeObject.h"

#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace scythe;

static Expected<StringRef> findMetadata(StringRef CodeObject) {
  auto File = object::ELF64LEFile::create(CodeObject);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();

  StringRef Metadata;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    Error Problem = Error::success();
    for (const auto &Note : File->notes(Section, Problem))
      if (Note.getName() == "AMDGPU" &&
          Note.getType() == ELF::NT_AMDGPU_METADATA)
        Metadata = Note.getDescAsStringRef(Section.sh_addralign);
    if (Problem)
      return Problem;
  }
  return Metadata;
}

Expected<StringMap<format::ResourceUsage>>
scythe::readResourceUsage(StringRef CodeObject) {
  Expected<StringRef> Metadata = findMetadata(CodeObject);
  if (!Metadata)
    return Metadata.takeError();
  msgpack::Document Document;
  if (!Document.readFromBlob(*Metadata, /*Multi=*/false))
    return createStringError("the code object has no metadata");

  StringMap<format::ResourceUsage> Usage;
  for (msgpack::DocNode &Node :
       Document.getRoot().getMap()["amdhsa.kernels"].getArray(true)) {
    msgpack::MapDocNode &Kernel = Node.getMap();
    auto Number = [&](StringRef Key) -> uint32_t {
      return Kernel[Key].isEmpty() ? 0 : Kernel[Key].getUInt();
    };
    constexpr uint32_t RegisterBytes = 4;
    Usage[Kernel[".name"].getString()] = {
        Number(".vgpr_count"), Number(".sgpr_count"),
        RegisterBytes *
            (Number(".vgpr_spill_count") + Number(".sgpr_spill_count")),
        Number(".private_segment_fixed_size"), 0};
  }
  return Usage;
}
