// A stand-in for libcuda.so.1. It ends the test on a call that the real driver
// would refuse or that would corrupt memory.

#include "fake_cuda.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>

using namespace fake_cuda;

#define REQUIRE(condition)                                                     \
  do {                                                                         \
    if (!(condition)) {                                                        \
      std::fprintf(stderr, "%s: not true: %s\n", __func__, #condition);        \
      std::abort();                                                            \
    }                                                                          \
  } while (false)

#define ENTER()                                                                \
  std::lock_guard lock(driver().mutex);                                        \
  if (int error = enter(__func__))                                             \
  return error

#define ENTER_CONTEXT()                                                        \
  ENTER();                                                                     \
  REQUIRE(current != nullptr)

namespace {

struct context {};
context contexts[2];
thread_local context *current = nullptr;

enum class kind { stream, event, module, function };

struct object {
  kind is;
  context *owner;
  /// A module's image, or a function's symbol.
  std::string text;
  object *module = nullptr;
  int max_dynamic_shared = default_shared_bytes;
  bool is_timed = false;
  bool is_recorded = false;
};

struct driver_internals : driver_state {
  std::mutex mutex;
  std::map<object *, kind> objects;
  /// Whether each is host memory.
  std::map<void *, bool> allocations;
};

driver_internals &driver() {
  static auto *const instance = new driver_internals;
  return *instance;
}

int enter(const char *function) {
  driver().calls.emplace_back(function);
  for (const char *name : {function, "*"})
    if (driver().errors.count(name) != 0)
      return driver().errors[name];
  return 0;
}

object *create(kind is, std::string text = {}) {
  auto *made = new object{is, current, std::move(text)};
  driver().objects[made] = is;
  return made;
}

bool is_live(object *handle, kind is) {
  auto found = driver().objects.find(handle);
  return found != driver().objects.end() && found->second == is;
}

bool is_usable(object *handle, kind is) {
  return is_live(handle, is) && handle->owner == current;
}

int destroy(object *handle, kind is) {
  REQUIRE(is_usable(handle, is));
  driver().objects.erase(handle);
  delete handle;
  return 0;
}

int allocate(void **pointer, std::size_t bytes, bool on_host) {
  REQUIRE(bytes != 0);
  if (bytes > memory_bytes || posix_memalign(pointer, 256, bytes) != 0)
    return 2;
  std::memset(*pointer, 0xcd, bytes);
  driver().allocations[*pointer] = on_host;
  return 0;
}

int deallocate(void *pointer, bool on_host) {
  auto found = driver().allocations.extract(pointer);
  REQUIRE(found && found.mapped() == on_host);
  std::free(pointer);
  return 0;
}

template <class Word>
int fill(Word *to, Word value, std::size_t count, object *stream) {
  REQUIRE(is_usable(stream, kind::stream));
  REQUIRE(reinterpret_cast<std::uintptr_t>(to) % sizeof value == 0);
  for (std::size_t i = 0; i < count; ++i)
    to[i] = value;
  return 0;
}

template <class T, class Value>
int answer(T *result, Value value) {
  *result = value;
  return 0;
}

} // namespace

driver_state &fake_cuda::state() { return driver(); }
void fake_cuda::forget_current_context() { current = nullptr; }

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
int cuDeviceGetName(char *name, int size, int device) {
  std::snprintf(name, size, "Fake GPU %d", device);
  return 0;
}
int cuDeviceTotalMem_v2(std::size_t *bytes, int) {
  return answer(bytes, memory_bytes);
}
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
      {75, state().capabilities.at(device) / 10},
      {76, state().capabilities.at(device) % 10},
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
int cuCtxGetCurrent(context **result) { return answer(result, current); }
int cuCtxSetCurrent(context *wanted) {
  ENTER();
  return answer(&current, wanted);
}
int cuCtxSynchronize() {
  ENTER_CONTEXT();
  return 0;
}

int cuMemAlloc_v2(void **pointer, std::size_t bytes) {
  ENTER_CONTEXT();
  return allocate(pointer, bytes, false);
}
int cuMemHostAlloc(void **pointer, std::size_t bytes, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 3);
  return allocate(pointer, bytes, true);
}
int cuMemAllocManaged(void **pointer, std::size_t bytes, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 1);
  return allocate(pointer, bytes, false);
}
int cuMemFree_v2(void *pointer) {
  ENTER_CONTEXT();
  return deallocate(pointer, false);
}
int cuMemFreeHost(void *pointer) {
  ENTER_CONTEXT();
  return deallocate(pointer, true);
}
int cuMemcpyAsync(char *to, const char *from, std::size_t bytes,
                  object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(stream, kind::stream));
  REQUIRE(to + bytes <= from || from + bytes <= to);
  std::memcpy(to, from, bytes);
  return 0;
}
#define DEFINE_FILL(bits)                                                      \
  int cuMemsetD##bits##Async(std::uint##bits##_t *to,                          \
                             std::uint##bits##_t value, std::size_t count,     \
                             object *stream) {                                 \
    ENTER_CONTEXT();                                                           \
    return fill(to, value, count, stream);                                     \
  }
DEFINE_FILL(8)
DEFINE_FILL(16)
DEFINE_FILL(32)
int cuMemPrefetchAsync(const void *, std::size_t, int, object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(stream, kind::stream));
  return 0;
}

int cuStreamCreate(object **stream, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 1);
  return answer(stream, create(kind::stream));
}
int cuStreamDestroy_v2(object *stream) {
  ENTER_CONTEXT();
  return destroy(stream, kind::stream);
}
int cuStreamSynchronize(object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(stream, kind::stream));
  return 0;
}
int cuStreamWaitEvent(object *stream, object *event, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(stream, kind::stream) && flags == 0);
  REQUIRE(is_live(event, kind::event) && event->is_recorded);
  return 0;
}

int cuEventCreate(object **event, unsigned flags) {
  ENTER_CONTEXT();
  *event = create(kind::event);
  return answer(&(*event)->is_timed, (flags & 2) == 0);
}
int cuEventDestroy_v2(object *event) {
  ENTER_CONTEXT();
  return destroy(event, kind::event);
}
int cuEventRecord(object *event, object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(event, kind::event) && is_usable(stream, kind::stream));
  return answer(&event->is_recorded, true);
}
int cuEventQuery(object *event) {
  ENTER_CONTEXT();
  REQUIRE(is_live(event, kind::event) && event->is_recorded);
  return driver().events_are_reached ? 0 : 600;
}
int cuEventSynchronize(object *event) {
  ENTER_CONTEXT();
  REQUIRE(is_live(event, kind::event) && event->is_recorded);
  return 0;
}
int cuEventElapsedTime(float *milliseconds, object *start, object *end) {
  ENTER_CONTEXT();
  REQUIRE(start->is_timed && end->is_timed);
  return answer(milliseconds, 0.25F);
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
int cuModuleUnload(object *module) {
  ENTER_CONTEXT();
  return destroy(module, kind::module);
}
int cuModuleGetFunction(object **function, object *module, const char *name) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(module, kind::module));
  *function = create(kind::function, name);
  return answer(&(*function)->module, module);
}
int cuFuncGetAttribute(int *value, int attribute, object *) {
  ENTER_CONTEXT();
  return answer(value, attribute == 0 ? driver().kernel_max_threads : 0);
}
int cuFuncSetAttribute(object *function, int attribute, int value) {
  ENTER_CONTEXT();
  REQUIRE(attribute == 8 && value <= opt_in_shared_bytes);
  return answer(&function->max_dynamic_shared, value);
}
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, object *function,
                                                int threads,
                                                std::size_t shared_bytes) {
  ENTER_CONTEXT();
  bool fits = static_cast<int>(shared_bytes) <= function->max_dynamic_shared;
  return answer(blocks, fits ? threads_per_multiprocessor / threads : 0);
}

int cuLaunchKernel(object *function, unsigned grid_x, unsigned grid_y,
                   unsigned grid_z, unsigned x, unsigned y, unsigned z,
                   unsigned shared_bytes, object *stream, void **parameters,
                   void **extra) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(function, kind::function) && extra == nullptr);
  REQUIRE(is_live(function->module, kind::module));
  REQUIRE(is_usable(stream, kind::stream));
  REQUIRE(grid_x != 0 && grid_y != 0 && grid_z != 0 && x * y * z != 0);
  REQUIRE(grid_x <= INT32_MAX && grid_y <= 65535 && grid_z <= 65535);
  REQUIRE(static_cast<int>(x * y * z) <= driver().kernel_max_threads &&
          z <= 64);
  REQUIRE(static_cast<int>(shared_bytes) <= function->max_dynamic_shared);
  driver().launches.push_back(
      {function->module->text,
       {grid_x, grid_y, grid_z},
       {x, y, z},
       shared_bytes,
       *static_cast<scythe::format::LaunchHeader *>(parameters[0]),
       {static_cast<char *>(parameters[1]), std::stoul(function->text)}});
  return 0;
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
