// What a forked child inherits of another thread's first use of a global.

#include "src/immortal.hpp"
#include "src/os.hpp"

#include <gtest/gtest.h>

#include <future>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace sycl::detail;

template <class Predicate>
bool holds_in_child(Predicate holds) {
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    std::_Exit(holds() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST(Fork, ChildMakesAGlobalThatWasHalfMade) {
  static std::promise<void> has_begun;
  static std::promise<void> has_forked;
  struct slow_in_parent {
    unsigned depth = os::fork_depth;

    slow_in_parent() {
      if (depth != 0)
        return;
      has_begun.set_value();
      has_forked.get_future().wait();
    }
  };
  std::thread maker([] { immortal<slow_in_parent>(); });
  has_begun.get_future().wait();
  EXPECT_TRUE(
      holds_in_child([] { return immortal<slow_in_parent>().depth == 1; }));
  has_forked.set_value();
  maker.join();
  EXPECT_EQ(immortal<slow_in_parent>().depth, 0U);
}

template <int Number>
struct table : os::table_mutex {};

TEST(Fork, WaitsForATableThatIsMadeMeanwhile) {
  // A fork takes the newest first.
  auto &held = immortal<table<0>>();
  auto &taken_by_fork = immortal<table<1>>();
  std::promise<void> is_held;
  std::atomic<bool> has_forked = false;
  std::thread maker([&] {
    std::unique_lock delay(held);
    is_held.set_value();
    while (!has_forked && taken_by_fork.try_lock()) {
      taken_by_fork.unlock();
      std::this_thread::yield();
    }
    std::lock_guard late(immortal<table<2>>());
    delay.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  });
  is_held.get_future().wait();
  EXPECT_TRUE(holds_in_child([] { return immortal<table<2>>().try_lock(); }));
  has_forked = true;
  maker.join();
}

} // namespace
