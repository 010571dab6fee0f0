// A stand-in for libamdhip64.so: what fake_driver.cpp leaves to the vendor.

#include "fake_hip_checks.hpp"

#include <cstdint>
#include <cstring>

using namespace fake_hip;

namespace {

bool is_rocm_5() { return predates(6, 0); }

/// Every other byte is one that no string ends at.
int fill_properties(char *record, std::size_t size, std::size_t name_offset,
                    int device) {
  const std::string &target_id = installed().gpus.at(device).target_id;
  std::memset(record, '?', size);
  std::memcpy(record + name_offset, target_id.c_str(), target_id.size() + 1);
  return 0;
}

installation from_environment() {
  installation made;
  if (char *rest = std::getenv("FAKE_HIP_VERSION")) {
    long major = std::strtol(rest, &rest, 10);
    REQUIRE(*rest == '.');
    made.version = version_number(major, std::strtol(rest + 1, nullptr, 10));
  }
  return made;
}

} // namespace

// Each thread starts on the first GPU.
thread_local int fake_driver::current_device = 0;
const int fake_driver::initial_shared_limit = shared_bytes;

std::string fake_driver::name_of(int device) {
  return installed().gpus.at(device).name;
}

// Before ROCm 7, hipGetLastError gives this too.
int fake_driver::not_ready() {
  return predates(7, 0) ? failure(error_not_ready) : error_not_ready;
}

installation &fake_hip::installed() {
  static auto *const instance = new installation(from_environment());
  return *instance;
}

void fake_hip::select_device(int device) { current_device = device; }

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

static const char *name_of_error(int error) {
  const std::map<int, const char *> of_refusals = {
      {error_invalid_value, "hipErrorInvalidValue"},
      {error_invalid_configuration, "hipErrorInvalidConfiguration"},
      {error_no_binary_for_gpu, "hipErrorNoBinaryForGpu"},
      {error_shared_object_init_failed, "hipErrorSharedObjectInitFailed"},
      {error_not_found, "hipErrorNotFound"},
      {error_launch_failure, "hipErrorLaunchFailure"}};
  auto found = of_refusals.find(error);
  return found == of_refusals.end() ? "hipErrorFake" : found->second;
}
// These three, and hipGetStreamDeviceId, have no way to fail.
const char *hipGetErrorName(int error) {
  fake_driver_hooks()->intercept(__func__);
  return name_of_error(error);
}
const char *hipGetErrorString(int error) {
  fake_driver_hooks()->intercept(__func__);
  const char *name = name_of_error(error);
  return is_rocm_5() || std::strcmp(name, "hipErrorFake") != 0
             ? name
             : "the test asked for it";
}
int hipGetLastError() {
  fake_driver_hooks()->intercept(__func__);
  REQUIRE(current_device != no_device);
  return std::exchange(last_error, 0);
}

int hipRuntimeGetVersion(int *version) {
  ENTER();
  // The real library's global destructors free all that it has.
  std::atexit([] { current_device = no_device; });
  return answer(version, installed().version);
}
int hipGetDeviceCount(int *count) {
  ENTER();
  *count = static_cast<int>(installed().gpus.size());
  return *count == 0 ? error_no_device : 0;
}
int hipGetDeviceProperties(char *record, int device) {
  ENTER_QUERY();
  REQUIRE(is_rocm_5());
  return fill_properties(record, 792, 396, device);
}
int hipGetDevicePropertiesR0600(char *record, int device) {
  ENTER_QUERY();
  REQUIRE(!is_rocm_5());
  return fill_properties(record, 1472, 1160, device);
}
int hipDeviceGetAttribute(int *value, int attribute, int device) {
  ENTER_QUERY();
  const gpu &asked = installed().gpus.at(device);
  std::map<int, int> attributes = {
      {0, asked.target_id.find("sramecc+") != std::string::npos},
      {5, 1'700'000},
      {9, asked.has_managed_memory},
      {19, 8 << 20},
      {24, asked.has_managed_memory},
      {26, 1024},
      {27, 1024},
      {28, 1024},
      // More than a launch may have.
      {29, INT32_MAX},
      {30, INT32_MAX},
      {31, INT32_MAX},
      {56, 1024},
      {63, multiprocessors},
      {65, asked.reaches_pageable_memory},
      {74, shared_bytes}};
  // Atomics on host memory, which ROCm 5 cannot be asked about.
  if (!is_rocm_5())
    attributes[15] = 1;
  auto found = attributes.find(attribute);
  return found == attributes.end() ? failure(error_invalid_value)
                                   : answer(value, found->second);
}

int hipGetDevice(int *device) {
  ENTER_QUERY();
  REQUIRE(current_device != no_device);
  return answer(device, current_device);
}
int hipSetDevice(int device) {
  ENTER_CONTEXT();
  REQUIRE(static_cast<std::size_t>(device) < installed().gpus.size());
  return answer(&current_device, device);
}

int hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 0);
  return set_peer_access(peer, true);
}
int hipDeviceDisablePeerAccess(int peer) {
  ENTER_CONTEXT();
  return set_peer_access(peer, false);
}

int hipGetStreamDeviceId(object *stream) {
  fake_driver_hooks()->intercept(__func__);
  return is_default_stream(stream) ? current_device : stream->device;
}

int hipMemcpyAsync(char *to, const char *from, std::size_t bytes, int direction,
                   object *stream) {
  ENTER_CONTEXT();
  REQUIRE(direction == 4);
  return copy(to, from, bytes, stream);
}

// HIP ignores the options, so it gives no log.
int hipModuleLoadDataEx(object **module, const char *image, unsigned,
                        const int *, void **) {
  ENTER_CONTEXT();
  std::optional<code_object> code = read_code_object(image);
  if (!code)
    return std::string(image).rfind(unloadable, 0) == 0
               ? failure(error_no_binary_for_gpu)
               : answer(module, create(kind::module, image));
  if (int error = admit(*code))
    return error;
  *module = create(kind::module, "hsaco " + code->target_id);
  return answer(&(*module)->kernels, code->kernels);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
