// OpenCL's own objects work in a queue's commands. Other back ends refuse to
// give them.

// UNSUPPORTED: windows
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"
#include "driver_function.hpp"
#include "thrown.hpp"

#include <sycl/backend/opencl.hpp>
#include <sycl/sycl.hpp>

#include <numeric>
#include <vector>

#define CL(name) test::driver_function<decltype(name)>("libOpenCL.so.1", #name)

using sycl::bundle_state;
using sycl::errc;
using test::check_throws;

constexpr auto opencl = sycl::backend::opencl;
constexpr std::size_t size = 1024;

static void add(sycl::queue &queue, sycl::buffer<int> &data, int term) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.parallel_for(size, [=](sycl::id<1> i) { values[i] += term; });
  });
}

static void check_native_memory(sycl::queue &queue) {
  auto fill_task = [](auto values, int value, std::size_t count) {
    return [=](sycl::interop_handle handle) {
      CHECK_EQ(CL(clEnqueueFillBuffer)(
                   handle.get_native_queue<opencl>(),
                   handle.get_native_mem<opencl>(values).at(0), &value,
                   sizeof value, 0, count * sizeof value, 0, nullptr, nullptr),
               CL_SUCCESS);
    };
  };
  std::vector<int> result(size, 1);
  {
    sycl::buffer data(result);
    queue.submit([&](sycl::handler &cgh) {
      cgh.host_task(fill_task(sycl::accessor(data, cgh), 2, size / 2));
    });
    add(queue, data, 10);
    queue.submit([&](sycl::handler &cgh) {
      cgh.ext_codeplay_enqueue_native_command(
          fill_task(sycl::accessor(data, cgh), 3, size / 4));
    });
    add(queue, data, 100);
  }
  CHECK(result[0] == 103 && result[size / 4] == 112 && result[size / 2] == 111);
}

/// In a context that libsycl did not make.
static void check_adoption(const sycl::device &dev) {
  cl_device_id id = sycl::get_native<opencl>(dev);
  CHECK(sycl::make_device<opencl>(id) == dev);
  CHECK(sycl::make_platform<opencl>(sycl::get_native<opencl>(
            dev.get_platform())) == dev.get_platform());
  cl_context own =
      CL(clCreateContext)(nullptr, 1, &id, nullptr, nullptr, nullptr);
  cl_command_queue commands =
      CL(clCreateCommandQueueWithProperties)(own, id, nullptr, nullptr);
  cl_mem memory = CL(clCreateBuffer)(own, CL_MEM_READ_WRITE, size * sizeof(int),
                                     nullptr, nullptr);
  int value = 7;
  cl_event filled = nullptr;
  CL(clEnqueueFillBuffer)(commands, memory, &value, sizeof value, 0,
                          size * sizeof value, 0, nullptr, &filled);

  sycl::context ctx = sycl::make_context<opencl>(own);
  sycl::queue queue = sycl::make_queue<opencl>(commands, ctx);
  CHECK(queue.get_device() == dev);
  check_throws(errc::invalid, "not created in the context",
               [&] { sycl::make_queue<opencl>(commands, sycl::context(dev)); });
  {
    auto data = sycl::make_buffer<opencl, int>(
        memory, ctx, sycl::make_event<opencl>(filled, ctx));
    CHECK_EQ(data.size(), size);
    add(queue, data, 30);
  }
  CL(clEnqueueReadBuffer)(commands, memory, CL_TRUE, (size - 1) * sizeof value,
                          sizeof value, &value, 0, nullptr, nullptr);
  CHECK_EQ(value, 37);
  CHECK_EQ(sycl::opencl::get_reference_count(memory), 1);
}

static void check_user_event_holds_back_only_later(sycl::queue &queue) {
  const sycl::context ctx = queue.get_context();
  cl_event gate = CL(clCreateUserEvent)(sycl::get_native<opencl>(ctx), nullptr);
  test::device_array<int> values(queue, 2);
  sycl::event first = queue.fill(values.data(), 1, 1);
  queue.fill(values.data() + 1, 2, 1, sycl::make_event<opencl>(gate, ctx));
  first.wait();
  CL(clSetUserEventStatus)(gate, CL_COMPLETE);
  values.check([](std::size_t i) { return i + 1; });
}

static cl_program program_from(const sycl::context &ctx, const char *source) {
  return CL(clCreateProgramWithSource)(sycl::get_native<opencl>(ctx), 1,
                                       &source, nullptr, nullptr);
}

static void check_own_kernel(sycl::queue &queue) {
  sycl::context ctx = queue.get_context();
  auto input = sycl::make_kernel_bundle<opencl, bundle_state::input>(
      program_from(ctx, R"(
        kernel void reverse(global int *out, global const int *in,
                            local int *tile, int term) {
          tile[get_local_id(0)] = in[get_global_id(0)];
          barrier(CLK_LOCAL_MEM_FENCE);
          out[get_global_id(0)] = tile[15 - get_local_id(0)] + term;
        })"),
      ctx);
  cl_program built =
      sycl::get_native<opencl>(sycl::link(sycl::compile(input))).at(0);
  check_throws(errc::invalid, "past the bundle_state", [&] {
    sycl::make_kernel_bundle<opencl, bundle_state::object>(built, ctx);
  });
  check_throws(errc::build, "undeclared_name", [&] {
    sycl::make_kernel_bundle<opencl, bundle_state::executable>(
        program_from(ctx, "kernel void f() { undeclared_name = 1; }"), ctx);
  });

  cl_kernel function = CL(clCreateKernel)(built, "reverse", nullptr);
  sycl::kernel reverse = sycl::make_kernel<opencl>(function, ctx);
  CHECK_EQ(sycl::opencl::get_reference_count(function), 2);
  CHECK_EQ(reverse.get_info<sycl::info::kernel::num_args>(), 4);

  std::vector<int> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  sycl::buffer in(numbers);
  test::device_array<int> out(queue, size);
  auto launch = [&](auto... extra) {
    queue.submit([&](sycl::handler &cgh) {
      cgh.set_args(out.data(), sycl::accessor(in, cgh, sycl::read_only),
                   sycl::local_accessor<int>(16, cgh), 5, extra...);
      cgh.parallel_for(sycl::nd_range<1>(size, 16), reverse);
    });
  };
  check_throws(errc::kernel_argument, "argument 4 of kernel 'reverse'",
               [&] { launch(0); });
  launch();
  out.check([](std::size_t i) { return (i ^ 15) + 5; });
}

int main() {
  sycl::queue queue;
  if (queue.get_backend() != opencl) {
    check_throws(errc::backend_mismatch, "not to opencl",
                 [&] { sycl::get_native<opencl>(queue.get_device()); });
    return 0;
  }
  check_user_event_holds_back_only_later(queue);
  check_native_memory(queue);
  check_adoption(queue.get_device());
  check_own_kernel(queue);
}
