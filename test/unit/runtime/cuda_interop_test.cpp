// Sharing CUDA with the user's own calls.

#include "fixture.hpp"

#include <sycl/backend/cuda.hpp>

#include <thread>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int cuCtxPushCurrent_v2(CUcontext);
extern "C" int cuCtxPopCurrent_v2(CUcontext *);
// NOLINTEND(readability-identifier-naming)

namespace test {
namespace {

constexpr auto cuda = sycl::backend::ext_oneapi_cuda;

class cuda_interop : public runtime_test {
protected:
  static CUstream default_stream(std::uintptr_t number) {
    return reinterpret_cast<CUstream>(number);
  }
};

TEST_F(cuda_interop, ANullContextLeavesTheUsersStackAlone) {
  CUcontext first = sycl::get_native<cuda>(sycl::context(gpu(0)));
  CUcontext second = sycl::get_native<cuda>(sycl::context(gpu(1)));
  cuCtxPushCurrent_v2(first);
  cuCtxPushCurrent_v2(second);
  error_of(sycl::errc::invalid,
           [] { sycl::make_context<cuda>(CUcontext{nullptr}); });
  for (CUcontext expected : {second, first}) {
    CUcontext popped = nullptr;
    cuCtxPopCurrent_v2(&popped);
    EXPECT_EQ(popped, expected);
  }
}

TEST_F(cuda_interop, EachDefaultStreamIsAdoptedWithNoContextCurrent) {
  const sycl::context second(gpu(1));
  for (std::uintptr_t number : {0, 1, 2}) {
    fake_cuda::forget_current_context();
    EXPECT_EQ(
        sycl::make_queue<cuda>(default_stream(number), second).get_device(),
        gpu(1));
  }
}

// There, the same handle stands for another stream.
TEST_F(cuda_interop, ThePerThreadStreamChangesThreadsOnlyWhenIdle) {
  one_kernel kernel;
  fake_cuda::forget_current_context();
  sycl::queue queue =
      sycl::make_queue<cuda>(default_stream(2), sycl::context(gpu()));
  queue.single_task(kernel.launch());
  std::thread([&] {
    EXPECT_THAT(error_of(sycl::errc::invalid, [&] { queue.wait(); }),
                HasSubstr("commands of another thread"));
  }).join();
  queue.wait();
  EXPECT_EQ(calls_to("cuStreamSynchronize"), 1);

  sycl::event last;
  std::thread([&] {
    last = queue.single_task(kernel.launch());
    EXPECT_NE(sycl::get_native<cuda>(last), nullptr);
  }).join();
  last.wait();
  queue.single_task(kernel.launch()).wait();
}

TEST_F(cuda_interop, AnImageIsNotBlamedForTheStateOfTheDevice) {
  sycl::queue queue(gpu());
  auto error_for = [&](int outcome, sycl::errc expected) {
    one_kernel kernel;
    fake_cuda::state().errors["cuModuleLoadDataEx"] = outcome;
    return error_of(expected, [&] { queue.single_task(kernel.launch()); });
  };
  EXPECT_THAT(
      error_for(fake_cuda::error_out_of_memory, sycl::errc::memory_allocation),
      HasSubstr("cannot load an image"));
  EXPECT_THAT(error_for(fake_cuda::error_illegal_address, sycl::errc::runtime),
              HasSubstr("cannot load an image"));
}

} // namespace
} // namespace test
