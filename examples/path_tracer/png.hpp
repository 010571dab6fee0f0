#ifndef PATH_TRACER_PNG_HPP
#define PATH_TRACER_PNG_HPP

#include <cstdint>
#include <string>
#include <vector>

struct pixel {
  std::uint8_t red, green, blue;
};

/// Writes rows of `width` pixels, top row first. Throws std::system_error.
void write_png(const std::string &path, const std::vector<pixel> &pixels,
               std::uint32_t width);

#endif
