//===- ToolOutput.cpp - Whether a tool wrote all of its output ------------===//

#include "scythe/Support/ToolOutput.h"

#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace scythe;

bool scythe::isCutShort(StringRef Output) {
  if (!Output.starts_with(ELF::ElfMagic) ||
      object::getElfArchType(Output) != std::pair<unsigned char, unsigned char>(
                                            ELF::ELFCLASS64, ELF::ELFDATA2LSB))
    return false;
  // One of these tables comes last.
  auto File = expectedToOptional(object::ELF64LEFile::create(Output));
  return !File || errorToBool(File->sections().takeError()) ||
         errorToBool(File->program_headers().takeError());
}

Error scythe::wroteOnlyPart(StringRef Tool, StringRef Path) {
  return createStringError("'" + Tool + "' wrote only part of its output '" +
                           Path + "'; is the disk full?");
}
