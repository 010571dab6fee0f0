//===- HostObjects.h - Images, for the host's linker ------------*- C++ -*-===//

#ifndef SCYTHE_LINK_HOSTOBJECTS_H
#define SCYTHE_LINK_HOSTOBJECTS_H

#include "scythe/Link/LinkStage.h"

namespace scythe {

/// An object with the bundle, the descriptors and their registration.
llvm::Expected<std::string> emitWrapper(const LinkedCode &Code,
                                        const llvm::Triple &Host);

/// The wrapper needs these.
llvm::Expected<std::string> archiveCPUImages(const LinkedCode &Code,
                                             const llvm::Triple &Host);

/// Links \p Inputs into one ELF object that any linker takes. It includes the
/// object at \p HostObjectPath, unless that is empty, and tells a later link
/// stage which kernels it holds.
llvm::Expected<std::string> finishObject(llvm::ArrayRef<DeviceCode> Inputs,
                                         llvm::StringRef HostObjectPath,
                                         const LinkOptions &Options);

} // namespace scythe

#endif
