// Host tasks, native commands, native objects and asynchronous errors.

#include "fixture.hpp"

#include <sycl/backend/cuda.hpp>
#include <sycl/local_accessor.hpp>

#include <future>
#include <stdexcept>
#include <thread>

namespace test {
namespace {

constexpr sycl::backend cuda = sycl::backend::ext_oneapi_cuda;

/// An async_handler that keeps the messages.
struct error_log {
  std::vector<std::string> messages;

  sycl::async_handler handler() {
    return [this](const sycl::exception_list &errors) {
      for (const std::exception_ptr &each : errors)
        try {
          std::rethrow_exception(each);
        } catch (const std::exception &error) {
          messages.emplace_back(error.what());
        }
    };
  }
};

sycl::event throw_on_host(sycl::queue &queue, const char *message,
                          sycl::event after = {}) {
  return queue.submit([&](sycl::handler &cgh) {
    cgh.depends_on(after);
    cgh.host_task([=] { throw std::runtime_error(message); });
  });
}

class host_work : public runtime_test {
protected:
  host_work() {
    queue.single_task(launch).wait();
    driver_calls();
  }

  one_kernel kernel;
  kernel_launch launch = kernel.launch();
  error_log log;
  sycl::queue queue{gpu(), log.handler(), sycl::property::queue::in_order()};
};

TEST_F(host_work, ATaskWaitsForTheStreamAndHoldsLaterCommandsBack) {
  std::promise<void> may_end;
  std::future<void> ending = may_end.get_future();
  std::vector<std::string> before;
  queue.single_task(launch);
  queue.submit([&](sycl::handler &cgh) {
    cgh.host_task([&] {
      ending.wait();
      before = driver_calls();
    });
  });
  queue.single_task(launch);
  may_end.set_value();
  queue.wait();
  EXPECT_THAT(before, ElementsAre("cuLaunchKernel", "cuCtxSetCurrent",
                                  "cuStreamSynchronize"));
  EXPECT_EQ(calls_to("cuLaunchKernel"), 1);
}

TEST_F(host_work, AWaitCoversCapturesThatWaitForTheQueueAsTheyGo) {
  std::promise<void> submitted;
  std::promise<void> has_waited;
  std::atomic<bool> is_destroyed = false;
  std::shared_ptr<void> capture(nullptr, [&](void *) {
    queue.wait();
    has_waited.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    is_destroyed = true;
  });
  queue.submit([&](sycl::handler &cgh) {
    cgh.host_task([&, capture] { submitted.get_future().wait(); });
  });
  capture.reset();
  submitted.set_value();
  has_waited.get_future().wait();
  queue.wait();
  EXPECT_TRUE(is_destroyed);
}

TEST_F(host_work, ABarrierCallsNoDriver) {
  queue.ext_oneapi_submit_barrier({queue.ext_oneapi_submit_barrier()});
  EXPECT_THAT(driver_calls(), IsEmpty());
}

TEST_F(host_work, ANativeCommandWaitsForNothingAndItsEventCoversIt) {
  sycl::queue other(gpu());
  sycl::event first = other.single_task(launch);
  driver_calls();
  sycl::event native = queue.submit([&](sycl::handler &cgh) {
    cgh.depends_on(first);
    cgh.ext_codeplay_enqueue_native_command([&](sycl::interop_handle handle) {
      EXPECT_EQ(handle.get_native_queue<cuda>(), sycl::get_native<cuda>(queue));
      fake_cuda::state().calls.emplace_back("the user's");
    });
  });
  native.wait();
  EXPECT_THAT(calls_with_pooled_events(),
              ElementsAre("cuEventRecord", "cuStreamWaitEvent", "the user's",
                          "cuStreamSynchronize"));
}

TEST_F(host_work, AWaitCoversAStreamThatTheUserHas) {
  sycl::get_native<cuda>(queue);
  queue.wait();
  EXPECT_THAT(driver_calls(), ElementsAre("cuStreamSynchronize"));
}

TEST_F(host_work, BorrowedObjectsFindTheirDeviceAndAreNotDestroyed) {
  sycl::queue second(gpu(1));
  sycl::event event = second.single_task(launch);
  CUevent native = sycl::get_native<cuda>(event);
  driver_calls();
  const sycl::context both = queue.get_context();
  EXPECT_EQ(
      sycl::make_queue<cuda>(sycl::get_native<cuda>(second), both).get_device(),
      gpu(1));
  queue.single_task(sycl::make_event<cuda>(native, both), launch);
  EXPECT_THAT(driver_calls(),
              AllOf(testing::Contains("cuStreamWaitEvent"),
                    testing::Each(testing::Not(HasSubstr("Destroy")))));

  const sycl::context first(gpu());
  EXPECT_THAT(
      sycl::make_context<cuda>(sycl::get_native<cuda>(first)).get_devices(),
      ElementsAre(gpu()));
  error_of(sycl::errc::invalid, [&] {
    sycl::make_queue<cuda>(sycl::get_native<cuda>(second), first);
  });
  error_of(sycl::errc::invalid, [] { sycl::make_device<cuda>(2); });
}

TEST_F(host_work, ABufferOutlivesTheBorrowedStreamThatWroteIt) {
  sycl::buffer<int> data(1);
  {
    // The stand-in ends the test at any use of a stream that is gone.
    const sycl::queue owner(gpu());
    sycl::make_queue<cuda>(sycl::get_native<cuda>(owner), owner.get_context())
        .submit([&](sycl::handler &cgh) { cgh.fill(data.get_access(cgh), 7); });
  }
  EXPECT_EQ(data.get_host_access()[0], 7);
}

TEST_F(host_work, ATaskWithHostAccessorsLeavesTheStreamAlone) {
  sycl::queue unordered(gpu());
  sycl::buffer<int> data(1);
  unordered.single_task(launch);
  driver_calls();
  unordered
      .submit([&](sycl::handler &cgh) {
        sycl::accessor value(data, cgh, sycl::write_only_host_task);
        cgh.host_task([=] { value[0] = 1; });
      })
      .wait();
  EXPECT_THAT(driver_calls(),
              testing::Each(testing::Not(HasSubstr("Synchronize"))));
}

TEST_F(host_work, AnErrorIsReportedOnceAndOnlyWhenAskedFor) {
  throw_on_host(queue, "first");
  queue.submit([](sycl::handler &cgh) {
    cgh.ext_codeplay_enqueue_native_command(
        [](sycl::interop_handle) { throw std::runtime_error("second"); });
  });
  queue.wait();
  EXPECT_THAT(log.messages, IsEmpty());
  queue.throw_asynchronous();
  queue.wait_and_throw();
  EXPECT_THAT(log.messages, ElementsAre("first", "second"));
}

TEST_F(host_work, TheQueuesHandlerComesBeforeTheContexts) {
  error_log of_context;
  const sycl::context ctx(gpu(), of_context.handler());
  {
    sycl::queue own(ctx, gpu(), log.handler());
    sycl::queue plain(ctx, gpu());
    throw_on_host(own, "own").wait();
    throw_on_host(plain, "plain").wait();
  }
  EXPECT_THAT(log.messages, ElementsAre("own"));
  EXPECT_THAT(of_context.messages, ElementsAre("plain"));
}

TEST_F(host_work, AnEventReportsTheErrorsOfWhatItDependsOn) {
  sycl::queue middle(cpu());
  sycl::event passed_on =
      middle.single_task(throw_on_host(queue, "upstream"), launch);
  sycl::queue last(gpu());
  last.single_task(passed_on, launch).wait_and_throw();
  EXPECT_THAT(log.messages, ElementsAre("upstream"));
}

TEST_F(host_work, WithoutAHandlerAnErrorEndsTheProgram) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  sycl::queue plain(gpu());
  EXPECT_DEATH(throw_on_host(plain, "unheard").wait_and_throw(),
               "no async_handler: unheard");
}

TEST_F(host_work, ADevicesFailureGoesToTheHandlerAndStopsATask) {
  queue.single_task(launch);
  fake_cuda::state().errors["cuStreamSynchronize"] =
      fake_cuda::error_illegal_address;
  queue.wait_and_throw();
  EXPECT_THAT(log.messages, ElementsAre(HasSubstr("cannot finish a kernel")));
  throw_on_host(queue, "ran").wait_and_throw();
  EXPECT_THAT(log.messages, testing::Each(HasSubstr("cannot finish a kernel")));
}

TEST_F(host_work, ASecondaryQueueTakesWhatTheFirstRefuses) {
  fake_cuda::state().errors["cuLaunchKernel"] =
      fake_cuda::error_out_of_resources;
  sycl::queue secondary(cpu());
  sycl::event event = queue.submit(
      [&](sycl::handler &cgh) { cgh.single_task(launch); }, secondary);
  EXPECT_EQ(event.get_backend(), secondary.get_backend());
  queue.wait_and_throw();
  EXPECT_THAT(log.messages, ElementsAre(HasSubstr("the driver refuses")));
}

TEST_F(host_work, ATaskTakesNoLocalMemoryAndNoSecondCommand) {
  auto held = std::make_shared<int>();
  error_of(sycl::errc::invalid, [&] {
    queue.submit([&](sycl::handler &cgh) {
      cgh.ext_oneapi_barrier();
      cgh.host_task([held] {});
    });
  });
  error_of(sycl::errc::kernel_argument, [&] {
    queue.submit([&](sycl::handler &cgh) {
      sycl::local_accessor<int> local(1, cgh);
      cgh.host_task([held] {});
    });
  });
  EXPECT_EQ(held.use_count(), 1);
}

sycl::event read_on_host(sycl::queue &queue, sycl::buffer<int> &data) {
  return queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh, sycl::read_only_host_task);
    cgh.host_task([] {});
  });
}

// A buffer with many users asks the driver which have ended.
TEST_F(host_work, AFailedPollLeavesNoSubmissionHalfDone) {
  sycl::buffer<int> data(1);
  sycl::queue on_cpu(cpu());
  fake_cuda::state().errors["cuEventQuery"] = fake_cuda::error_illegal_address;
  for (int i = 0; i < 40; ++i) {
    sycl::queue(gpu()).submit([&](sycl::handler &cgh) {
      sycl::accessor values(data, cgh, sycl::read_only);
      cgh.single_task(launch);
    });
    read_on_host(on_cpu, data).wait();
  }
  EXPECT_GT(calls_to("cuEventQuery"), 0);
  data.get_host_access()[0] = 1;
}

// Otherwise each submission would take longer than the last.
TEST_F(host_work, ABufferKeepsOneHeldBackReaderOfAnInOrderQueue) {
  sycl::buffer<int> data(1);
  std::promise<void> later;
  queue.submit([&](sycl::handler &cgh) {
    cgh.host_task([&] { later.get_future().wait(); });
  });
  sycl::event last;
  for (int i = 0; i < 10; ++i)
    last = read_on_host(queue, data);
  sycl::event writer = sycl::queue(gpu()).submit(
      [&](sycl::handler &cgh) { cgh.fill(data.get_access(cgh), 1); });
  EXPECT_THAT(writer.get_wait_list(), ElementsAre(last));
  later.set_value();
  writer.wait();
}

} // namespace
} // namespace test
