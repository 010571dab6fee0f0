//===- DeviceConfigReader.h - Records in YAML -------------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_DEVICECONFIGREADER_H
#define SCYTHE_TARGET_DEVICECONFIGREADER_H

#include "scythe/Target/DeviceTable.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

#include <vector>

namespace scythe {

/// Each record of \p Text is a copy of one in DeviceConfigFile.td, with some
/// fields changed. They come in the order of their names.
llvm::Expected<std::vector<Device>> readDeviceConfig(llvm::StringRef Text,
                                                     llvm::StringRef FileName,
                                                     llvm::StringSaver &Saver);

} // namespace scythe

#endif
