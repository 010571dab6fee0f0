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

/// Links \p Inputs into one file that needs no link stage: the wrapper, the
/// CPU's code, and a list of its kernels for any later link stage.
llvm::Expected<std::string> finishAsObject(llvm::ArrayRef<DeviceCode> Inputs,
                                           const LinkOptions &Options);
/// The same, for the host's pass to take in.
llvm::Expected<std::string> finishAsBitcode(llvm::ArrayRef<DeviceCode> Inputs,
                                            const LinkOptions &Options);

} // namespace scythe

#endif
