#include "src/allow_list.hpp"

#include "src/regex.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <stdexcept>

namespace sycl::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Up to a separator, and without the blanks around it.
std::string_view take_until(std::string_view &rest, const char *separators) {
  std::string_view word = rest.substr(0, rest.find_first_of(separators));
  rest.remove_prefix(word.size());
  return trim(word);
}

bool take(std::string_view &rest, std::string_view token) {
  rest = trim(rest);
  return consume(rest, token);
}

std::optional<std::uint32_t> parse_hexadecimal(std::string_view text) {
  if (!take(text, "0x") && !take(text, "0X"))
    return std::nullopt;
  std::uint32_t number = 0;
  auto [stop, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, 16);
  if (error != std::errc() || stop != text.data() + text.size())
    return std::nullopt;
  return number;
}

template <std::string platform_impl::*Member>
const std::string &of_platform(const platform_impl &platform,
                               const device_properties &) {
  return platform.*Member;
}

template <std::string device_properties::*Member>
const std::string &of_device(const platform_impl &,
                             const device_properties &facts) {
  return facts.*Member;
}

} // namespace

template <class... Parts>
void allow_list::reject(const Parts &...why) const {
  fail(errc::runtime, quoted_, " is invalid: ", why...);
}

allow_list::allow_list(const settings &variables) {
  std::optional<setting> list = variables.find(allow_list_variable);
  if (!list || trim(list->value).empty()) {
    entries_.emplace_back();
    return;
  }
  quoted_ = list->quoted;
  // An empty entry is skipped: it would allow every device.
  for (std::string_view rest = list->value; !trim(rest).empty();)
    if (!take(rest, "|"))
      entries_.push_back(parse_entry(rest));
  if (entries_.empty())
    reject("it has no entry; unset it to allow every device");
}

allow_list::entry allow_list::parse_entry(std::string_view &rest) const {
  static constexpr std::pair<std::string_view, subject> pattern_keys[] = {
      {"DeviceName", of_device<&device_properties::name>},
      {"DriverVersion", of_device<&device_properties::driver_version>},
      {"PlatformName", of_platform<&platform_impl::name>},
      {"PlatformVersion", of_platform<&platform_impl::version>}};

  entry parsed;
  std::set<std::string_view> keys;
  do {
    std::string_view key = take_until(rest, ":,|");
    if (!take(rest, ":"))
      reject("'", key,
             "' has an incorrect format; write Key:value, as in "
             "'BackendName:cuda,DeviceName:{{.*H100.*}}'");
    if (!keys.insert(key).second)
      reject("one entry has the key ", key,
             " twice; separate entries with '|'");
    if (const subject *text = look_up(pattern_keys, key))
      parsed.patterns.emplace_back(*text, parse_pattern(key, rest));
    else
      parse_word(key, rest, parsed);
  } while (take(rest, ",") && !trim(rest).empty() && trim(rest).front() != '|');
  if (rest = trim(rest); !rest.empty() && rest.front() != '|')
    reject("'", rest, "' follows a '}}'; put a ',' or a '|' before it");
  return parsed;
}

std::string allow_list::parse_pattern(std::string_view key,
                                      std::string_view &rest) const {
  // Tests written for DPC++ match these words.
  std::string expected = concat("Key ", key, " of ", allow_list_variable,
                                " should have value which ");
  if (!take(rest, "{{"))
    reject(expected, "starts with {{");
  std::size_t end = rest.find("}}");
  if (end == npos)
    reject(expected, "ends with }}");
  // The pattern itself may end in a count, such as {2}.
  end = std::min(rest.find_first_not_of('}', end), rest.size());
  std::string pattern(rest.substr(0, end - 2));
  rest.remove_prefix(end);
  try {
    matches_regex(pattern, "");
  } catch (const std::invalid_argument &error) {
    reject("the regular expression for ", key, " is malformed: ", error.what());
  }
  return pattern;
}

void allow_list::parse_word(std::string_view key, std::string_view &rest,
                            entry &into) const {
  std::string_view value = take_until(rest, ",|");
  auto require = [&](auto meaning, const char *choices) {
    if (!meaning)
      reject("'", value, "' is not valid for the key ", key, "; use ", choices);
    return *meaning;
  };
  if (key == "BackendName")
    into.backends = require(look_up(backend_names, value), usual_backend_names);
  else if (key == "DeviceType")
    into.type = require(look_up(type_names, modern_type_name(value)),
                        "cpu, gpu, acc or *");
  else if (key == "DeviceVendorId")
    into.vendor_id = require(parse_hexadecimal(value),
                             "a hexadecimal number, such as 0x10de");
  else
    reject("Unrecognized key '", key,
           "'; use BackendName, DeviceType, DeviceVendorId, DriverVersion, "
           "PlatformVersion, DeviceName or PlatformName");
}

bool allow_list::may_allow(backend id) const {
  return std::any_of(entries_.begin(), entries_.end(), [&](const entry &each) {
    return covers(each.backends, id);
  });
}

bool allow_list::allows(const platform_impl &platform,
                        const device_impl &dev) const {
  const device_properties &facts = dev.properties;
  auto matches = [&](const std::pair<subject, std::string> &pattern) {
    return matches_regex(pattern.second, pattern.first(platform, facts));
  };
  return std::any_of(entries_.begin(), entries_.end(), [&](const entry &each) {
    return covers(each.backends, platform.id) &&
           covers(each.type, facts.type) &&
           each.vendor_id.value_or(facts.vendor_id) == facts.vendor_id &&
           std::all_of(each.patterns.begin(), each.patterns.end(), matches);
  });
}

} // namespace sycl::detail
