// A stand-in for libcuda.so.1: what fake_driver.cpp leaves to the vendor.

#include "fake_cuda.hpp"
#include "fake_driver_internals.hpp"

#include <cstdint>

using namespace fake_cuda;

namespace {

struct context {};
context contexts[2];

constexpr int error_invalid_context = 201;

/// The devices of the contexts that lie under the current one.
thread_local int stack[8];
thread_local unsigned depth = 0;

context *context_of(int device) {
  return device == no_device ? nullptr : &contexts[device];
}

void pop_context() { current_device = depth == 0 ? no_device : stack[--depth]; }

struct launch_config {
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  object *stream;
  /// The first one's id, padding and value.
  const int *attributes;
  unsigned attribute_count;
};

} // namespace

thread_local int fake_driver::current_device = no_device;
const int fake_driver::initial_shared_limit = default_shared_bytes;

std::string fake_driver::name_of(int device) {
  return "Fake GPU " + std::to_string(device);
}

int fake_driver::not_ready() { return error_not_ready; }

int fake_driver::check_launch(const launch &work, const object &function) {
  auto [x, y, z] = work.block;
  REQUIRE(work.grid[0] != 0 && work.grid[1] != 0 && work.grid[2] != 0);
  REQUIRE(work.grid[0] <= INT32_MAX && work.grid[1] <= 65535 &&
          work.grid[2] <= 65535);
  REQUIRE(x * y * z != 0 && z <= 64);
  REQUIRE(static_cast<int>(x * y * z) <= driver().kernel_max_threads);
  REQUIRE(static_cast<int>(work.shared_bytes) <= function.max_dynamic_shared);
  return 0;
}

std::array<int, 2> &fake_cuda::capabilities() {
  static std::array<int, 2> of_each_gpu = {90, 86};
  return of_each_gpu;
}

void fake_cuda::forget_current_context() { current_device = no_device; }

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int cuGetErrorName(int, const char **name) {
  ENTER_QUERY();
  return answer(name, "CUDA_ERROR_FAKE");
}
int cuGetErrorString(int, const char **text) {
  ENTER_QUERY();
  return answer(text, "the test asked for it");
}
int cuInit(unsigned flags) {
  ENTER();
  REQUIRE(flags == 0);
  return 0;
}
int cuDriverGetVersion(int *version) {
  ENTER_QUERY();
  return answer(version, 12040);
}
int cuDeviceGetCount(int *count) {
  ENTER_QUERY();
  return answer(count, 2);
}
int cuDeviceGet(int *device, int index) {
  ENTER_QUERY();
  return answer(device, index);
}
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  ENTER_QUERY();
  const std::map<int, int> attributes = {
      {1, 1024},
      {2, 1024},
      {3, 1024},
      {4, 64},
      {5, INT32_MAX},
      {6, 65535},
      {7, 65535},
      {8, default_shared_bytes},
      {16, multiprocessors},
      {75, capabilities().at(device) / 10},
      {76, capabilities().at(device) % 10},
      // Only the first GPU has managed memory.
      {83, device == 0},
      {97, opt_in_shared_bytes}};
  auto found = attributes.find(attribute);
  return answer(value, found == attributes.end() ? 0 : found->second);
}

int cuDevicePrimaryCtxRetain(context **result, int device) {
  ENTER();
  return answer(result, &contexts[device]);
}
int cuCtxGetCurrent(context **result) {
  ENTER_QUERY();
  return answer(result, context_of(current_device));
}
int cuCtxSetCurrent(context *wanted) {
  ENTER();
  if (wanted)
    current_device = static_cast<int>(wanted - contexts);
  else
    pop_context();
  return 0;
}
int cuCtxPushCurrent_v2(context *wanted) {
  ENTER();
  if (!wanted)
    return error_invalid_value;
  REQUIRE(depth < std::size(stack));
  stack[depth++] = current_device;
  return answer(&current_device, static_cast<int>(wanted - contexts));
}
int cuCtxPopCurrent_v2(context **result) {
  ENTER_CONTEXT();
  *result = context_of(current_device);
  pop_context();
  return 0;
}
int cuCtxGetDevice(int *device) {
  ENTER_CONTEXT();
  return answer(device, current_device);
}
int cuCtxEnablePeerAccess(context *peer, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 0);
  return set_peer_access(static_cast<int>(peer - contexts), true);
}
int cuCtxDisablePeerAccess(context *peer) {
  ENTER_CONTEXT();
  return set_peer_access(static_cast<int>(peer - contexts), false);
}
int cuStreamGetCtx(object *stream, context **result) {
  ENTER();
  *result =
      context_of(is_default_stream(stream) ? current_device : stream->device);
  return *result ? 0 : error_invalid_context;
}

int cuMemcpyAsync(char *to, const char *from, std::size_t bytes,
                  object *stream) {
  ENTER_CONTEXT();
  return copy(to, from, bytes, stream);
}

int cuModuleLoadDataEx(object **module, const char *image, unsigned count,
                       const int *options, void **values) {
  ENTER_CONTEXT();
  REQUIRE(count == 2 && options[0] == 5 && options[1] == 6);
  if (std::string(image).rfind(unloadable, 0) != 0)
    return answer(module, create(kind::module, image));
  std::snprintf(static_cast<char *>(values[0]),
                reinterpret_cast<std::size_t>(values[1]), "the driver's log");
  return 218;
}
int cuLaunchKernelEx(const launch_config *config, object *function,
                     void **parameters, void **extra) {
  ENTER_CONTEXT();
  const auto &[grid, block, shared_bytes, stream, attributes, count] = *config;
  REQUIRE(count == 1 && attributes[0] == 6 && attributes[2] == 1);
  return launch_kernel(function, grid, block, shared_bytes, stream, parameters,
                       extra);
}
int cuFuncSetAttribute(object *function, int attribute, int value) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(function, kind::function));
  REQUIRE(attribute == 8 && value <= opt_in_shared_bytes);
  return answer(&function->max_dynamic_shared, value);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
