//===- Backends.h - The constructors of the back ends -----------*- C++ -*-===//

#ifndef SCYTHE_TARGET_BACKENDS_H
#define SCYTHE_TARGET_BACKENDS_H

#include "scythe/Target/Backend.h"

namespace scythe {

#define SCYTHE_FAMILY(ID, ...)                                                 \
  std::unique_ptr<Backend> create##ID##Backend(const BuildSettings &Settings);
#include "scythe/Target/DeviceConfigFile.inc"

} // namespace scythe

#endif
