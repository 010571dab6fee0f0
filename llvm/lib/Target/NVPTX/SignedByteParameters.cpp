//===- SignedByteParameters.cpp - Extend them after the load --------------===//

#include "SignedByteParameters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

std::string scythe::splitSignedByteLoads(StringRef PTX) {
  std::string Result;
  raw_string_ostream OS(Result);
  ListSeparator Newline("\n");
  for (StringRef Line : split(PTX, '\n')) {
    OS << Newline;
    auto [Opcode, Rest] = getToken(Line);
    StringRef Operands = Rest.ltrim();
    if (Opcode == "ld.param.s8" && Operands.starts_with("%rs"))
      OS << formatv("\tld.param.b8 \t{0}\n\tcvt.s16.s8 \t{1}, {1};", Operands,
                    Operands.split(',').first);
    else
      OS << Line;
  }
  return Result;
}
