//===- LikelyCaptures.h - What a kernel will probably take ------*- C++ -*-===//

#ifndef SCYTHE_LIKELYCAPTURES_H
#define SCYTHE_LIKELYCAPTURES_H

#include "KernelEntry.h"

#include "scythe/IR/Tuning.h"

namespace scythe {

/// The row lengths of the local accessors that \p Kernel captures, as their
/// variables are initialised. The runtime checks them, so they may be wrong.
std::vector<format::CapturedValue> guessCaptures(const KernelEntry &Kernel);

} // namespace scythe

#endif
