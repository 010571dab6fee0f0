#include "src/device_filter.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

namespace sycl::detail {
namespace {

/// Job scripts written for DPC++ name back ends that libsycl does not have.
constexpr std::string_view backend_names[] = {
    "*",          "cuda",       "hip",     "opencl",
    "native_cpu", "level_zero", "offload", "host"};

constexpr std::pair<std::string_view, info::device_type> type_names[] = {
    {"*", info::device_type::all},
    {"cpu", info::device_type::cpu},
    {"gpu", info::device_type::gpu},
    {"fpga", info::device_type::accelerator},
    {"host", info::device_type::host}};

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char &c : result)
    if (c >= 'A' && c <= 'Z')
      c = static_cast<char>(c - 'A' + 'a');
  return result;
}

} // namespace

device_filter::device_filter(const char *value) : value_(value ? value : "") {
  for (std::string_view term : split(value_, ';'))
    parse_term(term);
  if (value && accepted_.empty() && discarded_.empty())
    fail(errc::invalid, quoted(),
         " is invalid: it may not be empty; unset it, or use '*:*' for every "
         "device");
  if (accepted_.empty())
    accepted_.push_back({"*", info::device_type::all, std::nullopt});
}

void device_filter::parse_term(std::string_view term) {
  bool discards = term.front() == '!';
  if (!discards && !discarded_.empty())
    reject(term, "it follows a '!' term; put all '!' terms last");

  std::string_view body = term.substr(discards ? 1 : 0);
  std::size_t colon = body.find(':');
  if (colon == std::string_view::npos)
    reject(term, concat("it is incomplete; write BACKEND:DEVICES, as in '",
                        term, ":*' or '*:gpu'"));
  if (colon != body.rfind(':'))
    reject(term, "it has more than one colon; separate terms with ';'");

  std::string name = lower_case(body.substr(0, colon));
  if (std::count(std::begin(backend_names), std::end(backend_names), name) == 0)
    reject(term, concat("'", body.substr(0, colon),
                        "' is not a back end; use cuda, opencl, native_cpu or "
                        "*"));

  std::vector<std::string_view> items = split(body.substr(colon + 1), ',');
  if (items.empty())
    reject(term, "no device follows the colon; use * for all of them");
  for (std::string_view item : items) {
    pattern parsed = parse_item(term, item);
    parsed.backend_name = name;
    (discards ? discarded_ : accepted_).push_back(std::move(parsed));
  }
}

device_filter::pattern device_filter::parse_item(std::string_view term,
                                                 std::string_view item) const {
  for (auto [name, type] : type_names)
    if (lower_case(item) == name)
      return {{}, type, std::nullopt};
  if (item.find('.') != std::string_view::npos)
    reject(term, concat("'", item,
                        "' names a sub-device, and those are not supported; "
                        "name the whole device"));

  std::size_t index = 0;
  auto [stop, error] =
      std::from_chars(item.data(), item.data() + item.size(), index);
  if (error != std::errc() || stop != item.data() + item.size())
    reject(term, concat("'", item,
                        "' is not a device; use cpu, gpu, fpga, * or a number "
                        "that sycl-ls shows"));
  return {{}, info::device_type::all, index};
}

void device_filter::reject(std::string_view term,
                           const std::string &why) const {
  fail(errc::invalid, quoted(), " is invalid at the term '", term, "': ", why);
}

bool device_filter::pattern::covers(backend id) const {
  return backend_name == "*" || backend_name == backend_label(id);
}

bool device_filter::may_allow(backend id) const {
  auto covers_some = [&](const pattern &p) { return p.covers(id); };
  auto covers_all = [&](const pattern &p) {
    return p.covers(id) && p.type == info::device_type::all && !p.index;
  };
  return std::any_of(accepted_.begin(), accepted_.end(), covers_some) &&
         std::none_of(discarded_.begin(), discarded_.end(), covers_all);
}

bool device_filter::allows(backend id, info::device_type type,
                           std::size_t index) const {
  auto matches = [&](const pattern &p) {
    return p.covers(id) && p.index.value_or(index) == index &&
           (p.type == info::device_type::all || p.type == type);
  };
  return std::any_of(accepted_.begin(), accepted_.end(), matches) &&
         std::none_of(discarded_.begin(), discarded_.end(), matches);
}

std::string device_filter::quoted() const {
  return concat("ONEAPI_DEVICE_SELECTOR='", value_, "'");
}

} // namespace sycl::detail
