// A stand-in for libOpenCL.so.1 and a driver behind it. It holds the caller to
// the specification where a real driver may be lenient.

#include "fake_opencl.hpp"

#include "backends/opencl/opencl_api.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <functional>
#include <mutex>
#include <new>
#include <set>
#include <utility>
#include <vector>

#define ENTER()                                                                \
  if (result error = hooks().intercept(__func__))                              \
    return error;                                                              \
  std::lock_guard lock(driver().mutex)

/// For a function that returns an object, and its error through `outcome`.
#define ENTER_MAKER()                                                          \
  result ignored = cl::success;                                                \
  outcome = outcome ? outcome : &ignored;                                      \
  *outcome = hooks().intercept(__func__);                                      \
  if (*outcome != cl::success)                                                 \
    return nullptr;                                                            \
  std::lock_guard lock(driver().mutex)

namespace fake_opencl {
namespace {

using namespace sycl::detail::opencl;
using sycl::detail::opencl::uint;

constexpr size_t memory_bytes = size_t{1} << 30;
constexpr size_t group_limit = 256;
constexpr std::align_val_t largest_type{128};

/// A device is the address of its answers.
using device = answers;

struct object {
  std::string kind;
  object *context;
  answers info;
  int references = 1;

  /// Of a queue: those that have not been flushed.
  std::vector<std::function<void()>> commands = {};
  /// Of a program, for each device.
  std::map<device *, uint> binary_types = {};
  /// Of a kernel.
  std::map<uint, std::string> arguments = {};
  /// Of a buffer.
  std::string contents = {};
  /// Of an event.
  object *queue = nullptr;
  std::int64_t ended_at = 0;
};

struct driver_state {
  std::mutex mutex;
  /// Those that have been released stay, so that a use of one is noticed.
  std::deque<object> objects;
  std::set<void *> allocations;
  int mappings = 0;
  std::int64_t clock = 0;
};

driver_state &driver() {
  static auto *const instance = new driver_state;
  return *instance;
}

fake_driver::hooks &hooks() { return *fake_driver::fake_driver_hooks(); }

answers describe_device(const char *name) {
  const std::string all_access = bytes_of(bitfield{15});
  answers info = {{cl::device_name, name},
                  {cl::device_vendor, "Fake"},
                  {cl::device_version, "OpenCL 3.0"},
                  {cl::driver_version, "1.0"},
                  {cl::device_profile, "FULL_PROFILE"},
                  {cl::il_version, "SPIR-V_1.3"},
                  {cl::device_extensions, "cl_intel_unified_shared_memory"},
                  {cl::device_type, bytes_of(bitfield{cl::type_gpu})},
                  {cl::address_bits, bytes_of(uint{64})},
                  {cl::max_group_size, bytes_of(group_limit)},
                  {cl::max_item_sizes,
                   bytes_of(std::array{group_limit, group_limit, group_limit})},
                  {cl::sub_group_sizes, bytes_of(size_t{16})},
                  {cl::memory_size, bytes_of(memory_bytes)},
                  {cl::max_allocation, bytes_of(memory_bytes)},
                  {cl::cache_size, bytes_of(size_t{1} << 20)},
                  {cl::local_memory_size, bytes_of(size_t{1} << 16)},
                  {cl::host_usm, all_access},
                  {cl::device_usm, all_access},
                  {cl::shared_usm, all_access},
                  {cl::system_usm, bytes_of(bitfield{0})}};
  for (int each : {cl::is_available, cl::has_compiler, cl::vendor_id,
                   cl::compute_units, cl::clock_mhz, cl::cache_line_size,
                   cl::local_memory_type, cl::error_correction})
    info[each] = bytes_of(uint{1});
  return info;
}

template <class T>
T value_of(const answers &info, uint what) {
  T value;
  std::memcpy(static_cast<void *>(&value), info.at(what).data(), sizeof(T));
  return value;
}

result reply(const answers &info, uint what, size_t size, void *value,
             size_t *needed) {
  auto found = info.find(what);
  if (found == info.end())
    return cl::invalid_value;
  const std::string &bytes = found->second;
  if (needed)
    *needed = bytes.size();
  if (value) {
    REQUIRE(size == bytes.size());
    std::memcpy(value, bytes.data(), size);
  }
  return cl::success;
}

object &live(object *handle, const char *kind) {
  REQUIRE(handle && handle->kind == kind && handle->references > 0);
  return *handle;
}

object *create(const char *kind, object *context, answers info) {
  if (context)
    live(context, "context");
  return &driver().objects.emplace_back(object{kind, context, std::move(info)});
}

std::vector<device *> devices_of(const object &context) {
  const std::string &bytes = context.info.at(cl::context_devices);
  std::vector<device *> list(bytes.size() / sizeof(void *));
  bytes.copy(reinterpret_cast<char *>(list.data()), bytes.size());
  return list;
}

bool has_usm(const object &context, uint kind) {
  std::vector<device *> list = devices_of(context);
  return std::any_of(list.begin(), list.end(), [&](device *each) {
    return value_of<bitfield>(*each, kind) != 0;
  });
}

void flush(object &queue) {
  for (const auto &command : std::exchange(queue.commands, {}))
    command();
}

result enqueue(object *queue, std::function<void()> command) {
  live(queue, "queue").commands.push_back(std::move(command));
  return cl::success;
}

object *create_program(object *context, uint type) {
  object *program =
      create("program", context,
             {{cl::program_context, bytes_of(context)},
              {cl::program_devices, context->info.at(cl::context_devices)}});
  for (device *each : devices_of(*context))
    program->binary_types[each] = type;
  return program;
}

result translate(object *program, uint count, device **chosen, uint type) {
  auto &types = live(program, "program").binary_types;
  for (const object &each : driver().objects)
    if (each.kind == "kernel" && each.references > 0 &&
        value_of<object *>(each.info, cl::kernel_program) == program)
      return cl::invalid_operation;
  for (auto &[each, its_type] : types)
    if (count == 0 || std::count(chosen, chosen + count, each) != 0)
      its_type = type;
  return cl::success;
}

void *allocate(object *context, uint kind, size_t bytes, uint alignment,
               result *outcome) {
  REQUIRE(alignment <= static_cast<size_t>(largest_type));
  *outcome = !has_usm(live(context, "context"), kind) ? cl::invalid_operation
             : bytes == 0 || bytes > memory_bytes     ? cl::invalid_buffer_size
                                                      : cl::success;
  if (*outcome != cl::success)
    return nullptr;
  void *block = std::memset(operator new(bytes, largest_type), 0xcd, bytes);
  return *driver().allocations.insert(block).first;
}

fake_driver::object_counts count_objects() {
  std::lock_guard lock(driver().mutex);
  fake_driver::object_counts counts = {{"memory", driver().allocations.size()},
                                       {"mapping", driver().mappings}};
  for (const object &each : driver().objects)
    counts[each.kind] += each.references;
  return counts;
}

} // namespace

installation &installed() {
  static auto *const instance = new installation{
      "OpenCL 3.0",
      {describe_device("Fake GPU 0"), describe_device("Fake GPU 1")}};
  return *instance;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

result clGetPlatformIDs(uint room, installation **platforms, uint *count) {
  ENTER();
  REQUIRE(platforms ? room == 1 : count != nullptr);
  if (platforms)
    *platforms = &installed();
  else
    *count = 1;
  return cl::success;
}
result clGetPlatformInfo(installation *platform, uint what, size_t size,
                         void *value, size_t *needed) {
  ENTER();
  return reply({{cl::platform_name, "Fake OpenCL"},
                {cl::platform_vendor, "Fake"},
                {cl::platform_version, platform->version}},
               what, size, value, needed);
}
result clGetDeviceIDs(installation *platform, bitfield, uint room,
                      device **devices, uint *count) {
  ENTER();
  if (count)
    *count = platform->devices.size();
  for (uint i = 0; i < room; ++i)
    devices[i] = &platform->devices.at(i);
  return cl::success;
}
result clGetDeviceInfo(device *asked, uint what, size_t size, void *value,
                       size_t *needed) {
  ENTER();
  return reply(*asked, what, size, value, needed);
}

#define DEFINE_OBJECT(Name, noun)                                              \
  result clRetain##Name(object *handle) {                                      \
    ENTER();                                                                   \
    ++live(handle, noun).references;                                           \
    return cl::success;                                                        \
  }                                                                            \
  result clRelease##Name(object *handle) {                                     \
    ENTER();                                                                   \
    flush(live(handle, noun));                                                 \
    --handle->references;                                                      \
    return cl::success;                                                        \
  }                                                                            \
  result clGet##Name##Info(object *handle, uint what, size_t size,             \
                           void *value, size_t *needed) {                      \
    ENTER();                                                                   \
    REQUIRE(handle->kind == (noun));                                           \
    return reply(handle->info, what, size, value, needed);                     \
  }
DEFINE_OBJECT(Context, "context")
DEFINE_OBJECT(CommandQueue, "queue")
DEFINE_OBJECT(Event, "event")
DEFINE_OBJECT(Program, "program")
DEFINE_OBJECT(Kernel, "kernel")
DEFINE_OBJECT(MemObject, "buffer")

object *clCreateContext(const std::intptr_t *, uint count, device **devices,
                        void *, void *, result *outcome) {
  ENTER_MAKER();
  std::string list;
  for (uint i = 0; i < count; ++i) {
    if (value_of<uint>(*devices[i], cl::is_available) == 0) {
      *outcome = cl::device_not_available;
      return nullptr;
    }
    list += bytes_of(devices[i]);
  }
  return create("context", nullptr, {{cl::context_devices, list}});
}

object *clCreateCommandQueueWithProperties(object *context, device *runner,
                                           const bitfield *properties,
                                           result *outcome) {
  ENTER_MAKER();
  std::vector<device *> members = devices_of(*context);
  REQUIRE(std::count(members.begin(), members.end(), runner) == 1);
  return create("queue", context,
                {{cl::queue_context, bytes_of(context)},
                 {cl::queue_device, bytes_of(runner)},
                 {cl::queue_properties,
                  bytes_of(properties ? properties[1] : bitfield{0})}});
}
result clFlush(object *queue) {
  ENTER();
  flush(live(queue, "queue"));
  return cl::success;
}

// A wait that fails has still ended the commands, as a device's fault does.
result clFinish(object *queue) {
  result outcome = hooks().intercept(__func__);
  std::lock_guard lock(driver().mutex);
  flush(live(queue, "queue"));
  return outcome;
}
result clWaitForEvents(uint count, object **events) {
  result outcome = hooks().intercept(__func__);
  std::lock_guard lock(driver().mutex);
  REQUIRE(count != 0);
  for (uint i = 0; i < count; ++i)
    flush(*live(events[i], "event").queue);
  return outcome;
}

result clEnqueueMarkerWithWaitList(object *queue, uint, object **,
                                   object **made) {
  ENTER();
  object *event = *made =
      create("event", queue->context,
             {{cl::event_context, bytes_of(queue->context)},
              {cl::event_queue, bytes_of(queue)},
              {cl::execution_status, bytes_of(cl::queued)}});
  event->queue = queue;
  return enqueue(queue, [event] {
    event->info[cl::execution_status] = bytes_of(cl::complete);
    event->ended_at = driver().clock += 1000;
  });
}
result clEnqueueBarrierWithWaitList(object *queue, uint count, object **events,
                                    object **) {
  ENTER();
  for (uint i = 0; i < count; ++i) {
    const object &event = live(events[i], "event");
    REQUIRE(event.context == queue->context);
    // Nothing would flush the other queue, and this one would wait for ever.
    REQUIRE(event.queue == queue || event.ended_at != 0);
  }
  return enqueue(queue, [] {});
}
result clGetEventProfilingInfo(object *event, uint what, size_t size,
                               void *value, size_t *needed) {
  ENTER();
  REQUIRE(live(event, "event").ended_at != 0);
  REQUIRE(value_of<bitfield>(event->queue->info, cl::queue_properties) ==
          cl::queue_profiling);
  return reply({{cl::command_end, bytes_of(event->ended_at)}}, what, size,
               value, needed);
}

object *clCreateProgramWithIL(object *context, const void *, size_t,
                              result *outcome) {
  ENTER_MAKER();
  // The loader would call whatever follows an older driver's table.
  REQUIRE(installed().version >= "OpenCL 2.1");
  return create_program(context, installed().type_of_spirv);
}
object *clCreateProgramWithILKHR(object *context, const void *, size_t,
                                 result *outcome) {
  ENTER_MAKER();
  return create_program(context, installed().type_of_spirv);
}
result clBuildProgram(object *program, uint count, device **devices,
                      const char *, void *, void *) {
  ENTER();
  return translate(program, count, devices, cl::binary_executable);
}
result clCompileProgram(object *program, uint count, device **devices,
                        const char *, uint, object **, const char **, void *,
                        void *) {
  ENTER();
  return translate(program, count, devices, cl::binary_object);
}
object *clLinkProgram(object *context, uint, device **, const char *,
                      uint count, object **inputs, void *, void *,
                      result *outcome) {
  ENTER_MAKER();
  for (uint i = 0; i < count; ++i)
    for (auto [runner, type] : live(inputs[i], "program").binary_types)
      REQUIRE(type == cl::binary_object);
  return create_program(context, cl::binary_executable);
}
result clGetProgramBuildInfo(object *program, device *asked, uint what,
                             size_t size, void *value, size_t *needed) {
  ENTER();
  uint type = live(program, "program").binary_types.at(asked);
  return reply(
      {{cl::binary_type, bytes_of(type)}, {cl::build_log, "the driver's log"}},
      what, size, value, needed);
}

object *clCreateKernel(object *program, const char *name, result *outcome) {
  ENTER_MAKER();
  const auto &types = live(program, "program").binary_types;
  REQUIRE(std::any_of(types.begin(), types.end(), [](auto each) {
    return each.second == cl::binary_executable;
  }));
  return create("kernel", program->context,
                {{cl::kernel_program, bytes_of(program)},
                 {cl::kernel_name, name},
                 {cl::kernel_attributes, ""},
                 {cl::kernel_argument_count, bytes_of(uint{3})}});
}
result clGetKernelWorkGroupInfo(object *kernel, device *, uint what,
                                size_t size, void *value, size_t *needed) {
  ENTER();
  live(kernel, "kernel");
  return reply({{cl::kernel_group_size, bytes_of(group_limit)},
                {cl::kernel_local_size, bytes_of(size_t{0})}},
               what, size, value, needed);
}
result clSetKernelExecInfo(object *kernel, uint what, size_t, const void *) {
  ENTER();
  uint kind = what == cl::indirect_host     ? cl::host_usm
              : what == cl::indirect_shared ? cl::shared_usm
                                            : cl::device_usm;
  return has_usm(*live(kernel, "kernel").context, kind) ? cl::success
                                                        : cl::invalid_operation;
}
result clSetKernelArg(object *kernel, uint index, size_t size,
                      const char *value) {
  ENTER();
  REQUIRE(size != 0);
  live(kernel, "kernel").arguments[index].assign(value, value ? size : 0);
  return cl::success;
}
result clSetKernelArgMemPointerINTEL(object *kernel, uint index, void *value) {
  ENTER();
  live(kernel, "kernel").arguments[index] = bytes_of(value);
  return cl::success;
}
result clEnqueueNDRangeKernel(object *queue, object *kernel, uint axes,
                              const size_t *, const size_t *global,
                              const size_t *local, uint, object **, object **) {
  ENTER();
  REQUIRE(live(kernel, "kernel").context == queue->context);
  size_t items = 1;
  for (uint axis = 0; local && axis < axes; ++axis) {
    REQUIRE(global[axis] % local[axis] == 0);
    items *= local[axis];
  }
  REQUIRE(items <= group_limit && kernel->arguments.size() == 3);
  return enqueue(queue, [arguments = kernel->arguments] {
    using header = scythe::format::LaunchHeader;
    // A kernel of the user's has no header.
    if (hooks().run_kernel && arguments.at(0).size() == sizeof(header))
      hooks().run_kernel(value_of<header>(arguments, 0),
                         arguments.at(1).data());
  });
}

object *clCreateBuffer(object *context, bitfield, size_t bytes, void *,
                       result *outcome) {
  ENTER_MAKER();
  REQUIRE(bytes != 0);
  object *buffer = create("buffer", context,
                          {{cl::memory_context, bytes_of(context)},
                           {cl::memory_object_size, bytes_of(bytes)}});
  buffer->contents.resize(bytes);
  return buffer;
}
void *clEnqueueMapBuffer(object *queue, object *buffer, uint, bitfield,
                         size_t offset, size_t bytes, uint, object **,
                         object **, result *outcome) {
  ENTER_MAKER();
  REQUIRE(live(buffer, "buffer").context == live(queue, "queue").context);
  REQUIRE(bytes != 0 && offset + bytes <= buffer->contents.size());
  ++driver().mappings;
  return &buffer->contents[offset];
}
result clEnqueueUnmapMemObject(object *queue, object *buffer, void *, uint,
                               object **, object **) {
  ENTER();
  live(buffer, "buffer");
  return enqueue(queue, [] { --driver().mappings; });
}

void *clHostMemAllocINTEL(object *context, const bitfield *, size_t bytes,
                          uint alignment, result *outcome) {
  ENTER_MAKER();
  return allocate(context, cl::host_usm, bytes, alignment, outcome);
}
void *clDeviceMemAllocINTEL(object *context, device *, const bitfield *,
                            size_t bytes, uint alignment, result *outcome) {
  ENTER_MAKER();
  return allocate(context, cl::device_usm, bytes, alignment, outcome);
}
void *clSharedMemAllocINTEL(object *context, device *, const bitfield *,
                            size_t bytes, uint alignment, result *outcome) {
  ENTER_MAKER();
  return allocate(context, cl::shared_usm, bytes, alignment, outcome);
}
result clMemBlockingFreeINTEL(object *, void *block) {
  ENTER();
  for (object &each : driver().objects)
    flush(each);
  REQUIRE(driver().allocations.erase(block) == 1);
  operator delete(block, largest_type);
  return cl::success;
}
result clEnqueueMemcpyINTEL(object *queue, uint, char *to, const char *from,
                            size_t bytes, uint, object **, object **) {
  ENTER();
  REQUIRE(to && from && (to + bytes <= from || from + bytes <= to));
  return enqueue(queue, [=] { std::memcpy(to, from, bytes); });
}
result clEnqueueMemFillINTEL(object *queue, char *to, const char *pattern,
                             size_t size, size_t bytes, uint, object **,
                             object **) {
  ENTER();
  REQUIRE(static_cast<size_t>(largest_type) % size == 0 && bytes % size == 0);
  REQUIRE(to && reinterpret_cast<std::uintptr_t>(to) % size == 0);
  return enqueue(queue, [=, kept = std::string(pattern, size)] {
    for (size_t at = 0; at < bytes; at += size)
      kept.copy(to + at, size);
  });
}

void *clGetExtensionFunctionAddressForPlatform(installation *,
                                               const char *name) {
#define NAME_AND_ADDRESS(member, symbol, ...)                                  \
  {#symbol, reinterpret_cast<void *>(symbol)},
  const std::map<std::string, void *> functions = {
      SCYTHE_OPENCL_USM_API(NAME_AND_ADDRESS)
          NAME_AND_ADDRESS(create_program, clCreateProgramWithILKHR, )};
  return hooks().intercept(__func__) == 0 ? functions.at(name) : nullptr;
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)

} // namespace fake_opencl

fake_driver::hooks *fake_driver::fake_driver_hooks() {
  static hooks instance = {fake_opencl::count_objects};
  return &instance;
}
