#include "src/transfer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace sycl::detail {
namespace {

/// Walks a region in the longest runs of consecutive bytes.
class region_cursor {
public:
  explicit region_cursor(const memory_region &region) : region_(region) {
    if (region.row_count > 1 && region.row_pitch != region.row_bytes)
      return;
    region_.row_bytes *= region.row_count;
    region_.row_count = 1;
    if (region.plane_pitch == region_.row_bytes) {
      region_.row_bytes *= region.plane_count;
      region_.plane_count = 1;
    }
  }

  bool at_end() const { return done_ == region_.bytes(); }
  std::size_t run() const { return region_.row_bytes - column(); }
  void advance(std::size_t bytes) { done_ += bytes; }

  char *address() const {
    std::size_t row = done_ / region_.row_bytes;
    return static_cast<char *>(const_cast<void *>(region_.start)) +
           row / region_.row_count * region_.plane_pitch +
           row % region_.row_count * region_.row_pitch + column();
  }

private:
  std::size_t column() const { return done_ % region_.row_bytes; }

  memory_region region_;
  std::size_t done_ = 0;
};

void fill_run(stream &target, char *destination, std::size_t bytes,
              const char *pattern, std::size_t size, std::size_t max_native) {
  // The widest native pattern that divides both the pattern and the address.
  std::size_t unit =
      reinterpret_cast<std::uintptr_t>(destination) | size | max_native;
  unit &= ~unit + 1;
  if (std::memcmp(pattern, pattern + unit, size - unit) == 0)
    return target.fill(destination, pattern, unit, bytes);

  // Spells out one element, then doubles what is there.
  for (std::size_t at = 0; at < size; at += unit)
    target.fill(destination + at, pattern + at, unit, unit);
  for (std::size_t filled = size; filled < bytes; filled *= 2)
    target.copy(destination + filled, destination,
                std::min(filled, bytes - filled));
}

} // namespace

void copy_region(stream &target, const memory_region &destination,
                 const memory_region &source) {
  region_cursor to(destination);
  for (region_cursor from(source); !from.at_end();) {
    std::size_t bytes = std::min(from.run(), to.run());
    if (to.address() != from.address())
      target.copy(to.address(), from.address(), bytes);
    from.advance(bytes);
    to.advance(bytes);
  }
}

void fill_region(stream &target, const memory_region &destination,
                 const void *pattern, std::size_t pattern_size,
                 std::size_t max_native_pattern) {
  for (region_cursor to(destination); !to.at_end(); to.advance(to.run()))
    fill_run(target, to.address(), to.run(), static_cast<const char *>(pattern),
             pattern_size, max_native_pattern);
}

} // namespace sycl::detail
