#include "src/stream_printer.hpp"

#include "src/number_format.hpp"

#include <sycl/stream.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace sycl::detail {
namespace {

using kind = stream_entry_kind;

void apply(stream_manipulator which, number_format &format) {
  switch (which) {
  case dec:
  case hex:
  case oct:
    format.base = which == dec ? 10 : which == hex ? 16 : 8;
    break;
  case showbase:
  case noshowbase:
    format.shows_base = which == showbase;
    break;
  case showpos:
  case noshowpos:
    format.shows_sign = which == showpos;
    break;
  case fixed:
    format.notation = std::chars_format::fixed;
    break;
  case scientific:
    format.notation = std::chars_format::scientific;
    break;
  case hexfloat:
    format.notation = std::chars_format::hex;
    break;
  default:
    format.notation = std::chars_format::general;
  }
}

std::string value_text(kind what, std::uint64_t bits, number_format format) {
  switch (what) {
  case kind::boolean:
    return bits != 0 ? "true" : "false";
  case kind::int16:
    return format.integer_text(static_cast<std::int16_t>(bits));
  case kind::int32:
    return format.integer_text(static_cast<std::int32_t>(bits));
  case kind::int64:
    return format.integer_text(static_cast<std::int64_t>(bits));
  case kind::float32:
    return format.real_text(
        __builtin_bit_cast(float, static_cast<std::uint32_t>(bits)));
  case kind::float64:
    return format.real_text(__builtin_bit_cast(double, bits));
  case kind::pointer:
    format.base = 16;
    format.shows_base = true;
    [[fallthrough]];
  default:
    return format.integer_text(bits);
  }
}

struct work_item_output {
  number_format &change_format() {
    if (!std::exchange(is_formatting, true))
      statement_has_value = false;
    return current;
  }

  void end_statement() {
    // Manipulators with no value after them can only mean later statements.
    if (statement_has_value)
      current = initial;
    else
      initial = current;
    is_formatting = false;
  }

  std::string unflushed;
  /// A string that more entries may continue.
  std::optional<std::string> open_text;
  number_format current;
  /// What a statement starts with.
  number_format initial;
  /// The statement has had a manipulator, and a value since the first.
  bool is_formatting = false;
  bool statement_has_value = false;
};

class printer {
public:
  void take(const stream_entry &entry) {
    work_item_output &item = items_[entry.tag >> 8];
    auto what = static_cast<kind>(entry.tag & 0xff);
    if (what != kind::more_text)
      close_text(item);
    auto setting = static_cast<int>(entry.value);
    switch (what) {
    case kind::manipulator:
      return take_manipulator(item, static_cast<stream_manipulator>(setting));
    case kind::width:
      item.change_format().width = std::clamp(setting, 0, longest_field);
      return;
    case kind::precision:
      item.change_format().precision = std::min(setting, longest_field);
      return;
    case kind::end_of_statement:
      return item.end_statement();
    default:
      return take_value(item, what, entry.value);
    }
  }

  std::string finish() {
    for (auto &[number, item] : items_) {
      close_text(item);
      text_ += item.unflushed;
    }
    return std::move(text_);
  }

private:
  static void print(work_item_output &item, const std::string &text) {
    int padding = item.current.width - static_cast<int>(text.size());
    item.unflushed.append(std::max(padding, 0), ' ').append(text);
  }

  static void close_text(work_item_output &item) {
    if (item.open_text)
      print(item, *item.open_text);
    item.open_text.reset();
  }

  static void take_value(work_item_output &item, kind what,
                         std::uint64_t bits) {
    item.statement_has_value = true;
    if (what != kind::text && what != kind::more_text)
      return print(item, value_text(what, bits, item.current));
    if (!item.open_text)
      item.open_text.emplace();
    for (; bits != 0; bits >>= 8)
      item.open_text->push_back(static_cast<char>(bits));
  }

  void take_manipulator(work_item_output &item, stream_manipulator which) {
    if (which != endl && which != flush)
      return apply(which, item.change_format());
    text_.append(item.unflushed).append(which == endl ? "\n" : "");
    item.unflushed.clear();
  }

  static constexpr int longest_field = 4096;

  std::map<std::uint64_t, work_item_output> items_;
  std::string text_;
};

} // namespace

std::string format_stream(const stream_entry *entries, std::size_t count) {
  printer output;
  for (std::size_t i = 0; i < count; ++i)
    if (entries[i].tag != 0)
      output.take(entries[i]);
  return output.finish();
}

} // namespace sycl::detail
