#include "src/device_filter.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace sycl::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char &c : result)
    if (c >= 'A' && c <= 'Z')
      c = static_cast<char>(c - 'A' + 'a');
  return result;
}

/// A number that is negative or huge is valid, and no device's.
std::optional<std::size_t> parse_index(std::string_view text) {
  std::int64_t index = -1;
  const char *stop =
      std::from_chars(text.data(), text.data() + text.size(), index).ptr;
  if (text.empty() || stop != text.data() + text.size())
    return std::nullopt;
  return static_cast<std::size_t>(index);
}

/// The older filter also took the names of sycl::backend, and HIP's first one.
std::string_view modern_backend_name(std::string_view name) {
  for (std::string_view prefix : {"ext_oneapi_", "ext_intel_"})
    if (name.rfind(prefix, 0) == 0)
      name.remove_prefix(prefix.size());
  return name == "rocm" ? "hip" : name;
}

} // namespace

device_filter::device_filter(const settings &variables) {
  std::optional<setting> old = variables.find(old_filter_variable);
  if (old && old->value.empty())
    old.reset();
  if (std::optional<setting> selector = variables.find(selector_variable)) {
    parse_selector(*selector);
    if (old)
      warn("ignoring ", old->quoted, ", as ", quoted_, " is set");
  } else if (old) {
    quoted_ = old->quoted;
    for (std::string_view term : split(old->value, ','))
      accepted_.push_back(parse_old_term(term));
  }
  if (accepted_.empty())
    accepted_.emplace_back();
}

void device_filter::parse_selector(const setting &selector) {
  quoted_ = selector.quoted;
  for (std::string_view term : split(selector.value, ';'))
    parse_term(term);
  if (accepted_.empty() && discarded_.empty())
    fail(errc::invalid, quoted_,
         " is invalid: it may not be empty; unset it, or use '*:*' for every "
         "device");
}

void device_filter::parse_term(std::string_view term) {
  bool discards = term.front() == '!';
  if (!discards && !discarded_.empty())
    reject(term, "it follows a '!' term; put all '!' terms last");

  std::string_view body = term.substr(discards ? 1 : 0);
  std::size_t colon = body.find(':');
  if (colon == npos) {
    std::string word = lower_case(body);
    reject(term, concat("it is incomplete; write BACKEND:DEVICES, as in '",
                        discards ? "!" : "",
                        look_up(backend_names, word) ? concat(word, ":*")
                        : look_up(type_names, word)  ? concat("*:", word)
                                                     : "cuda:0",
                        "'"));
  }
  if (colon != body.rfind(':'))
    reject(term, "it has more than one colon; separate terms with ';'");

  const backend_set *backends =
      look_up(backend_names, lower_case(body.substr(0, colon)));
  if (!backends)
    reject(term, concat("'", body.substr(0, colon), "' is not a back end; use ",
                        usual_backend_names));

  std::vector<std::string_view> items = split(body.substr(colon + 1), ',');
  if (items.empty())
    reject(term, "no device follows the colon; use * for all of them");
  for (std::string_view item : items) {
    pattern parsed = parse_item(term, item);
    parsed.backends = *backends;
    (discards ? discarded_ : accepted_).push_back(parsed);
  }
}

device_filter::pattern device_filter::parse_item(std::string_view term,
                                                 std::string_view item) const {
  pattern parsed;
  if (std::size_t dots = std::count(item.begin(), item.end(), '.')) {
    std::vector<std::string_view> levels = split(item, '.');
    if (dots > 2 || levels.size() != dots + 1 ||
        !std::all_of(levels.begin(), levels.end(), [](std::string_view level) {
          return level == "*" || parse_index(level);
        }))
      reject(term, concat("'", item,
                          "' is not a sub-device; that is two or three "
                          "numbers or *, with dots between them"));
    parsed.names_sub_devices = true;
    item = levels.front();
  }
  if (const auto *type = look_up(type_names, lower_case(item)))
    parsed.type = *type;
  else if (parsed.index = parse_index(item); !parsed.index)
    reject(term, concat("'", item,
                        "' is not a device; use cpu, gpu, fpga, * or a number "
                        "that sycl-ls shows"));
  return parsed;
}

device_filter::pattern
device_filter::parse_old_term(std::string_view term) const {
  pattern parsed;
  std::string lowered = lower_case(term);
  std::vector<std::string_view> fields = split(lowered, ':');
  auto field = fields.begin();
  auto take = [&](const auto &names, auto modern_name, auto &result) {
    if (field == fields.end())
      return;
    if (const auto *named = look_up(names, modern_name(*field))) {
      result = *named;
      ++field;
    }
  };
  take(backend_names, modern_backend_name, parsed.backends);
  take(type_names, modern_type_name, parsed.type);
  if (field != fields.end()) {
    parsed.index = parse_index(*field);
    if (parsed.index || *field == "*")
      ++field;
  }
  if (field != fields.end())
    reject(term, concat("'", *field,
                        "' does not fit BACKEND:TYPE:NUMBER, as in "
                        "'cuda:gpu:0', 'hip' or 'cpu'"));
  return parsed;
}

void device_filter::reject(std::string_view term,
                           const std::string &why) const {
  fail(errc::invalid, quoted_, " is invalid at the term '", term, "': ", why);
}

bool device_filter::may_allow(backend id, info::device_type type) const {
  auto covers_some = [&](const pattern &p) {
    return covers(p.backends, id) &&
           (covers(p.type, type) || covers(type, p.type));
  };
  auto covers_all = [&](const pattern &p) {
    return covers(p.backends, id) && covers(p.type, type) && !p.index &&
           !p.names_sub_devices;
  };
  return std::any_of(accepted_.begin(), accepted_.end(), covers_some) &&
         std::none_of(discarded_.begin(), discarded_.end(), covers_all);
}

bool device_filter::allows(backend id, info::device_type type,
                           std::size_t index) const {
  auto matches = [&](const pattern &p) {
    return covers(p.backends, id) && p.index.value_or(index) == index &&
           covers(p.type, type) && !p.names_sub_devices;
  };
  return std::any_of(accepted_.begin(), accepted_.end(), matches) &&
         std::none_of(discarded_.begin(), discarded_.end(), matches);
}

bool device_filter::splits(backend id, std::size_t index) const {
  return std::any_of(accepted_.begin(), accepted_.end(), [&](const pattern &p) {
    return covers(p.backends, id) && p.index == index && p.names_sub_devices;
  });
}

} // namespace sycl::detail
