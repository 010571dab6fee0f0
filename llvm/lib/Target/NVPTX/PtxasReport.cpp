//===- PtxasReport.cpp - What ptxas --verbose prints ----------------------===//

#include "PtxasReport.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace scythe;

/// Sets \p Number to the one before \p Unit, if \p Line has that.
static void readNumber(StringRef Line, StringRef Unit, uint32_t &Number) {
  if (size_t End = Line.find(Unit); End != StringRef::npos)
    to_integer(Line.take_front(End).rsplit(' ').second, Number, 10);
}

PtxasReport PtxasReport::parse(StringRef Printed) {
  PtxasReport Report;
  StringRef Function;
  for (StringRef Line : split(Printed.rtrim(), '\n')) {
    if (!Line.empty() && !Line.starts_with("ptxas info") &&
        !Line.contains("bytes stack frame")) {
      Report.Warnings += (Line + "\n").str();
      continue;
    }
    if (StringRef Name = Line.split("Function properties for ").second;
        !Name.empty())
      Function = Name.rtrim();
    format::ResourceUsage &Usage = Report.Usage[Function];
    readNumber(Line, " registers", Usage.Registers);
    readNumber(Line, " bytes stack frame", Usage.StackBytes);
    readNumber(Line, " bytes spill stores", Usage.SpilledBytes);
  }
  return Report;
}
