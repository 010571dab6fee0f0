//===- NarrowInstructions.cpp - Some of 16 bits, done in 32 ---------------===//

#include "NarrowInstructions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

static constexpr StringLiteral ByteParameterLoad = "ld.param.s8";
static constexpr StringLiteral Arithmetic[] = {
    // The negative of -32768 stays positive. A difference may be a negative.
    "abs.s16", "neg.s16", "sub.s16",
    // These become pairs of halves, and a comparison may take the wrong one.
    "max.s16", "max.u16", "min.s16", "min.u16"};

/// Leaves the result in %wide0.
static void writeWide(raw_ostream &OS, StringRef Opcode,
                      ArrayRef<StringRef> Inputs) {
  if (Opcode == ByteParameterLoad) {
    OS << formatv("\t{0} \t%wide0, {1};\n", Opcode, join(Inputs, ", "));
    return;
  }
  StringRef Stem = Opcode.drop_back(2);
  std::string Registers = "%wide0";
  for (auto [Index, Input] : enumerate(Inputs)) {
    OS << formatv("\tcvt.{0}32.{0}16 \t%wide{1}, {2};\n", Stem.back(), Index,
                  Input);
    Registers += ", %wide" + utostr(Index);
  }
  OS << formatv("\t{0}32 \t{1};\n", Stem, Registers);
}

static void rewriteLine(raw_ostream &OS, StringRef Line) {
  auto [Opcode, Rest] = getToken(Line);
  Rest = Rest.ltrim().rtrim(';');
  if ((Opcode != ByteParameterLoad && !is_contained(Arithmetic, Opcode)) ||
      !Rest.starts_with("%rs")) {
    OS << Line;
    return;
  }
  SmallVector<StringRef> Operands =
      map_to_vector(split(Rest, ','), [](StringRef S) { return S.trim(); });
  OS << "\t{\n\t.reg .b32 \t%wide<2>;\n";
  writeWide(OS, Opcode, ArrayRef(Operands).drop_front());
  OS << "\tcvt.u16.u32 \t" << Operands.front() << ", %wide0;\n\t}";
}

std::string scythe::widenNarrowInstructions(StringRef PTX) {
  std::string Result;
  raw_string_ostream OS(Result);
  ListSeparator Newline("\n");
  bool IsUsersOwn = false;
  for (StringRef Line : split(PTX, '\n')) {
    // Inline assembly need not have one instruction on a line.
    if (Line.trim() ==
        (IsUsersOwn ? "// end inline asm" : "// begin inline asm"))
      IsUsersOwn = !IsUsersOwn;
    OS << Newline;
    if (IsUsersOwn)
      OS << Line;
    else
      rewriteLine(OS, Line);
  }
  return Result;
}
