// Small tools that the whole library uses.

#ifndef LIBSYCL_SRC_SUPPORT_HPP
#define LIBSYCL_SRC_SUPPORT_HPP

#include <sycl/exception.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sycl::detail {

template <class... Parts>
std::string concat(const Parts &...parts) {
  std::string text;
  auto append = [&](const auto &part) {
    if constexpr (std::is_integral_v<std::decay_t<decltype(part)>>)
      text += std::to_string(part);
    else
      text += part;
  };
  (append(parts), ...);
  return text;
}

template <class Range>
std::string join(const Range &words, const char *separator) {
  std::string text;
  for (const auto &word : words)
    text += concat(text.empty() ? "" : separator, word);
  return text;
}

/// Leaves out empty pieces.
inline std::vector<std::string_view> split(std::string_view text,
                                           char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::size_t length = std::min(text.find(separator), text.size());
    if (length != 0)
      pieces.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

inline std::string_view trim(std::string_view text) {
  constexpr char blanks[] = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Removes \p start from \p text, if that begins with it.
inline bool consume(std::string_view &text, std::string_view start) {
  const bool is_there = text.substr(0, start.size()) == start;
  text.remove_prefix(is_there ? start.size() : 0);
  return is_there;
}

template <class T, class Predicate>
void erase_where(std::vector<T> &items, Predicate is_unwanted) {
  items.erase(std::remove_if(items.begin(), items.end(), is_unwanted),
              items.end());
}

/// What a table of pairs has for \p name, or null.
template <class Table>
auto *look_up(const Table &table, std::string_view name) {
  auto found = std::find_if(std::begin(table), std::end(table),
                            [&](auto &entry) { return entry.first == name; });
  return found == std::end(table) ? nullptr : &found->second;
}

template <class... Parts>
[[noreturn, gnu::cold]] void fail(errc code, const Parts &...message) {
  throw exception(code, concat(message...));
}

/// For what cannot be thrown.
template <class... Parts>
void warn(const Parts &...message) {
  std::fputs(concat("libsycl: ", message..., "\n").c_str(), stderr);
}

constexpr bool is_power_of_two(std::uint64_t n) {
  return n != 0 && (n & (n - 1)) == 0;
}

constexpr std::uint64_t divide_up(std::uint64_t n, std::uint64_t divisor) {
  // Every launch asks, mostly with a power of two, and a division is slow.
  if (is_power_of_two(divisor))
    return (n >> __builtin_ctzll(divisor)) + ((n & (divisor - 1)) != 0);
  return n / divisor + (n % divisor != 0);
}

constexpr std::uint64_t align_up(std::uint64_t n, std::uint64_t alignment) {
  return divide_up(n, alignment) * alignment;
}

inline void *aligned_within(void *block, std::size_t alignment) {
  auto address = reinterpret_cast<std::uintptr_t>(block);
  return static_cast<char *>(block) + (align_up(address, alignment) - address);
}

constexpr std::uint64_t floor_power_of_two(std::uint64_t n) {
  return std::uint64_t{1} << (63 - __builtin_clzll(n | 1));
}

inline std::int64_t now_in_nanoseconds() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

} // namespace sycl::detail

#endif
