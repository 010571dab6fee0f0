// SYCL_DEVICE_ALLOWLIST, in twelve cases. The runtime reads it once, so each
// has a process of its own, which sets a list made from the device under test.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

void set_variable(const char *name, const std::string &value) {
#ifdef _WIN32
  _putenv_s(name, value.c_str());
#else
  setenv(name, value.c_str(), /*overwrite=*/1);
#endif
}

bool succeeds_in_new_process(char *program) {
#ifdef _WIN32
  return _spawnl(_P_WAIT, program, "child", nullptr) == 0;
#else
  char *arguments[] = {program, nullptr};
  pid_t child = 0;
  int status = -1;
  CHECK_EQ(posix_spawn(&child, program, nullptr, nullptr, arguments, environ),
           0);
  return waitpid(child, &status, 0) == child && status == 0;
#endif
}

struct identity {
  explicit identity(const sycl::device &dev)
      : name(dev.get_info<sycl::info::device::name>()),
        driver(dev.get_info<sycl::info::device::driver_version>()),
        platform(dev.get_platform().get_info<sycl::info::platform::name>()),
        version(dev.get_platform().get_info<sycl::info::platform::version>()) {}

  /// What two devices that an allow list cannot tell apart have in common.
  std::string of_device() const { return "<" + name + driver + ">"; }
  std::string of_platform() const { return "<" + platform + version + ">"; }

  std::string name, driver, platform, version;
};

std::string escaped(const std::string &text) {
  std::string pattern;
  for (char c : text)
    pattern += std::strchr("\\^$.|?*+()[]{}", c) ? std::string{'\\', c}
                                                 : std::string{c};
  return pattern;
}

std::string pair(const std::string &key, const std::string &pattern) {
  return key + ":{{" + pattern + "}}";
}

struct test_case {
  const char *name;
  std::string list;
  /// The identities that a device may have, or a part of the error.
  std::string expected;
};

test_case malformed(const char *name, const std::string &key) {
  return {name, key + ":HAHA{{.*}}",
          "Key " + key +
              " of SYCL_DEVICE_ALLOWLIST should have value which starts with "
              "{{"};
}

std::vector<test_case> make_cases() {
  const identity own{sycl::device()};
  const std::string device = pair("DeviceName", escaped(own.name));
  const std::string platform = pair("PlatformName", escaped(own.platform));
  const std::string up_to_dot = own.driver.substr(0, own.driver.find('.') + 1);
  CHECK(!up_to_dot.empty());
  const std::string none = "No device of requested type available";

  test_case several = {"DEVICE_MULTI", pair("DeviceName", "Another"), ""};
  for (const sycl::device &each : sycl::device::get_devices()) {
    several.list += " | " + pair("DeviceName", escaped(identity(each).name));
    several.expected += identity(each).of_device();
  }

  return {{"DEVICE", device + "," + pair("DriverVersion", escaped(own.driver)),
           own.of_device()},
          {"PLATFORM",
           platform + "," + pair("PlatformVersion", escaped(own.version)),
           own.of_platform()},
          {"DEVICE_ERROR",
           device + "," + pair("DriverVersion", "98\\.76\\.54321"), none},
          {"PLATFORM_ERROR",
           platform + "," + pair("PlatformVersion", "12\\.34"), none},
          {"REG_EX",
           device + "," + pair("DriverVersion", escaped(up_to_dot) + "[0-9].*"),
           own.of_device()},
          {"DEVICE_NAME", device, own.of_device()},
          {"PLATFORM_NAME", platform, own.of_platform()},
          several,
          malformed("DEVICE_MALFORMED", "DeviceName"),
          malformed("DRIVER_MALFORMED", "DriverVersion"),
          malformed("PLATFORM_MALFORMED", "PlatformName"),
          malformed("PLATVER_MALFORMED", "PlatformVersion")};
}

void check_case(const std::string &list, const std::string &expected,
                bool is_gpu) {
  set_variable("SYCL_DEVICE_ALLOWLIST", list);
  auto select = [&] {
    return sycl::device(is_gpu ? sycl::gpu_selector_v : sycl::cpu_selector_v);
  };
  if (expected.front() != '<') {
    test::check_throws(sycl::errc::runtime, expected, select);
    return;
  }
  std::vector<sycl::device> devices = sycl::device::get_devices();
  devices.push_back(sycl::queue(select()).get_device());
  for (const sycl::device &each : devices)
    CHECK(expected.find(identity(each).of_device()) != std::string::npos ||
          expected == identity(each).of_platform());
}

} // namespace

int main(int, char **argv) {
  if (const char *list = std::getenv("CASE_LIST")) {
    check_case(list, std::getenv("CASE_EXPECTED"),
               std::getenv("CASE_IS_GPU") != nullptr);
    return 0;
  }

  // The list alone must pick the device out from its back end's others.
  const sycl::device dev;
  set_variable("ONEAPI_DEVICE_SELECTOR",
               sycl::detail::backend_label(dev.get_backend()) +
                   std::string(dev.is_gpu() ? ":gpu" : ":cpu"));
  if (dev.is_gpu())
    set_variable("CASE_IS_GPU", "1");
  for (const test_case &each : make_cases()) {
    std::printf("%s: %s\n", each.name, each.list.c_str());
    std::fflush(stdout);
    set_variable("CASE_LIST", each.list);
    set_variable("CASE_EXPECTED", each.expected);
    CHECK(succeeds_in_new_process(argv[0]));
  }
}
