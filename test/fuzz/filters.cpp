// What users write to pick devices at run time. An input is a variable's value,
// and also the text of a configuration file.

#include "parser.hpp"
#include "stub_device.hpp"

#include "src/allow_list.hpp"
#include "src/device_filter.hpp"
#include "src/regex.hpp"
#include "src/support.hpp"

#include <cctype>
#include <cstdlib>
#include <set>
#include <stdexcept>

namespace fuzz {
namespace {

using runtime::concat;
using runtime::matches_regex;
using sycl::backend;
using sycl::info::device_type;

constexpr backend backends[] = {backend::ext_oneapi_cuda,
                                backend::ext_oneapi_hip, backend::opencl,
                                backend::ext_oneapi_native_cpu};
/// Of each back end's devices, by number.
constexpr device_type types[] = {device_type::gpu, device_type::cpu,
                                 device_type::gpu, device_type::accelerator};

/// Each as "cuda:0". Nothing stands for a refusal.
using devices = std::optional<std::set<std::string>>;

/// With no other variable of the runtime's set.
template <class Filter>
std::optional<Filter> parse(const char *variable, const std::string &value) {
  for (const char *each :
       {runtime::selector_variable, runtime::old_filter_variable,
        runtime::allow_list_variable, runtime::config_file_variable})
    unsetenv(each);
  // Unlike setenv(), this does not keep every value for ever.
  std::string assignment = concat(variable, "=", value);
  putenv(assignment.data());
  std::optional<Filter> filter;
  std::string refusal = variable;
  try {
    filter.emplace(runtime::settings());
  } catch (const sycl::exception &error) {
    refusal = error.what();
  }
  unsetenv(variable);
  require(contains(refusal, variable) || contains(refusal, value),
          "a refusal names the variable or the file: " + refusal);
  return filter;
}

template <class Predicate>
devices where(Predicate is_allowed) {
  std::set<std::string> allowed;
  for (backend id : backends)
    for (std::size_t index = 0; index < std::size(types); ++index)
      if (is_allowed(id, index))
        allowed.insert(concat(runtime::backend_label(id), ":", index));
  return allowed;
}

devices selected(const char *variable, const std::string &value) {
  auto filter = parse<runtime::device_filter>(variable, value);
  if (!filter)
    return std::nullopt;
  return where([&](backend id, std::size_t index) {
    bool allows = filter->allows(id, types[index], index);
    require(!(allows || filter->splits(id, index)) ||
                contains(filter->quoted(), "!") || filter->may_allow(id),
            "a driver is opened for a device that a term names");
    require(!allows ||
                (filter->may_allow(id) && filter->may_allow(id, types[index])),
            "a driver is opened if it has a device that passes");
    return allows;
  });
}

devices allowed(const char *variable, const std::string &value) {
  auto list = parse<runtime::allow_list>(variable, value);
  if (!list)
    return std::nullopt;
  return where([&](backend id, std::size_t index) {
    runtime::platform_impl platform{id, "CUDA", "", "13.0", {}, {}};
    stub_device dev;
    dev.properties.type = types[index];
    dev.properties.vendor_id = 0x10de + index;
    dev.properties.name = concat("H", index, "00 ®");
    dev.properties.driver_version = "5.2";
    bool allows = list->allows(platform, dev);
    require(!allows || list->may_allow(id),
            "a driver is opened if it has a device that passes");
    return allows;
  });
}

/// A value means the same in a file from Windows, unless it has what a file's
/// syntax takes for itself.
void check_in_file(devices (*read)(const char *, const std::string &),
                   const char *variable, const std::string &input) {
  std::string path = scratch_path("sycl.conf");
  read(runtime::config_file_variable, write_file(path, input));
  if (input.find_first_of({'#', '\n', '\0'}) != std::string::npos ||
      runtime::trim(input) != input)
    return;
  write_file(path, concat("\xef\xbb\xbf# Devices\r\n", variable, " = ", input,
                          "\r\n"));
  require(read(runtime::config_file_variable, path) == read(variable, input),
          "a file sets what the environment would");
}

std::string upper_case(std::string text) {
  for (char &c : text)
    c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return text;
}

bool check_selector(const std::string &input) {
  const std::string value = input.substr(0, input.find('\0'));
  for (const char *variable :
       {runtime::selector_variable, runtime::old_filter_variable}) {
    check_in_file(selected, variable, input);
    require(selected(variable, upper_case(value)) == selected(variable, value),
            "case does not matter");
  }

  auto select = [](const std::string &text) {
    return selected(runtime::selector_variable, text);
  };
  devices chosen = select(value);
  if (!chosen)
    return false;
  require(select(concat("host:*;", runtime::join(*chosen, ";"))) == chosen,
          "the devices' labels select them again");
  chosen->erase("hip:2");
  require(select(value + ";!hip:2") == chosen, "a '!' term removes its device");
  return true;
}

/// Nothing if the pattern is malformed.
std::optional<bool> match(const std::string &pattern, const std::string &text) {
  try {
    return matches_regex(pattern, text);
  } catch (const std::invalid_argument &error) {
    require(*error.what() != '\0', "a refusal says why");
    return std::nullopt;
  }
}

/// Whether the pattern is well formed. test/unit/runtime/regex_test.cpp has a
/// reference for tamer ones.
bool check_regex(const std::string &pattern, const std::string &text) {
  std::optional<bool> matches = match(pattern, text);
  require(matches.has_value() == match(pattern, "").has_value(),
          "whether a pattern is malformed does not depend on the text");
  // The groups that are added here could pass the limit on nesting.
  std::string group = "(?:" + pattern + ")";
  if (!matches || !match("(" + group + ")", ""))
    return matches.has_value();
  const std::pair<std::string, std::string> equivalents[] = {
      {group + "|" + group, pattern},
      {"(?=" + group + "$)[^]*", pattern},
      {group + "{2,3}", group + group + group + "?"},
      {group + "+", group + "{1,999}"},
      {group + "*", "|" + group + group + "*"}};
  for (const auto &[one, other] : equivalents)
    require(match(one, text) == match(other, text),
            concat("'", one, "' matches what '", other, "' does"));
  return true;
}

/// What follows a line break is also a text for the pattern before it.
bool check_allow_list(const std::string &input) {
  std::size_t end = input.find('\n');
  bool is_regex = end != std::string::npos &&
                  check_regex(input.substr(0, end), input.substr(end + 1, 70));
  check_in_file(allowed, runtime::allow_list_variable, input);

  auto allow = [](const std::string &text) {
    return allowed(runtime::allow_list_variable, text);
  };
  const std::string value = input.substr(0, input.find('\0'));
  devices chosen = allow(value);
  if (!chosen || runtime::trim(value).empty())
    return chosen || is_regex;
  chosen->insert("hip:1");
  for (const std::string &more :
       {value + "|BackendName:hip,DeviceType:cpu",
        "DeviceName:{{H1.*}},BackendName:hip|" + value})
    require(allow(more) == chosen, "an entry adds its devices: " + more);
  return true;
}

} // namespace

const parser selector = {"selector",
                         check_selector,
                         [] {
                           return texts{"cuda:0,2",
                                        "*:gpu;native_cpu:*",
                                        "!opencl:*",
                                        "hip:0.1,*.*",
                                        "OpenCL:cpu,fpga;level_zero:*;!*:1",
                                        "cuda:gpu"};
                         },
                         {"cuda",
                          "hip",
                          "opencl",
                          "native_cpu",
                          "host",
                          "cpu",
                          "gpu",
                          "fpga",
                          "acc",
                          "rocm",
                          "ext_oneapi_",
                          ":*",
                          ";!",
                          ",",
                          ".",
                          "-1",
                          "99999999999999999999",
                          "ONEAPI_DEVICE_SELECTOR=",
                          "\r\n",
                          "#"}};

const parser allow_list = {
    "allow-list",
    check_allow_list,
    [] {
      return texts{
          "BackendName:hip,DeviceName:{{.*H[0-2]{1,3}.*}}|DeviceType:cpu",
          "DeviceVendorId:0x10de, DriverVersion:{{\\d+\\.\\d{1}}} | ",
          "PlatformName:{{(?!AMD)(?:[[:upper:]]|\\x20)+?\\b}},DeviceType:acc",
          "PlatformVersion:{{^[^a-z]*$}}", "(a|b?)+\\d{2,}(?=x).\nabba123x"};
    },
    {"BackendName:",
     "DeviceType:",
     "DeviceVendorId:0x",
     "DeviceName:{{",
     "}}",
     "|",
     ",",
     "\n",
     "(?:",
     "(?=",
     "(?!",
     "(",
     ")",
     "[^",
     "]",
     "[:alpha:]",
     "{2,}",
     "{0,70}",
     ".*",
     "\\b",
     "\\W",
     "\\x",
     "SYCL_DEVICE_ALLOWLIST="}};

} // namespace fuzz
