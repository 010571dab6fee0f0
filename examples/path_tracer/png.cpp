// A PNG writer that does not compress, and so needs no library.

#include "png.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace {

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::uint32_t crc32(const std::string &bytes) {
  std::uint32_t crc = ~0U;
  for (unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit)
      crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320U : 0);
  }
  return ~crc;
}

std::uint32_t adler32(const std::string &bytes) {
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (unsigned char byte : bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high << 16 | low;
}

/// A zlib stream of stored blocks.
std::string store(const std::string &bytes) {
  std::string stream = "\x78\x01";
  for (std::size_t done = 0; done < bytes.size();) {
    std::size_t size = std::min<std::size_t>(0xFFFF, bytes.size() - done);
    bool is_last = done + size == bytes.size();
    stream += {static_cast<char>(is_last), static_cast<char>(size),
               static_cast<char>(size >> 8), static_cast<char>(~size),
               static_cast<char>(~size >> 8)};
    stream.append(bytes, done, size);
    done += size;
  }
  return stream + big_endian(adler32(bytes));
}

std::string chunk(const std::string &type, const std::string &data) {
  return big_endian(data.size()) + type + data + big_endian(crc32(type + data));
}

} // namespace

void write_png(const std::string &path, const std::vector<pixel> &pixels,
               std::uint32_t width) {
  std::uint32_t height = pixels.size() / width;
  std::string rows;
  for (std::size_t y = 0; y < height; ++y) {
    rows += '\0'; // The row is not filtered.
    rows.append(reinterpret_cast<const char *>(&pixels[y * width]),
                width * sizeof(pixel));
  }
  const std::string rgb_8_bit{8, 2, 0, 0, 0};

  std::ofstream file(path, std::ios::binary);
  file << "\x89PNG\r\n\x1a\n"
       << chunk("IHDR", big_endian(width) + big_endian(height) + rgb_8_bit)
       << chunk("IDAT", store(rows)) << chunk("IEND", "");
  file.close();
  if (!file)
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + path);
}
