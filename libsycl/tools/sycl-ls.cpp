// Lists the SYCL devices, like DPC++'s tool of the same name.

#include "tools/sycl_ls.hpp"

#include "src/settings.hpp"
#include "src/support.hpp"

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string_view>

namespace {

namespace detail = sycl::detail;

constexpr char usage[] =
    R"(usage: sycl-ls [--verbose] [--ignore-device-selectors] [--explain [PROGRAM...]]

Lists the devices that SYCL programs can use. Each label in brackets is a value
for ONEAPI_DEVICE_SELECTOR.

  --verbose                  also show each device's properties, and what the
                             standard selectors choose
  --ignore-device-selectors  disregard ONEAPI_DEVICE_SELECTOR,
                             SYCL_DEVICE_ALLOWLIST and SYCL_DEVICE_FILTER
  --explain [PROGRAM...]     say for each back end why a device is missing, and
                             which image of PROGRAM and its shared libraries
                             each device would run
  --help                     show this text
)";

struct options {
  bool helps = false;
  bool is_verbose = false;
  bool ignores_filters = false;
  bool explains = false;
  std::vector<std::string> programs;
};

options parse(const std::vector<std::string_view> &arguments) {
  options given;
  for (std::string_view argument : arguments) {
    if (argument == "--help" || argument == "-h")
      given.helps = true;
    else if (argument == "--verbose")
      given.is_verbose = true;
    else if (argument == "--ignore-device-selectors")
      given.ignores_filters = true;
    else if (argument == "--explain")
      given.explains = true;
    else if (given.explains && argument.substr(0, 1) != "-")
      given.programs.emplace_back(argument);
    else
      throw std::runtime_error(detail::concat("unknown option '", argument,
                                              "'; see sycl-ls --help"));
  }
  return given;
}

void unset_filters() {
  for (const char *variable :
       {detail::selector_variable, detail::old_filter_variable,
        detail::allow_list_variable, detail::config_file_variable})
#ifdef _WIN32
    _putenv_s(variable, "");
#else
    unsetenv(variable);
#endif
}

void run(const options &given) {
  if (given.helps) {
    std::cout << usage;
    return;
  }
  if (given.ignores_filters)
    unset_filters();
  sycl_ls::open_drivers();
  if (given.is_verbose || !given.explains)
    sycl_ls::list_devices();
  if (given.is_verbose)
    sycl_ls::describe_devices();
  if (given.explains)
    sycl_ls::explain(given.programs);
}

} // namespace

int main(int argc, char **argv) {
  try {
    run(parse({argv + 1, argv + argc}));
  } catch (const std::exception &error) {
    std::cerr << "sycl-ls: error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
  // A driver's exit handler may crash before the stream's would run.
  return std::cout.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
