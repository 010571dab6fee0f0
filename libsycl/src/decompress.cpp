#include "src/decompress.hpp"

#include "src/os.hpp"
#include "src/support.hpp"

namespace sycl::detail {
namespace {

/// Opened on first use, since most programs have no compressed image.
struct zstd_library {
  zstd_library() {
    os::shared_library library({{"libzstd.so.1"}, {"libzstd.dll", "zstd.dll"}});
    library.bind(content_size, "ZSTD_getFrameContentSize");
    library.bind(decompress, "ZSTD_decompress");
  }

  unsigned long long (*content_size)(const void *frame, std::size_t) = nullptr;
  std::size_t (*decompress)(void *to, std::size_t, const void *frame,
                            std::size_t) = nullptr;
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
  std::uint64_t size = zstd->content_size(frame.data(), frame.size());
  std::string bytes(size <= UINT32_MAX ? size : 0, '\0');
  if (zstd->decompress(bytes.data(), bytes.size(), frame.data(),
                       frame.size()) != size)
    fail(errc::runtime, "its image is corrupt; link the program again");
  return bytes;
}

} // namespace sycl::detail
