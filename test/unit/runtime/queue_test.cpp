// What submissions, events and waits ask of the driver.

#include "fixture.hpp"

#include <optional>
#include <thread>

namespace test {
namespace {

using status = sycl::info::event::command_execution_status;
using sycl::info::event_command_status;

class queues : public runtime_test {
protected:
  queues() {
    queue.single_task(launch).wait();
    driver_calls();
  }

  one_kernel kernel;
  kernel_launch launch = kernel.launch();
  sycl::queue queue{gpu()};
  sycl::queue other{gpu(), sycl::property::queue::in_order()};
};

TEST_F(queues, ALaunchIsOneCallAndAWaitAnother) {
  for (sycl::queue each : {queue, other}) {
    sycl::event first = each.single_task(launch);
    each.single_task(first, launch);
    each.wait();
    each.wait();
    first.wait();
    EXPECT_THAT(driver_calls(), ElementsAre("cuLaunchKernel", "cuLaunchKernel",
                                            "cuStreamSynchronize"));
  }
}

TEST_F(queues, ADependencyOnAnotherQueueIsAStreamWait) {
  sycl::event first = queue.single_task(launch);
  other.single_task(first, launch);
  other.single_task(first, launch);
  EXPECT_THAT(calls_with_pooled_events(),
              ElementsAre("cuLaunchKernel", "cuEventRecord",
                          "cuStreamWaitEvent", "cuLaunchKernel",
                          "cuStreamWaitEvent", "cuLaunchKernel"));
}

TEST_F(queues, SoIsOneOnAnotherGpu) {
  sycl::queue(gpu(1)).single_task(queue.single_task(launch), launch);
  EXPECT_EQ(calls_to("cuStreamWaitEvent"), 1);
  EXPECT_EQ(calls_to("cuStreamSynchronize"), 0);
}

TEST_F(queues, ADependencyOnAnotherBackEndIsAHostWait) {
  sycl::queue(cpu()).single_task(queue.single_task(launch), launch);
  EXPECT_THAT(driver_calls(),
              ElementsAre("cuLaunchKernel", "cuStreamSynchronize"));
}

TEST_F(queues, PollingRecordsOneEvent) {
  fake_cuda::state().events_are_reached = false;
  sycl::event event = queue.single_task(launch);
  EXPECT_EQ(event.get_info<status>(), event_command_status::submitted);
  queue.single_task(launch);
  fake_cuda::state().events_are_reached = true;
  EXPECT_EQ(event.get_info<status>(), event_command_status::complete);
  EXPECT_EQ(calls_to("cuEventRecord"), 1);
}

TEST_F(queues, PipelinesGetExactEventsAfterTheirFirstRound) {
  auto wait_for_first_of_two = [&] {
    sycl::event first = queue.single_task(launch);
    queue.single_task(launch);
    first.wait();
    return calls_with_pooled_events();
  };
  EXPECT_EQ(wait_for_first_of_two().back(), "cuStreamSynchronize");
  EXPECT_THAT(wait_for_first_of_two(),
              ElementsAre("cuLaunchKernel", "cuEventRecord", "cuLaunchKernel",
                          "cuEventSynchronize"));
}

TEST_F(queues, AChainOfEventsOnOneQueueIsOnlyLaunches) {
  auto chain = [&] {
    sycl::event last;
    for (int i = 0; i < 300; ++i)
      last = queue.single_task(last, launch);
    return driver_calls();
  };
  EXPECT_THAT(chain(), testing::Each("cuLaunchKernel"));

  // One wait for an older command does not slow the queue for good.
  sycl::event first = queue.single_task(launch);
  queue.single_task(launch);
  first.wait();
  EXPECT_THAT(chain(), testing::Contains("cuEventRecord"));
  EXPECT_THAT(chain(), testing::Each("cuLaunchKernel"));
}

TEST_F(queues, SoIsAChainThroughBuffers) {
  sycl::buffer<int> data[] = {sycl::range(8), sycl::range(8), sycl::range(8)};
  sycl::buffer<int> constant(8);
  auto step = [&](int i) {
    queue.submit([&](sycl::handler &cgh) {
      sycl::accessor a(constant, cgh, sycl::read_only);
      sycl::accessor b(data[i % 3], cgh, sycl::read_only);
      sycl::accessor c(data[(i + 1) % 3], cgh, sycl::write_only);
      cgh.single_task(launch);
    });
  };
  step(0);
  step(1);
  driver_calls();
  for (int i = 2; i < 102; ++i)
    step(i);
  EXPECT_EQ(driver_calls(), std::vector<std::string>(100, "cuLaunchKernel"));
}

TEST_F(queues, KeptEventsAreDistinct) {
  sycl::event first = queue.single_task(launch);
  EXPECT_NE(first, queue.single_task(launch));
}

TEST_F(queues, TheContextFollowsTheCall) {
  fake_cuda::forget_current_context();
  queue.single_task(launch);
  std::thread([&] { queue.single_task(launch); }).join();
  EXPECT_EQ(calls_to("cuCtxSetCurrent"), 2);
  EXPECT_EQ(calls_to("cuLaunchKernel"), 2);
}

TEST_F(queues, ARefusedLaunchThrowsAndLeavesTheQueueUsable) {
  launches();
  fake_cuda::state().errors["cuLaunchKernel"] =
      fake_cuda::error_out_of_resources;
  EXPECT_THAT(
      error_of(sycl::errc::nd_range, [&] { queue.single_task(launch); }),
      AllOf(HasSubstr("my_kernel"), HasSubstr("groups of 1 work-items")));
  fake_cuda::state().errors.clear();
  queue.single_task(launch).wait_and_throw();
  EXPECT_EQ(launches().size(), 1U);
}

TEST_F(queues, RunningOutOfMemoryLeavesTheQueueAndItsBuffersUsable) {
  int value = 1;
  sycl::buffer<int> data(&value, 1);
  auto submit = [&] {
    other.submit([&](sycl::handler &cgh) {
      sycl::accessor access(data, cgh);
      cgh.single_task(launch);
    });
  };
  launches();
  empty_pool(gpu());
  for (const char *failing : {"cuMemAlloc_v2", "cuLaunchKernel"}) {
    fake_cuda::state().errors = {{failing, fake_cuda::error_out_of_memory}};
    EXPECT_THAT(error_of(sycl::errc::memory_allocation, submit),
                HasSubstr("Fake GPU 0"));
  }
  fake_cuda::state().errors.clear();
  submit();
  other.wait_and_throw();
  EXPECT_EQ(launches().size(), 1U);
  EXPECT_EQ(data.get_host_access()[0], 1);
}

TEST_F(queues, AWaitListHasTheDirectDependenciesThatHaveNotEnded) {
  sycl::event ended = queue.single_task(launch);
  ended.wait();
  sycl::event first = other.single_task(launch);
  sycl::event second = queue.single_task(first, launch);
  sycl::event third = queue.single_task({ended, second, second}, launch);
  EXPECT_THAT(third.get_wait_list(), ElementsAre(second));
  // One whose event is gone gets a new one.
  second = first = {};
  other.single_task(launch);
  ASSERT_EQ(third.get_wait_list().size(), 1U);
  EXPECT_NE(third.get_wait_list().front(), third);
}

TEST_F(queues, AnEventThatIsUsedAgainForgetsItsWaitList) {
  queue.single_task(other.single_task(launch), launch);
  EXPECT_THAT(queue.single_task(launch).get_wait_list(), IsEmpty());
}

TEST_F(queues, APriorityReachesTheDriver) {
  namespace wanted = sycl::ext::oneapi::property::queue;
  sycl::queue urgent(gpu(), wanted::priority_high());
  EXPECT_LT(fake_cuda::state().last_priority, 0);
  sycl::queue idle(gpu(), wanted::priority_low());
  EXPECT_GT(fake_cuda::state().last_priority, 0);
  error_of(sycl::errc::invalid, [] {
    sycl::queue(gpu(), {wanted::priority_low(), wanted::priority_high()});
  });
}

TEST_F(queues, ASelectorThatTakesNoDeviceOfTheContextIsInvalid) {
  const sycl::context ctx(cpu());
  EXPECT_EQ(sycl::queue(ctx, sycl::default_selector_v).get_device(), cpu());
  EXPECT_THAT(error_of(sycl::errc::invalid,
                       [&] { sycl::queue(ctx, sycl::gpu_selector_v); }),
              HasSubstr("does not hold"));
}

TEST_F(queues, AKernelsFaultIsThrownByTheWait) {
  queue.single_task(launch);
  fake_cuda::state().errors["cuStreamSynchronize"] =
      fake_cuda::error_illegal_address;
  EXPECT_THAT(error_of(sycl::errc::runtime, [&] { queue.wait(); }),
              HasSubstr("cannot finish a kernel or copy on 'Fake GPU 0'"));
}

TEST_F(queues, AnEarlierFaultIsNotBlamedOnTheGroupSize) {
  fake_cuda::state().errors["cuLaunchKernel"] =
      fake_cuda::error_illegal_address;
  EXPECT_THAT(error_of(sycl::errc::runtime, [&] { queue.single_task(launch); }),
              HasSubstr("this launch or an earlier command failed"));
}

TEST_F(queues, ADeferredCommandsFailureIsAsynchronous) {
  std::size_t errors = 0;
  sycl::queue handled(
      gpu(), [&](const sycl::exception_list &list) { errors += list.size(); });
  sycl::buffer<int> data(1);
  {
    sycl::host_accessor held(data);
    handled.submit([&](sycl::handler &cgh) {
      sycl::accessor access(data, cgh);
      cgh.single_task(launch);
    });
    fake_cuda::state().errors["cuLaunchKernel"] =
        fake_cuda::error_out_of_resources;
  }
  handled.wait();
  EXPECT_EQ(errors, 0U);
  handled.wait_and_throw();
  handled.throw_asynchronous();
  EXPECT_EQ(errors, 1U);
}

TEST_F(queues, ProfilingUsesTimedEvents) {
  namespace when = sycl::info::event_profiling;
  sycl::queue timed(gpu(), sycl::property::queue::enable_profiling());
  sycl::event event = timed.single_task(launch);
  EXPECT_EQ(event.get_profiling_info<when::command_end>() -
                event.get_profiling_info<when::command_start>(),
            250'000U);
}

TEST_F(queues, ALaunchAfterShutdownNamesTheCure) {
  fake_cuda::state().errors["*"] = fake_cuda::error_deinitialized;
  EXPECT_THAT(error_of(sycl::errc::runtime, [&] { queue.single_task(launch); }),
              HasSubstr("submit the work before main returns"));
}

TEST_F(queues, NothingIsReportedOnceTheDriverHasShutDown) {
  std::optional<sycl::buffer<int>> data(std::in_place, 1);
  int *memory = sycl::malloc_device<int>(1, queue);
  queue.submit(
      [&](sycl::handler &cgh) { cgh.fill(sycl::accessor(*data, cgh), 1); });
  fake_cuda::state().errors["*"] = fake_cuda::error_deinitialized;
  testing::internal::CaptureStderr();
  data.reset();
  queue.wait();
  sycl::free(memory, queue);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

} // namespace
} // namespace test
