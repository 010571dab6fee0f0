// Reaches every entry point of CUDA, HIP and OpenCL that libsycl has.

#include "check.hpp"

#include "driver_function.hpp"
#include "fault_workload.hpp"

#include <sycl/backend/cuda.hpp>
#include <sycl/backend/opencl.hpp>
#include <sycl/ext/oneapi/backend/hip.hpp>
#include <sycl/sycl.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <memory>
#include <optional>

#define CL(name, ...)                                                          \
  as_user([&] {                                                                \
    return test::driver_function<decltype(name)>("libOpenCL.so.1",             \
                                                 #name)(__VA_ARGS__);          \
  })

namespace {

using sycl::backend;

constexpr std::size_t size = 6;

bool *(*user_flag)();

template <class Call>
auto as_user(Call call) {
  *user_flag() = true;
  auto result = call();
  *user_flag() = false;
  return result;
}

// The stand-ins run no device code. So a function object starts with a mark and
// with the address of host code that does the same.

constexpr std::uint64_t mark = 0x5ca1ab1e5ca1ab1e;

template <class Body>
struct emulated {
  explicit emulated(Body work)
      : run(reinterpret_cast<std::uintptr_t>(
            +[](const emulated *self) { self->body(); })),
        body(work) {}
  void operator()() const { body(); }
  void operator()(sycl::nd_item<1>) const { body(); }

  std::uint64_t first = mark;
  std::uintptr_t run;
  Body body;
};

int sound_reductions = 0;

void run_kernel(const scythe::format::LaunchHeader &header,
                const void *object) {
  if (header.Workspace != 0) {
    // A reduction counts its groups there.
    sound_reductions += *reinterpret_cast<const int *>(header.Workspace) == 0;
    return;
  }
  const auto *words = static_cast<const std::uint64_t *>(object);
  // A large object is passed by its address.
  if (words[0] != mark)
    words = reinterpret_cast<const std::uint64_t *>(words[0]);
  CHECK(words[0] == mark);
  reinterpret_cast<void (*)(const void *)>(words[1])(words);
}

sycl::ext::oneapi::experimental::device_global<int> variable;

/// What outlives a step, and must still work after a failure.
struct rig {
  /// First, as a queue may report an error when it is destroyed.
  test::step_result result;
  std::vector<sycl::device> devices;
  std::optional<sycl::queue> ordered, timed, remote;
  std::optional<sycl::buffer<int>> kept;

  void note(const sycl::exception &error) {
    result.errors += std::string(error.what()) + "\n";
    result.ran_out_of_memory |= error.code() == sycl::errc::memory_allocation;
  }

  sycl::async_handler handler() {
    return [this](const sycl::exception_list &errors) {
      for (const std::exception_ptr &each : errors)
        try {
          std::rethrow_exception(each);
        } catch (const sycl::exception &error) {
          note(error);
        }
    };
  }

  test::step_result run(bool (*step)(rig &)) {
    result = {};
    try {
      result.is_right = step(*this);
    } catch (const sycl::exception &error) {
      note(error);
    }
    for (std::optional<sycl::queue> *queue : {&ordered, &timed, &remote})
      if (*queue)
        (*queue)->wait_and_throw();
    return result;
  }

  bool is(backend id) const { return devices[0].get_backend() == id; }

  std::shared_ptr<int[]> allocate(sycl::usm::alloc kind) {
    int *memory = sycl::malloc<int>(size, *ordered, kind);
    if (!memory)
      throw sycl::exception(sycl::errc::memory_allocation, "null");
    return {memory, [ctx = ordered->get_context()](int *block) {
              sycl::free(block, ctx);
            }};
  }
};

template <class Values>
bool all_are(const Values &values, int expected) {
  for (std::size_t i = 0; i < size; ++i)
    if (values[i] != expected)
      return false;
  return true;
}

void set_all(sycl::buffer<int> &data, int value) {
  sycl::host_accessor view(data);
  std::fill(view.begin(), view.end(), value);
}

void add(sycl::queue &queue, sycl::buffer<int> &data, int term) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.single_task(emulated([=] {
      for (std::size_t i = 0; i < size; ++i)
        values[i] += term;
    }));
  });
}

bool find_devices(rig &with) {
  with.devices = sycl::device::get_devices();
  // A selector that finds nothing says why devices are missing.
  if (with.devices.size() <
      (with.devices.empty() || !with.is(backend::ext_oneapi_hip) ? 2U : 3U))
    with.devices.emplace_back([](const sycl::device &) { return -1; });
  const sycl::device &first = with.devices[0];
  return first.has(sycl::aspect::usm_shared_allocations) &&
         first.get_info<sycl::info::device::max_work_item_sizes<1>>()[0] > 1;
}

bool make_queues(rig &with) {
  namespace property = sycl::property::queue;
  const sycl::context ctx(with.devices);
  with.ordered.emplace(ctx, with.devices[0], with.handler(),
                       property::in_order());
  with.timed.emplace(
      ctx, with.devices[0], with.handler(),
      sycl::property_list{property::enable_profiling(),
                          sycl::ext::oneapi::property::queue::priority_high()});
  with.remote.emplace(ctx, with.devices[1], with.handler());
  with.kept.emplace(size);
  return true;
}

bool use_usm(rig &with) {
  sycl::queue &queue = *with.ordered;
  auto on_device = with.allocate(sycl::usm::alloc::device);
  auto on_host = with.allocate(sycl::usm::alloc::host);
  auto shared = with.allocate(sycl::usm::alloc::shared);
  queue.memset(on_device.get(), 1, sizeof(int));
  queue.fill(&on_device[1], std::uint16_t{0x0102}, 2);
  queue.fill(&on_device[2], std::array{3, 4}, 2);
  queue.prefetch(shared.get(), sizeof(int));
  queue.copy(on_device.get(), shared.get(), size);
  queue.copy(shared.get(), on_host.get(), size).wait();
  const std::array expected = {0x01010101, 0x01020102, 3, 4, 3, 4};
  return std::equal(expected.begin(), expected.end(), on_host.get());
}

bool write_buffer_back(rig &with) {
  std::vector<int> values(size, 1);
  {
    sycl::buffer data(values);
    add(*with.ordered, data, 2);
    // The download then needs a stream of its own.
    with.ordered->ext_oneapi_submit_barrier();
  }
  return all_are(values, 3);
}

bool move_buffer_between_devices(rig &with) {
  set_all(*with.kept, 1);
  add(*with.ordered, *with.kept, 2);
  sycl::buffer<int> copy(size);
  with.remote->submit([&](sycl::handler &cgh) {
    cgh.copy(sycl::accessor(*with.kept, cgh, sycl::read_only),
             sycl::accessor(copy, cgh, sycl::write_only));
  });
  return all_are(sycl::host_accessor(copy), 3);
}

bool hold_commands_back(rig &with) {
  {
    sycl::host_accessor view(*with.kept);
    add(*with.ordered, *with.kept, 2);
    with.ordered->submit([&](sycl::handler &cgh) {
      sycl::accessor values(*with.kept, cgh, sycl::read_write_host_task);
      cgh.host_task([=] {
        for (int &each : values)
          each *= 3;
      });
    });
    add(*with.ordered, *with.kept, 4);
    std::fill(view.begin(), view.end(), 5);
  }
  with.ordered->wait();
  return all_are(sycl::host_accessor(*with.kept), 25);
}

bool follow_events(rig &with) {
  using namespace sycl::info;
  auto values = with.allocate(sycl::usm::alloc::host);
  sycl::event last = with.ordered->fill(values.get(), 1, size);
  last = with.timed->fill(values.get(), 6, size, last);
  while (last.get_info<event::command_execution_status>() !=
         event_command_status::complete) {
  }
  return all_are(values, 6) &&
         last.get_profiling_info<event_profiling::command_start>() <
             last.get_profiling_info<event_profiling::command_end>();
}

/// libsycl destroys events only if it has over 1024 idle ones. Making that many
/// takes the same few calls again and again, so none of those fails.
bool drop_many_events(rig &with) {
  if (with.is(backend::opencl))
    return true;
  std::vector<sycl::event> events(513);
  for (sycl::event &each : events)
    each = as_user([&] { return with.timed->ext_oneapi_submit_barrier(); });
  return true;
}

bool launch_demanding_kernels(rig &with) {
  auto memory = with.allocate(sycl::usm::alloc::host);
  int *out = memory.get();
  std::array<int, 2000> large = {};
  large.back() = 7;
  with.ordered->submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<char> tile(60'000, cgh);
    cgh.parallel_for(sycl::nd_range<1>(1, 1), emulated([=] {
                       assert(out != nullptr);
                       *out = large.back();
                     }));
  });
  with.ordered->wait();
  return *out == large.back();
}

bool reduce(rig &with) {
  auto sum = with.allocate(sycl::usm::alloc::device);
  sound_reductions = 0;
  with.ordered
      ->parallel_for(1 << 20, sycl::reduction(sum.get(), sycl::plus<>()),
                     [](sycl::id<1>, auto &total) { total += 1; })
      .wait();
  return sound_reductions == 1;
}

bool copy_variable(rig &with) {
  const int given = 7;
  int found = 0;
  with.ordered->copy(&given, variable);
  with.ordered->copy(variable, &found).wait();
  return found == given;
}

bool enable_peer(rig &with) {
  if (with.is(backend::opencl))
    return true;
  bool has_atomics = with.devices[0].ext_oneapi_can_access_peer(
      with.devices[1], sycl::ext::oneapi::peer_access::atomics_supported);
  auto unused =
      with.devices[0].get_info<sycl::ext::intel::info::device::free_memory>();
  with.devices[0].ext_oneapi_enable_peer_access(with.devices[1]);
  return !has_atomics && unused != 0;
}

bool disable_peer(rig &with) {
  if (!with.is(backend::opencl))
    with.devices[0].ext_oneapi_disable_peer_access(with.devices[1]);
  return true;
}

template <backend Backend>
bool borrow_stream_and_event(rig &with) {
  const sycl::context ctx = with.ordered->get_context();
  auto values = with.allocate(sycl::usm::alloc::host);
  sycl::event filled = with.ordered->fill(values.get(), 1, size);
  filled.wait();
  int *start = values.get();
  sycl::make_queue<Backend>(sycl::get_native<Backend>(*with.remote), ctx,
                            with.handler())
      .fill(start, 2, size,
            sycl::make_event<Backend>(sycl::get_native<Backend>(filled), ctx))
      .wait();
  return all_are(values, 2);
}

/// Releases what the user has of OpenCL's, whatever is thrown.
template <class Object>
auto own(Object *object, const char *release) {
  return std::shared_ptr<Object>(object, [release](Object *each) {
    as_user([&] {
      return test::driver_function<int(Object *)>("libOpenCL.so.1",
                                                  release)(each);
    });
  });
}

constexpr backend opencl = backend::opencl;

auto native_context(rig &with) {
  return own(sycl::get_native<opencl>(with.ordered->get_context()),
             "clReleaseContext");
}

bool share_opencl_queue(rig &with) {
  const sycl::context ctx = with.ordered->get_context();
  if (sycl::make_context<opencl>(native_context(with).get()).get_devices() !=
      with.devices)
    return false;
  auto commands =
      own(sycl::get_native<opencl>(*with.remote), "clReleaseCommandQueue");
  std::vector<cl_event> markers(2);
  std::vector<std::shared_ptr<_cl_event>> owners;
  for (cl_event &each : markers) {
    CL(clEnqueueMarkerWithWaitList, commands.get(), 0, nullptr, &each);
    owners.push_back(own(each, "clReleaseEvent"));
  }
  auto values = with.allocate(sycl::usm::alloc::host);
  sycl::event filled = with.ordered->fill(
      values.get(), 1, size, sycl::make_event<opencl>(markers, ctx));
  sycl::make_queue<opencl>(commands.get(), ctx, with.handler())
      .fill(values.get(), 2, size, filled)
      .wait();
  return all_are(values, 2);
}

bool share_opencl_memory(rig &with) {
  cl_int error = 0;
  auto context = native_context(with);
  auto memory = own(CL(clCreateBuffer, context.get(), CL_MEM_READ_WRITE,
                       size * sizeof(int), nullptr, &error),
                    "clReleaseMemObject");
  auto adopt = [&] {
    return sycl::make_buffer<opencl, int>(memory.get(),
                                          with.ordered->get_context());
  };
  {
    sycl::buffer<int> data = adopt();
    add(*with.ordered, data, 2);
    with.ordered->submit([&](sycl::handler &cgh) {
      sycl::accessor values(data, cgh);
      cgh.ext_codeplay_enqueue_native_command([=](sycl::interop_handle handle) {
        CHECK_EQ(handle.get_native_mem<opencl>(values).size(), 1);
      });
    });
  }
  sycl::buffer<int> again = adopt();
  return all_are(sycl::host_accessor(again), 2);
}

bool share_opencl_code(rig &with) {
  const sycl::context ctx = with.ordered->get_context();
  cl_int error = 0;
  auto context = native_context(with);
  auto source = own(CL(clCreateProgramWithIL, context.get(), "text", 4, &error),
                    "clReleaseProgram");
  auto bundle = sycl::link(
      sycl::compile(sycl::make_kernel_bundle<opencl, sycl::bundle_state::input>(
          source.get(), ctx)));
  auto linked = own(sycl::get_native<opencl>(bundle).at(0), "clReleaseProgram");
  auto function =
      own(CL(clCreateKernel, linked.get(), "own", &error), "clReleaseKernel");
  const sycl::kernel kernel = sycl::make_kernel<opencl>(function.get(), ctx);
  with.ordered->submit([&](sycl::handler &cgh) {
    cgh.set_args(1, 2, 3);
    cgh.single_task(kernel);
  });
  return kernel.get_info<sycl::info::kernel::num_args>() == 3;
}

bool share_native_objects(rig &with) {
  if (with.is(opencl))
    return share_opencl_queue(with) && share_opencl_memory(with) &&
           share_opencl_code(with);
  if (with.is(backend::ext_oneapi_hip))
    return borrow_stream_and_event<backend::ext_oneapi_hip>(with);
  constexpr backend cuda = backend::ext_oneapi_cuda;
  const sycl::context first(with.devices[0]);
  return sycl::make_context<cuda>(sycl::get_native<cuda>(first))
                 .get_devices() == first.get_devices() &&
         borrow_stream_and_event<cuda>(with);
}

} // namespace

void test::make_fault_workload(fault_workload &made, bool *(*is_user)()) {
  user_flag = is_user;
  made.run_kernel = run_kernel;
  auto shared = std::make_shared<rig>();
#define STEP(name, ...)                                                        \
  step{#name, [shared] { return shared->run(name); }, __VA_ARGS__}
  made.steps = {STEP(find_devices, step::first_success),
                STEP(make_queues, step::success),
                STEP(use_usm, ),
                STEP(write_buffer_back, ),
                STEP(move_buffer_between_devices, ),
                STEP(hold_commands_back, ),
                STEP(follow_events, ),
                STEP(launch_demanding_kernels, ),
                STEP(reduce, ),
                STEP(copy_variable, ),
                STEP(enable_peer, ),
                STEP(disable_peer, ),
                STEP(share_native_objects, ),
                STEP(drop_many_events, )};
}
