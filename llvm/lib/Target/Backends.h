//===- Backends.h - The constructors of the back ends -----------*- C++ -*-===//

#ifndef SCYTHE_TARGET_BACKENDS_H
#define SCYTHE_TARGET_BACKENDS_H

#include "scythe/Target/Backend.h"

namespace scythe {

using BackendFactory = std::unique_ptr<Backend>(const BuildSettings &Settings);

#define SCYTHE_FAMILY(ID, Folder, ...) BackendFactory create##Folder##Backend;
#include "scythe/Target/DeviceConfigFile.inc"

} // namespace scythe

#endif
