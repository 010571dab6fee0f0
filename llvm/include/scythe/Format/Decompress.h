//===- Decompress.h - Images that are Zstandard frames ----------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_FORMAT_DECOMPRESS_H
#define SCYTHE_FORMAT_DECOMPRESS_H

#include "scythe/Format/Limits.h"

#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace scythe::format {

/// ZSTD_getFrameContentSize and ZSTD_decompress, which libsycl does not link.
struct Zstandard {
  unsigned long long (*ContentSize)(const void *Frame, std::size_t);
  std::size_t (*Decompress)(void *To, std::size_t, const void *Frame,
                            std::size_t);
};

/// Nothing if the frame is damaged, or states a size that memory cannot hold.
inline std::optional<std::string> decompressImage(std::string_view Frame,
                                                  const Zstandard &Library) {
  // A block takes at least 4 bytes, and gives at most 128 KiB.
  constexpr std::uint64_t BestRatio = (128 << 10) / 4;
  std::uint64_t Size = Library.ContentSize(Frame.data(), Frame.size());
  if (Size > MaxImageBytes || Size > Frame.size() * BestRatio)
    return std::nullopt;
  // Not cleared, so that a size that is wrong costs neither time nor pages.
  std::unique_ptr<char, void (*)(void *)> Room(
      static_cast<char *>(std::malloc(Size)), std::free);
  if (!Room ||
      Library.Decompress(Room.get(), Size, Frame.data(), Frame.size()) != Size)
    return std::nullopt;
  return std::string(Room.get(), Size);
}

} // namespace scythe::format

#endif
