// The parser works out, for each part of the pattern, which stretches of the
// text it matches. So there is no syntax tree, and no backtracking.

#include "src/regex.hpp"

#include "src/support.hpp"

#include <bitset>
#include <charconv>
#include <stdexcept>
#include <utility>

namespace sycl::detail {
namespace {

constexpr unsigned max_nesting = 100;

using char_set = std::bitset<256>;

/// \p bounds holds the first and the last character of each range.
char_set ranges(std::string_view bounds) {
  char_set members;
  for (; !bounds.empty(); bounds.remove_prefix(2))
    for (unsigned c = static_cast<unsigned char>(bounds[0]);
         c <= static_cast<unsigned char>(bounds[1]); ++c)
      members.set(c);
  return members;
}

char_set only(char c) { return char_set().set(static_cast<unsigned char>(c)); }

constexpr std::string_view word_bounds = "09AZ__az";

struct named_class {
  std::string_view in_brackets, escape, opposite, bounds;
};
constexpr named_class classes[] = {
    {"[:digit:]", "\\d", "\\D", "09"},    {"[:space:]", "\\s", "\\S", "\t\r  "},
    {"[:w:]", "\\w", "\\W", word_bounds}, {"[:alnum:]", "", "", "09AZaz"},
    {"[:alpha:]", "", "", "AZaz"},        {"[:blank:]", "", "", "\t\t  "},
    {"[:graph:]", "", "", "!~"},          {"[:lower:]", "", "", "az"},
    {"[:print:]", "", "", " ~"},          {"[:punct:]", "", "", "!/:@[`{~"},
    {"[:upper:]", "", "", "AZ"},          {"[:xdigit:]", "", "", "09AFaf"}};

/// A set of stretches of the text, each from one position to the same or a
/// later one.
class stretches {
public:
  explicit stretches(std::size_t positions)
      : positions_(positions), row_words_(divide_up(positions, word_bits)),
        words_(positions * row_words_) {}

  bool has(std::size_t from, std::size_t to) const {
    return (words_[from * row_words_ + to / word_bits] >> to % word_bits & 1) !=
           0;
  }
  bool has_any(std::size_t from) const {
    const word *row = &words_[from * row_words_];
    return std::any_of(row, row + row_words_,
                       [](word ends) { return ends != 0; });
  }
  void add(std::size_t from, std::size_t to) {
    words_[from * row_words_ + to / word_bits] |= word{1} << to % word_bits;
  }
  void add(const stretches &more) {
    for (std::size_t i = 0; i < words_.size(); ++i)
      words_[i] |= more.words_[i];
  }

  /// Adds each of \p first that one of \p second follows. If that is this set
  /// itself, \p first may come any number of times.
  void add_in_turn(const stretches &first, const stretches &second) {
    for (std::size_t from = positions_; from-- != 0;)
      for (std::size_t middle = from; middle < positions_; ++middle)
        if (first.has(from, middle))
          for (std::size_t i = middle / word_bits; i < row_words_; ++i)
            words_[from * row_words_ + i] |=
                second.words_[middle * row_words_ + i];
  }
  stretches then(const stretches &next) const {
    stretches both(positions_);
    both.add_in_turn(*this, next);
    return both;
  }

private:
  using word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;

  std::size_t positions_;
  std::size_t row_words_;
  /// A row for each start, with a bit for each end.
  std::vector<word> words_;
};

class matcher {
public:
  matcher(std::string_view pattern, std::string_view text)
      : rest_(pattern), text_(text) {}

  bool matches_all() {
    stretches found = alternatives(0);
    if (!rest_.empty())
      reject("a ')' has no '('");
    return found.has(0, text_.size());
  }

private:
  [[noreturn]] static void reject(const std::string &why) {
    throw std::invalid_argument(why);
  }

  bool is_next(std::string_view token) const {
    return !token.empty() && rest_.substr(0, token.size()) == token;
  }
  bool take(std::string_view token) {
    bool is_there = is_next(token);
    rest_.remove_prefix(is_there ? token.size() : 0);
    return is_there;
  }
  /// Leaves \p number alone if there is none.
  bool take_number(std::size_t &number, int base = 10,
                   std::size_t max_digits = 9) {
    std::string_view digits = rest_.substr(0, max_digits);
    const char *end =
        std::from_chars(digits.data(), digits.data() + digits.size(), number,
                        base)
            .ptr;
    rest_.remove_prefix(end - digits.data());
    return end != digits.data();
  }

  /// Those of \p length at whose start \p holds is true.
  template <class Predicate>
  stretches where(std::size_t length, Predicate holds) const {
    stretches found(text_.size() + 1);
    for (std::size_t i = 0; i + length <= text_.size(); ++i)
      if (holds(i))
        found.add(i, i + length);
    return found;
  }
  stretches empty() const {
    return where(0, [](std::size_t) { return true; });
  }
  bool is_in(const char_set &members, std::size_t position) const {
    return position < text_.size() && (members & only(text_[position])).any();
  }

  stretches exactly(std::size_t times, stretches part) const {
    stretches all = empty();
    // Past the text's length, each further turn can only match nothing.
    for (times = std::min(times, text_.size() + 1); times != 0; times /= 2) {
      if (times % 2 != 0)
        all = all.then(part);
      if (times != 1)
        part = part.then(part);
    }
    return all;
  }
  stretches at_most(std::size_t times, const stretches &part) const {
    stretches all = empty();
    if (times >= text_.size()) {
      all.add_in_turn(part, all);
      return all;
    }
    all.add(part);
    return exactly(times, std::move(all));
  }

  stretches alternatives(unsigned depth) {
    if (depth > max_nesting)
      reject(concat("groups nest more than ", max_nesting, " deep"));
    stretches found = sequence(depth);
    while (take("|"))
      found.add(sequence(depth));
    return found;
  }

  stretches sequence(unsigned depth) {
    stretches found = empty();
    while (!rest_.empty() && !is_next("|") && !is_next(")")) {
      stretches part = atom(depth);
      while (quantify(part))
        take("?"); // Laziness cannot change whether the whole text matches.
      found = found.then(part);
    }
    return found;
  }

  bool quantify(stretches &part) {
    std::size_t least = 0;
    std::size_t most = SIZE_MAX;
    if (take("+")) {
      least = 1;
    } else if (take("?")) {
      most = 1;
    } else if (take("{")) {
      bool has_count = take_number(least);
      if (take(","))
        take_number(most);
      else
        most = least;
      if (!has_count || !take("}") || most < least)
        reject("a '{' starts no count such as {2} or {1,3}");
    } else if (!take("*")) {
      return false;
    }
    part = exactly(least, part).then(at_most(most - least, part));
    return true;
  }

  stretches group(unsigned depth) {
    stretches inner = alternatives(depth + 1);
    if (!take(")"))
      reject("a '(' has no ')'");
    return inner;
  }

  stretches atom(unsigned depth) {
    if (bool wanted = take("(?="); wanted || take("(?!")) {
      stretches ahead = group(depth);
      return where(0,
                   [&](std::size_t i) { return ahead.has_any(i) == wanted; });
    }
    if (take("(?:") || take("("))
      return group(depth);
    if (bool at_start = take("^"); at_start || take("$"))
      return where(
          0, [&](std::size_t i) { return i == (at_start ? 0 : text_.size()); });
    if (bool wanted = take("\\b"); wanted || take("\\B"))
      return where(0, [&, word = ranges(word_bounds)](std::size_t i) {
        return (is_in(word, i - 1) != is_in(word, i)) == wanted;
      });
    if (rest_.find_first_of("*+?{") == 0)
      reject(concat("a '", rest_.substr(0, 1), "' has nothing to repeat"));

    char_set members;
    if (take("."))
      members = ~ranges("\n\n\r\r");
    else if (take("["))
      members = take("^") ? ~brackets() : brackets();
    else if (!add_class(members, /*in_brackets=*/false))
      members = only(character());
    return where(1, [&](std::size_t i) { return is_in(members, i); });
  }

  char_set brackets() {
    char_set members;
    while (!take("]")) {
      if (add_class(members, /*in_brackets=*/true))
        continue;
      if (is_next("[:"))
        reject("a '[:' starts no class such as [:digit:]");
      char bounds[2];
      bounds[0] = character();
      bounds[1] = !is_next("-]") && take("-") ? character() : bounds[0];
      char_set range = ranges({bounds, 2});
      if (range.none())
        reject("a range of characters runs backwards");
      members |= range;
    }
    return members;
  }

  bool add_class(char_set &members, bool in_brackets) {
    for (const named_class &each : classes) {
      bool is_opposite = take(each.opposite);
      if (is_opposite || take(each.escape) ||
          (in_brackets && take(each.in_brackets))) {
        members |= is_opposite ? ~ranges(each.bounds) : ranges(each.bounds);
        return true;
      }
    }
    return false;
  }

  char character() {
    if (std::size_t code = 0; take("\\x")) {
      if (!take_number(code, 16, 2))
        reject("no hexadecimal digit follows a '\\x'");
      return static_cast<char>(code);
    }
    bool is_escaped = take("\\");
    if (rest_.empty())
      reject(is_escaped ? "it ends in a '\\'" : "a '[' has no ']'");
    char c = rest_.front();
    rest_.remove_prefix(1);
    if (!is_escaped || (ranges("09AZaz") & only(c)).none())
      return c;
    std::size_t control = std::string_view("tnvfr").find(c);
    if (control == std::string_view::npos)
      reject(concat("'\\", std::string(1, c), "' is not supported"));
    return static_cast<char>('\t' + control);
  }

  std::string_view rest_;
  std::string_view text_;
};

} // namespace

bool matches_regex(std::string_view pattern, std::string_view text) {
  return matcher(pattern, text).matches_all();
}

} // namespace sycl::detail
