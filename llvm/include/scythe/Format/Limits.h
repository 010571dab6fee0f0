//===- Limits.h - How large the tools' inputs may be ------------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM. Stored
// files and users' scripts rely on these, so a limit may rise but never fall.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_LIMITS_H
#define SCYTHE_FORMAT_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace scythe::format {

/// Of one image, before any compression.
inline constexpr std::uint64_t MaxImageBytes = UINT32_MAX;

/// Of one list of targets or archs, with its commas.
inline constexpr std::size_t MaxTargetListBytes = 64 << 10;

inline constexpr std::size_t MaxDeviceFileBytes = 1 << 20;
inline constexpr std::size_t MaxDeviceFileRecords = 4096;
inline constexpr std::size_t MaxRecordNameBytes = 255;

} // namespace scythe::format

#endif
