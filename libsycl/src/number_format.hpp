// Numbers as std::ostream writes them in the classic locale. The runtime cannot
// use streams themselves: see "The runtime" in docs/design.md.

#ifndef LIBSYCL_SRC_NUMBER_FORMAT_HPP
#define LIBSYCL_SRC_NUMBER_FORMAT_HPP

#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <type_traits>

namespace sycl::detail {

struct number_format {
  template <class Integer>
  std::string integer_text(Integer value) const {
    if (base == 10)
      return (shows_sign && std::is_signed_v<Integer> && value >= 0 ? "+"
                                                                    : "") +
             std::to_string(value);
    std::make_unsigned_t<Integer> bits = value;
    std::string text = shows_base && bits != 0 ? (base == 16 ? "0x" : "0") : "";
    char digits[std::numeric_limits<decltype(bits)>::digits];
    return text.append(digits,
                       std::to_chars(digits, std::end(digits), bits, base).ptr);
  }

  std::string real_text(double value) const {
    std::string text = std::signbit(value) ? "-" : shows_sign ? "+" : "";
    value = std::fabs(value);
    int places = precision < 0 ? default_precision : precision;
    std::string digits(std::numeric_limits<double>::max_exponent10 + 2 + places,
                       '\0');
    char *begin = digits.data();
    char *limit = begin + digits.size();
    if (notation != std::chars_format::hex)
      return text.append(
          begin, std::to_chars(begin, limit, value, notation, places).ptr);
    return text.append(std::isfinite(value) ? "0x" : "")
        .append(begin, std::to_chars(begin, limit, value, notation).ptr);
  }

  static constexpr int default_precision = 6;

  int base = 10;
  std::chars_format notation = std::chars_format::general;
  bool shows_base = false;
  bool shows_sign = false;
  int precision = default_precision;
  int width = 0;
};

} // namespace sycl::detail

#endif
