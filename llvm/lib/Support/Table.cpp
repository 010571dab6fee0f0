//===- Table.cpp - Text in columns ----------------------------------------===//

#include "scythe/Support/Table.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace scythe;

void scythe::printTable(raw_ostream &OS, const Table &Rows) {
  // One long cell must not widen every row.
  constexpr size_t MaxPadding = 32;
  std::vector<size_t> Widths(Rows.front().size());
  for (const std::vector<std::string> &Row : drop_begin(Rows))
    for (auto [Width, Cell, Heading] : zip_equal(Widths, Row, Rows.front()))
      if (!Cell.empty())
        Width = std::max(
            {Width, std::min(Cell.size(), MaxPadding), Heading.size()});

  for (const auto &[Index, Row] : enumerate(Rows)) {
    for (auto [Width, Cell] : zip_equal(Widths, Row))
      if (Width)
        OS << "| " << left_justify(Cell, Width) << ' ';
    OS << "|\n";
    if (Index != 0)
      continue;
    for (size_t Width : Widths)
      if (Width)
        OS << '|' << std::string(Width + 2, '-');
    OS << "|\n";
  }
}
