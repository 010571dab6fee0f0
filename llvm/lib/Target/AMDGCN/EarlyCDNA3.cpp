//===- EarlyCDNA3.cpp - gfx940 and gfx941 ---------------------------------===//

#include "EarlyCDNA3.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace scythe;

std::string scythe::forceCacheBitsOnStores(StringRef Assembly) {
  // Inline assembly may have a label before its instruction.
  Regex Store("^([^;]*:)?[ \t]*(global|flat|scratch|t?buffer)_store_");
  std::string Result;
  for (StringRef Line : split(Assembly, '\n')) {
    if (!Line.contains("_store_") || !Store.match(Line)) {
      Result += Line;
    } else {
      StringRef Instruction = Line.split(';').first.split("//").first.rtrim();
      Result += Instruction;
      for (StringRef Bit : {" sc0", " sc1"})
        if (!Instruction.contains(Bit))
          Result += Bit;
    }
    Result += '\n';
  }
  return Result;
}

void scythe::relabelAsEarlyCDNA3(std::string &CodeObject, const Device &Dev) {
  static_assert(ELF::EF_AMDGPU_MACH == 0xff, "the machine is the low byte");
  CodeObject[offsetof(ELF::Elf64_Ehdr, e_flags)] =
      static_cast<char>(Dev.ELFMachine);

  // The first is in the metadata, which precedes all other contents. The names
  // are equally long, so nothing moves.
  std::string Triple = std::string(Dev.family().Triple) + "--";
  size_t Name = CodeObject.find(Triple + std::string(Dev.Processor));
  CodeObject.replace(Name + Triple.size(), Dev.Processor.size(),
                     Dev.Arch.substr(0, Dev.Processor.size()));
}
