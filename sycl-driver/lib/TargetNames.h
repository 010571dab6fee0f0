//===- TargetNames.h - Help with the names of targets -----------*- C++ -*-===//

#ifndef SCYTHE_TARGETNAMES_H
#define SCYTHE_TARGETNAMES_H

#include "scythe/Target/DeviceCatalog.h"

namespace scythe {

/// Each continues a message that says that the name is unknown.
std::string explainUnknownTarget(const DeviceCatalog &Catalog,
                                 llvm::StringRef Name);
/// \p Among may be null.
std::string explainUnknownArch(const DeviceCatalog &Catalog,
                               llvm::StringRef Arch, const Family *Among);

/// The archs of this machine's GPUs. \p Tool prints them; it is LLVM's
/// offload-arch if that is empty.
llvm::Expected<std::vector<std::string>> findNativeArchs(llvm::StringRef Tool);

} // namespace scythe

#endif
