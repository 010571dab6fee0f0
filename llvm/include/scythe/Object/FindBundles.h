//===- FindBundles.h - Bundles in linked files ------------------*- C++ -*-===//

#ifndef SCYTHE_OBJECT_FINDBUNDLES_H
#define SCYTHE_OBJECT_FINDBUNDLES_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace scythe {

/// Copies of the bundles in an executable, a shared library, an object or an
/// archive. A format::BundleReader can trust them.
llvm::Expected<std::vector<std::string>> findBundles(llvm::StringRef Path);

} // namespace scythe

#endif
