#include "src/decompress.hpp"

#include "scythe/Format/Decompress.h"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

namespace sycl::detail {
namespace {

/// Opened on first use, since most programs have no compressed image.
struct zstd_library : scythe::format::Zstandard {
  zstd_library() {
    os::shared_library library({{"libzstd.so.1"}, {"libzstd.dll", "zstd.dll"}});
    library.bind(ContentSize, "ZSTD_getFrameContentSize");
    library.bind(Decompress, "ZSTD_decompress");
  }
};

} // namespace

std::string decompress(std::string_view frame) {
  const zstd_library *zstd = nullptr;
  try {
    zstd = &immortal<zstd_library>();
  } catch (const exception &error) {
    fail(errc::runtime, error.what(),
         "; install Zstandard, or link without --offload-compress");
  }
  auto bytes = scythe::format::decompressImage(frame, *zstd);
  if (!bytes)
    fail(errc::runtime, "its image is corrupt; link the program again");
  return std::move(*bytes);
}

} // namespace sycl::detail
