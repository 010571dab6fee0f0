//===- Summaries.h - What copies of a kernel must share ---------*- C++ -*-===//

#ifndef SCYTHE_SUMMARIES_H
#define SCYTHE_SUMMARIES_H

#include "KernelEntry.h"

#include "scythe/Object/KernelReport.h"

namespace scythe {

/// Differs between two passes if they lay out what \p Kernel captures in other
/// ways, or mean another lambda by the name of one that it depends on. Code
/// under #ifdef can do both: captures are ordered by first use, and lambdas are
/// named by number.
CaptureLayout summarizeLayout(const KernelEntry &Kernel);

/// The kernel's own statements, after macros and without comments. Empty if
/// another file has them.
std::string summarizeBody(const KernelEntry &Kernel);

} // namespace scythe

#endif
