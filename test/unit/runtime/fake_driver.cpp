// The entry points that the stand-ins for CUDA and HIP have in common. It is
// compiled into each, under that vendor's names.

#include "fake_driver_internals.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#ifdef FAKE_HIP
#define NAMED(cuda, hip) hip
#else
#define NAMED(cuda, hip) cuda
#endif

namespace fake_driver {

driver_internals &driver() {
  static auto *const instance = new driver_internals;
  return *instance;
}

thread_local int last_error = 0;

int failure(int error) { return last_error = error; }

int refuse(int error, const std::string &reason) {
  std::fprintf(stderr, "stand-in driver: %s\n", reason.c_str());
  return failure(error);
}

int enter(const char *function) {
  driver().calls.emplace_back(function);
  if (int error = fake_driver_hooks()->intercept(function))
    return failure(error);
  for (const char *name : {function, "*"})
    if (driver().errors.count(name) != 0)
      return failure(driver().errors[name]);
  return 0;
}

object *create(kind is, std::string image) {
  auto *made = new object{is, current_device, std::move(image)};
  driver().objects[made] = is;
  return made;
}

static bool is_live(object *handle, kind is) {
  auto found = driver().objects.find(handle);
  return found != driver().objects.end() && found->second == is;
}

bool is_usable(object *handle, kind is) {
  return is_live(handle, is) && handle->device == current_device;
}

// The null stream, the legacy one and that of each thread.
bool is_default_stream(object *handle) {
  return reinterpret_cast<std::uintptr_t>(handle) <= 2;
}

bool is_usable_stream(object *handle) {
  return is_default_stream(handle) || is_usable(handle, kind::stream);
}

int set_peer_access(int peer, bool enabled) {
  REQUIRE(peer != current_device);
  if (enabled)
    return driver().peers.emplace(current_device, peer).second ? 0
                                                               : failure(704);
  return driver().peers.erase({current_device, peer}) != 0 ? 0 : failure(705);
}

static int destroy(object *handle, kind is) {
  REQUIRE(is_usable(handle, is));
  auto &objects = driver().objects;
  // A module's functions go with it.
  for (auto each = objects.begin();
       is == kind::module && each != objects.end();)
    if (each->first->module == handle) {
      delete each->first;
      each = objects.erase(each);
    } else {
      ++each;
    }
  objects.erase(handle);
  delete handle;
  return 0;
}

static int allocate(void **pointer, std::size_t bytes, bool on_host) {
  REQUIRE(bytes != 0);
  if (bytes > memory_bytes)
    return failure(error_out_of_memory);
  *pointer = operator new(bytes, std::align_val_t{256});
  std::memset(*pointer, 0xcd, bytes);
  driver().allocations[static_cast<char *>(*pointer)] = {bytes, on_host};
  return 0;
}

static int deallocate(void *pointer, bool on_host) {
  auto found = driver().allocations.extract(static_cast<char *>(pointer));
  REQUIRE(found && found.mapped().is_on_host == on_host);
  operator delete(pointer, std::align_val_t{256});
  return 0;
}

static bool is_allocated(void *pointer, std::size_t bytes) {
  auto *start = static_cast<char *>(pointer);
  auto after = driver().allocations.upper_bound(start);
  if (after == driver().allocations.begin())
    return false;
  auto [first, block] = *std::prev(after);
  return start + bytes <= first + block.bytes;
}

template <class Word>
static int fill(Word *to, Word value, std::size_t count, object *stream) {
  REQUIRE(is_usable_stream(stream));
  REQUIRE(reinterpret_cast<std::uintptr_t>(to) % sizeof value == 0);
  if (NAMED(false, true) && !is_allocated(to, count * sizeof value))
    return failure(error_invalid_value);
  for (std::size_t i = 0; i < count; ++i)
    to[i] = value;
  return 0;
}

int copy(char *to, const char *from, std::size_t bytes, object *stream) {
  REQUIRE(is_usable_stream(stream));
  REQUIRE(to + bytes <= from || from + bytes <= to);
  std::memcpy(to, from, bytes);
  state().copied_bytes += bytes;
  return 0;
}

static kernel_facts kernel_of_text(const char *symbol) {
  constexpr std::size_t header_size = sizeof(scythe::format::LaunchHeader);
  std::size_t size = std::strtoul(symbol, nullptr, 10);
  return {symbol,
          {{"by_value", 0, header_size}, {"by_value", header_size, size}},
          header_size + size};
}

/// Like the real drivers, it trusts that there is a parameter for each argument
/// and that it has the argument's size.
static void pack_arguments(launch &work, void **parameters) {
  const std::vector<argument> &arguments = work.kernel.arguments;
  work.segment.resize(work.kernel.segment_size);
  for (const argument &each : arguments) {
    char *place = &work.segment[each.offset];
    if (!each.is_hidden)
      std::memcpy(place, *parameters++, each.size);
    else if (each.kind == "hidden_dynamic_lds_size")
      std::memcpy(place, &work.shared_bytes, sizeof work.shared_bytes);
  }
  REQUIRE(arguments.size() >= 2 && arguments[0].size == sizeof work.header);
  std::memcpy(&work.header, &work.segment[arguments[0].offset],
              sizeof work.header);
  work.object = work.segment.substr(arguments[1].offset, arguments[1].size);
}

int launch_kernel(object *function, std::array<unsigned, 3> grid,
                  std::array<unsigned, 3> block, unsigned shared_bytes,
                  object *stream, void **parameters, void **extra) {
  REQUIRE(is_usable(function, kind::function) && extra == nullptr);
  REQUIRE(is_usable_stream(stream));
  launch work = {current_device,
                 function->module->image,
                 function->kernels->front(),
                 grid,
                 block,
                 shared_bytes};
  if (int error = check_launch(work, *function))
    return error;
  pack_arguments(work, parameters);
  if (kernel_runner *run = fake_driver_hooks()->run_kernel)
    run(work.header, parameters[1]);
  driver().launches.push_back(std::move(work));
  return 0;
}

static object_counts count_objects() {
  constexpr const char *names[] = {"stream", "event", "module", "function"};
  std::lock_guard lock(driver().mutex);
  object_counts counts = {{"memory", driver().allocations.size()}};
  for (auto [handle, is] : driver().objects)
    ++counts[names[static_cast<int>(is)]];
  return counts;
}

hooks *fake_driver_hooks() {
  static hooks instance = {count_objects};
  return &instance;
}

driver_state &state() { return driver(); }

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// For a long run, whose memory must stay flat.
void fake_driver_forget_calls() {
  std::lock_guard lock(driver().mutex);
  decltype(driver().calls)().swap(driver().calls);
  decltype(driver().launches)().swap(driver().launches);
}

// Only the first GPU reaches the others, and has no atomics there.
int NAMED(cuDeviceCanAccessPeer, hipDeviceCanAccessPeer)(int *can, int device,
                                                         int peer) {
  ENTER_QUERY();
  REQUIRE(device != peer);
  return answer(can, device == 0);
}
int NAMED(cuDeviceGetP2PAttribute,
          hipDeviceGetP2PAttribute)(int *value, int attribute, int device,
                                    int peer) {
  ENTER_QUERY();
  REQUIRE(attribute == NAMED(3, 2) && device != peer);
  return answer(value, 0);
}

int NAMED(cuDeviceGetName, hipDeviceGetName)(char *name, int size, int device) {
  ENTER_QUERY();
  std::snprintf(name, size, "%s", name_of(device).c_str());
  return 0;
}
int NAMED(cuDeviceTotalMem_v2, hipDeviceTotalMem)(std::size_t *bytes, int) {
  ENTER_QUERY();
  return answer(bytes, memory_bytes);
}
int NAMED(cuDeviceGetUuid_v2, hipDeviceGetUuid)(void *uuid, int device) {
  ENTER_QUERY();
  std::memset(uuid, device + 1, 16);
  return 0;
}
int NAMED(cuDeviceGetPCIBusId, hipDeviceGetPCIBusId)(char *address, int size,
                                                     int device) {
  ENTER_QUERY();
  REQUIRE(size >= 13);
  std::snprintf(address, size, "0000:%02d:00.0", device);
  return 0;
}
int NAMED(cuMemGetInfo_v2, hipMemGetInfo)(std::size_t *unused,
                                          std::size_t *total) {
  ENTER_CONTEXT();
  *unused = memory_bytes / 2;
  return answer(total, memory_bytes);
}

int NAMED(cuCtxSynchronize, hipDeviceSynchronize)() {
  ENTER_CONTEXT();
  return 0;
}

int NAMED(cuMemAlloc_v2, hipMalloc)(void **pointer, std::size_t bytes) {
  ENTER_CONTEXT();
  return allocate(pointer, bytes, false);
}
int NAMED(cuMemHostAlloc, hipHostMalloc)(void **pointer, std::size_t bytes,
                                         unsigned flags) {
  ENTER_CONTEXT();
  // Portable, mapped and, on HIP, coherent.
  REQUIRE(flags == NAMED(3, 0x40000003));
  return allocate(pointer, bytes, true);
}
int NAMED(cuMemAllocManaged,
          hipMallocManaged)(void **pointer, std::size_t bytes, unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 1);
  return allocate(pointer, bytes, false);
}
int NAMED(cuMemFree_v2, hipFree)(void *pointer) {
  ENTER_CONTEXT();
  return deallocate(pointer, false);
}
int NAMED(cuMemFreeHost, hipHostFree)(void *pointer) {
  ENTER_CONTEXT();
  return deallocate(pointer, true);
}
#define DEFINE_FILL(bits)                                                      \
  int NAMED(cuMemsetD##bits##Async, hipMemsetD##bits##Async)(                  \
      std::uint##bits##_t * to, std::uint##bits##_t value, std::size_t count,  \
      object *stream) {                                                        \
    ENTER_CONTEXT();                                                           \
    return fill(to, value, count, stream);                                     \
  }
DEFINE_FILL(8)
DEFINE_FILL(16)
DEFINE_FILL(32)
int NAMED(cuMemPrefetchAsync, hipMemPrefetchAsync)(const void *, std::size_t,
                                                   int, object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable_stream(stream));
  return 0;
}

int NAMED(cuStreamCreate, hipStreamCreateWithFlags)(object **stream,
                                                    unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(flags == 1);
  return answer(stream, create(kind::stream));
}
int NAMED(cuStreamCreateWithPriority,
          hipStreamCreateWithPriority)(object **stream, unsigned flags,
                                       int priority) {
  ENTER_CONTEXT();
  REQUIRE(flags == 1);
  driver().last_priority = priority;
  return answer(stream, create(kind::stream));
}
int NAMED(cuStreamDestroy_v2, hipStreamDestroy)(object *stream) {
  ENTER_CONTEXT();
  return destroy(stream, kind::stream);
}
int NAMED(cuStreamSynchronize, hipStreamSynchronize)(object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable_stream(stream));
  return 0;
}
int NAMED(cuStreamWaitEvent, hipStreamWaitEvent)(object *stream, object *event,
                                                 unsigned flags) {
  ENTER_CONTEXT();
  REQUIRE(is_usable_stream(stream) && flags == 0);
  REQUIRE(is_live(event, kind::event) && event->is_recorded);
  return 0;
}

int NAMED(cuEventCreate, hipEventCreateWithFlags)(object **event,
                                                  unsigned flags) {
  ENTER_CONTEXT();
  *event = create(kind::event);
  return answer(&(*event)->is_timed, (flags & 2) == 0);
}
int NAMED(cuEventDestroy_v2, hipEventDestroy)(object *event) {
  ENTER_CONTEXT();
  return destroy(event, kind::event);
}
int NAMED(cuEventRecord, hipEventRecord)(object *event, object *stream) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(event, kind::event) && is_usable_stream(stream));
  return answer(&event->is_recorded, true);
}
int NAMED(cuEventQuery, hipEventQuery)(object *event) {
  ENTER_CONTEXT();
  REQUIRE(is_live(event, kind::event) && event->is_recorded);
  return driver().events_are_reached ? 0 : not_ready();
}
int NAMED(cuEventSynchronize, hipEventSynchronize)(object *event) {
  ENTER_CONTEXT();
  REQUIRE(is_live(event, kind::event) && event->is_recorded);
  return 0;
}
int NAMED(cuEventElapsedTime, hipEventElapsedTime)(float *milliseconds,
                                                   object *start, object *end) {
  ENTER_CONTEXT();
  for (object *each : {start, end})
    REQUIRE(is_usable(each, kind::event) && each->is_timed &&
            each->is_recorded);
  return answer(milliseconds, 0.25F);
}

int NAMED(cuModuleUnload, hipModuleUnload)(object *module) {
  ENTER_CONTEXT();
  return destroy(module, kind::module);
}
int NAMED(cuModuleGetFunction, hipModuleGetFunction)(object **function,
                                                     object *module,
                                                     const char *name) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(module, kind::module));
  const std::vector of_text = {kernel_of_text(name)};
  const auto &kernels = module->kernels ? *module->kernels : of_text;
  auto found = std::find_if(kernels.begin(), kernels.end(),
                            [&](auto &each) { return each.symbol == name; });
  if (found == kernels.end())
    return refuse(error_not_found, std::string("there is no kernel ") + name);
  *function = create(kind::function);
  (*function)->kernels = std::vector{*found};
  (*function)->max_dynamic_shared = initial_shared_limit;
  return answer(&(*function)->module, module);
}
int NAMED(cuFuncGetAttribute, hipFuncGetAttribute)(int *value, int attribute,
                                                   object *function) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(function, kind::function) && attribute <= 1);
  const kernel_facts &kernel = function->kernels->front();
  return answer(value, attribute == 0
                           ? std::min<unsigned>(kernel.max_threads,
                                                driver().kernel_max_threads)
                           : kernel.static_shared_bytes);
}
int NAMED(cuOccupancyMaxActiveBlocksPerMultiprocessor,
          hipModuleOccupancyMaxActiveBlocksPerMultiprocessor)(
    int *blocks, object *function, int threads, std::size_t shared_bytes) {
  ENTER_CONTEXT();
  REQUIRE(is_usable(function, kind::function) && threads > 0);
  bool fits = static_cast<int>(shared_bytes) <= function->max_dynamic_shared;
  return answer(blocks, fits ? driver().resident_threads / threads : 0);
}

int NAMED(cuLaunchKernel,
          hipModuleLaunchKernel)(object *function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z, unsigned x,
                                 unsigned y, unsigned z, unsigned shared_bytes,
                                 object *stream, void **parameters,
                                 void **extra) {
  ENTER_CONTEXT();
  return launch_kernel(function, {grid_x, grid_y, grid_z}, {x, y, z},
                       shared_bytes, stream, parameters, extra);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)

} // namespace fake_driver
