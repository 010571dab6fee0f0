// Rules of OpenCL that Intel's CPU runtime does not enforce. The stand-in does.

// DEFINE: %{driver} = %{stand-ins}/fake-opencl
// DEFINE: %{run} = env ONEAPI_DEVICE_SELECTOR='opencl:*' %t.out
// RUN: %{build} -fsycl-targets=spir64 %s %{driver}/libOpenCL.so.1 \
// RUN:   -Wl,--disable-new-dtags,-rpath,%{driver} -o %t.out
// RUN: %{run} device-usm-only
// RUN: %{run} version-2.0
// RUN: %{run} unavailable
// RUN: %{run} no-compiler
// RUN: %{run} 32-bits
// RUN: %{run} interop

#include "check.hpp"
#include "fake_opencl.hpp"
#include "thrown.hpp"

#include <sycl/backend/opencl.hpp>
#include <sycl/sycl.hpp>

#include <CL/cl_ext.h>

#include <atomic>
#include <chrono>
#include <string_view>
#include <thread>

using fake_opencl::bytes_of;
using fake_opencl::installed;
using sycl::bundle_state;

constexpr auto opencl = sycl::backend::opencl;

static fake_driver::hooks &hooks = *fake_driver::fake_driver_hooks();

static void check_launch() {
  static int launches = 0;
  hooks.run_kernel = [](const auto &, const void *) { ++launches; };
  sycl::queue().single_task([] {}).wait();
  CHECK_EQ(launches, 1);
}

/// The platform's other device still works.
static void check_left_out(cl_device_info what, cl_uint value,
                           const char *reason) {
  installed().devices[0][what] = bytes_of(value);
  CHECK_EQ(sycl::device::get_devices().size(), 1);
  test::check_throws(sycl::errc::runtime, reason, [] {
    return sycl::device([](const sycl::device &) { return -1; });
  });
  check_launch();
}

static bool is_complete(const sycl::event &event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

/// A status of CL_COMPLETE does not make a command's results visible.
static void check_a_poll_ends_in_a_wait(sycl::queue &queue) {
  static std::string_view last_call;
  sycl::event done = queue.single_task([] {});
  hooks.on_call = [](const char *function) {
    last_call = function;
    return 0;
  };
  CHECK(is_complete(done));
  hooks.on_call = nullptr;
  CHECK(last_call == "clWaitForEvents");
}

static void check_unflushed_events_end(sycl::queue &queue) {
  const sycl::context ctx = queue.get_context();
  cl_command_queue own = clCreateCommandQueueWithProperties(
      sycl::get_native<opencl>(ctx),
      sycl::get_native<opencl>(queue.get_device()), nullptr, nullptr);
  auto mark = [&] {
    cl_event event = nullptr;
    CHECK_EQ(clEnqueueMarkerWithWaitList(own, 0, nullptr, &event), CL_SUCCESS);
    return sycl::make_event<opencl>(event, ctx);
  };
  CHECK(is_complete(mark()));
  queue.ext_oneapi_submit_barrier({mark()}).wait();
}

static cl_program program_in(const sycl::context &ctx) {
  return clCreateProgramWithIL(sycl::get_native<opencl>(ctx), "text", 4,
                               nullptr);
}

static void check_states_of_programs(const sycl::context &ctx) {
  cl_program for_second = program_in(ctx);
  cl_device_id second = sycl::get_native<opencl>(ctx.get_devices().at(1));
  clBuildProgram(for_second, 1, &second, "", nullptr, nullptr);
  // No program with a kernel can be built again.
  sycl::make_kernel<opencl>(clCreateKernel(for_second, "f", nullptr), ctx);

  installed().type_of_spirv = CL_PROGRAM_BINARY_TYPE_INTERMEDIATE;
  sycl::build(sycl::make_kernel_bundle<opencl, bundle_state::input>(
      program_in(ctx), ctx));
}

/// clSetKernelArg is the one function that is not safe on a shared object.
static void check_two_threads_take_turns(const sycl::context &ctx) {
  cl_program program = program_in(ctx);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  cl_kernel shared = clCreateKernel(program, "f", nullptr);
  auto launch = [&] {
    const sycl::kernel kernel = sycl::make_kernel<opencl>(shared, ctx);
    sycl::queue queue(ctx, ctx.get_devices()[0]);
    for (int round = 0; round < 10; ++round)
      queue.submit([&](sycl::handler &cgh) {
        cgh.set_args(1, 2, 3);
        cgh.single_task(kernel);
      });
    queue.wait_and_throw();
  };
  static std::atomic<int> arguments = 0;
  hooks.on_call = [](const char *function) {
    if (function == std::string_view("clEnqueueNDRangeKernel"))
      CHECK_EQ(arguments.exchange(0), 3);
    if (function == std::string_view("clSetKernelArg")) {
      ++arguments;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return 0;
  };
  std::thread other(launch);
  launch();
  other.join();
}

int main(int argc, char **argv) {
  CHECK_EQ(argc, 2);
  const std::string_view name = argv[1];
  if (name == "device-usm-only") {
    for (fake_opencl::answers &device : installed().devices)
      device[CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL] =
          device[CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL] =
              bytes_of(cl_bitfield{0});
    check_launch();
  } else if (name == "version-2.0") {
    installed().version = "OpenCL 2.0 with cl_khr_il_program";
    check_launch();
  } else if (name == "unavailable") {
    check_left_out(CL_DEVICE_AVAILABLE, CL_FALSE, "it is not available");
  } else if (name == "no-compiler") {
    check_left_out(CL_DEVICE_COMPILER_AVAILABLE, CL_FALSE, "not take SPIR-V");
  } else if (name == "32-bits") {
    check_left_out(CL_DEVICE_ADDRESS_BITS, 32, "do not have 64 bits");
  } else {
    CHECK(name == "interop");
    sycl::queue queue;
    check_a_poll_ends_in_a_wait(queue);
    check_unflushed_events_end(queue);
    check_states_of_programs(queue.get_context());
    check_two_threads_take_turns(queue.get_context());
  }
}
