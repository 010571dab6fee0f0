// A stand-in for libcuda.so.1: what fake_driver.cpp leaves to the vendor.

#include "fake_cuda.hpp"
#include "fake_driver_internals.hpp"

#include <cstdint>

using namespace fake_cuda;

namespace {

struct context {};
context contexts[2];

struct launch_config {
  unsigned grid[3];
  unsigned block[3];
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
  return answer(name, "CUDA_ERROR_FAKE");
}
int cuGetErrorString(int, const char **text) {
  return answer(text, "the test asked for it");
}
int cuInit(unsigned flags) {
  ENTER();
  REQUIRE(flags == 0);
  return 0;
}
int cuDriverGetVersion(int *version) { return answer(version, 12040); }
int cuDeviceGetCount(int *count) { return answer(count, 2); }
int cuDeviceGet(int *device, int index) { return answer(device, index); }
int cuDeviceGetAttribute(int *value, int attribute, int device) {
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
// Not logged: it only reads a thread-local variable.
int cuCtxGetCurrent(context **result) {
  return answer(result, current_device == no_device
                            ? nullptr
                            : &contexts[current_device]);
}
int cuCtxSetCurrent(context *wanted) {
  ENTER();
  return answer(&current_device,
                wanted ? static_cast<int>(wanted - contexts) : no_device);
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
  return answer(result, &contexts[stream ? stream->device : current_device]);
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
int cuLaunchKernel(object *, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned, unsigned, object *, void **, void **);
int cuLaunchKernelEx(const launch_config *config, object *function,
                     void **parameters, void **extra) {
  {
    ENTER_CONTEXT();
    REQUIRE(config->attribute_count == 1 && config->attributes[0] == 6 &&
            config->attributes[2] == 1);
  }
  const auto &[grid, block, shared_bytes, stream, attributes, count] = *config;
  return cuLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1],
                        block[2], shared_bytes, stream, parameters, extra);
}
int cuFuncSetAttribute(object *function, int attribute, int value) {
  ENTER_CONTEXT();
  REQUIRE(attribute == 8 && value <= opt_in_shared_bytes);
  return answer(&function->max_dynamic_shared, value);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
