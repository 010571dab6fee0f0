#include "src/number_format.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <iomanip>
#include <sstream>

namespace {

using sycl::detail::number_format;

template <class T>
std::string streamed(const number_format &format, T value) {
  std::ostringstream out;
  out << std::setbase(format.base) << std::setprecision(format.precision)
      << (format.shows_base ? std::showbase : std::noshowbase)
      << (format.shows_sign ? std::showpos : std::noshowpos);
  if (format.notation == std::chars_format::fixed)
    out << std::fixed;
  else if (format.notation == std::chars_format::scientific)
    out << std::scientific;
  else if (format.notation == std::chars_format::hex)
    out << std::hexfloat;
  out << value;
  return out.str();
}

template <class T>
void check_integers(const number_format &format) {
  using limits = std::numeric_limits<T>;
  for (T value : {T(0), T(9), T(-1), limits::min(), limits::max()})
    EXPECT_EQ(format.integer_text(value), streamed(format, value));
}

TEST(number_format, WritesIntegersAsAStreamDoes) {
  number_format format;
  for (int base : {8, 10, 16})
    for (int shown = 0; shown < 4; ++shown) {
      format.base = base;
      format.shows_base = (shown & 1) != 0;
      format.shows_sign = (shown & 2) != 0;
      check_integers<std::int16_t>(format);
      check_integers<std::int32_t>(format);
      check_integers<std::int64_t>(format);
      check_integers<std::uint64_t>(format);
    }
}

TEST(number_format, WritesRealsAsAStreamDoes) {
  using limits = std::numeric_limits<double>;
  using notation = std::chars_format;
  number_format format;
  for (notation each : {notation::general, notation::fixed,
                        notation::scientific, notation::hex})
    for (int precision : {-1, 0, 1, 6, 17, 4096})
      for (double value :
           {0.0, 0.1, 2.5, 1e-5, 123456789.0, limits::min(), limits::max(),
            limits::infinity(), limits::quiet_NaN()}) {
        format.notation = each;
        format.precision = precision;
        format.shows_sign = precision % 2 == 0;
        EXPECT_EQ(format.real_text(value), streamed(format, value));
        EXPECT_EQ(format.real_text(-value), streamed(format, -value));
      }
}

} // namespace
