#include "src/stream_printer.hpp"

#include <sycl/stream.hpp>

#include <algorithm>
#include <locale>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

namespace sycl::detail {
namespace {

using kind = stream_entry_kind;

struct number_format {
  void set(std::ios::fmtflags value, std::ios::fmtflags mask) {
    flags = (flags & ~mask) | value;
  }
  void set(std::ios::fmtflags mask) { flags |= mask; }
  void clear(std::ios::fmtflags mask) { flags &= ~mask; }

  std::ios::fmtflags flags = std::ios::dec | std::ios::boolalpha;
  int width = 0;
  int precision = 6;
};

void apply(stream_manipulator which, number_format &format) {
  using std::ios;
  switch (which) {
  case stream_manipulator::dec:
    return format.set(ios::dec, ios::basefield);
  case stream_manipulator::hex:
    return format.set(ios::hex, ios::basefield);
  case stream_manipulator::oct:
    return format.set(ios::oct, ios::basefield);
  case stream_manipulator::noshowbase:
    return format.clear(ios::showbase);
  case stream_manipulator::showbase:
    return format.set(ios::showbase);
  case stream_manipulator::noshowpos:
    return format.clear(ios::showpos);
  case stream_manipulator::showpos:
    return format.set(ios::showpos);
  case stream_manipulator::fixed:
    return format.set(ios::fixed, ios::floatfield);
  case stream_manipulator::scientific:
    return format.set(ios::scientific, ios::floatfield);
  case stream_manipulator::hexfloat:
    return format.set(ios::floatfield);
  default:
    return format.clear(ios::floatfield);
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
  printer() { scratch_.imbue(std::locale::classic()); }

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
      item.change_format().width = std::min(setting, longest_field);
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
  template <class T>
  void print(work_item_output &item, const T &value) {
    scratch_.str({});
    scratch_.flags(item.current.flags);
    scratch_.width(item.current.width);
    scratch_.precision(item.current.precision);
    scratch_ << value;
    item.unflushed += scratch_.str();
  }

  void close_text(work_item_output &item) {
    if (item.open_text)
      print(item, *item.open_text);
    item.open_text.reset();
  }

  void take_value(work_item_output &item, kind what, std::uint64_t bits) {
    item.statement_has_value = true;
    switch (what) {
    case kind::boolean:
      return print(item, bits != 0);
    case kind::int16:
      return print(item, static_cast<std::int16_t>(bits));
    case kind::int32:
      return print(item, static_cast<std::int32_t>(bits));
    case kind::int64:
      return print(item, static_cast<std::int64_t>(bits));
    case kind::unsigned_integer:
      return print(item, bits);
    case kind::float32:
      return print(item,
                   __builtin_bit_cast(float, static_cast<std::uint32_t>(bits)));
    case kind::float64:
      return print(item, __builtin_bit_cast(double, bits));
    case kind::pointer:
      return print(item, __builtin_bit_cast(const void *, bits));
    default:
      if (!item.open_text)
        item.open_text.emplace();
      for (; bits != 0; bits >>= 8)
        item.open_text->push_back(static_cast<char>(bits));
    }
  }

  void take_manipulator(work_item_output &item, stream_manipulator which) {
    if (which != endl && which != flush)
      return apply(which, item.change_format());
    text_.append(item.unflushed).append(which == endl ? "\n" : "");
    item.unflushed.clear();
  }

  static constexpr int longest_field = 4096;

  std::ostringstream scratch_;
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
