//===- MergePasses.h - What all passes read ---------------------*- C++ -*-===//
//
// Build tools and compiler caches learn what an object depends on from -M and
// -E. A device pass may read text that the host's does not, so both must cover
// it, or a change there would leave an old kernel in the program.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_DRIVER_MERGEPASSES_H
#define SCYTHE_DRIVER_MERGEPASSES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace scythe {

/// The host's dependency file, with the devices' prerequisites in its rule.
std::string mergeDependencies(llvm::StringRef Host,
                              llvm::ArrayRef<std::string> Devices,
                              bool AddPhonyTargets);

/// A dependency file without the prerequisites that have the file names of
/// \p Paths, and without their phony targets.
std::string removeDependencies(llvm::StringRef File,
                               llvm::ArrayRef<std::string> Paths);

/// The host's preprocessed text, then a line marker for each file that only a
/// device reads, and a comment with a hash of the devices' text.
std::string mergePreprocessed(llvm::StringRef Host,
                              llvm::ArrayRef<std::string> Devices);

} // namespace scythe

#endif
