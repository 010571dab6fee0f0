//===- Table.h - Text in columns --------------------------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_TABLE_H
#define SCYTHE_SUPPORT_TABLE_H

#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace scythe {

/// Rows of equal length. The first holds the headings.
using Table = std::vector<std::vector<std::string>>;

/// As Markdown. A column with nothing under its heading is left out.
void printTable(llvm::raw_ostream &OS, const Table &Rows);

} // namespace scythe

#endif
