// A program may end, or fork, with work in flight. It keeps its exit status and
// never hangs. Each case runs in a process of its own.

// RUN: %{build} -Xarch_host -O0 %if windows %{ -femulated-tls %} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "thrown.hpp"
#include "watchdog.hpp"

#include <sycl/sycl.hpp>

#include <fstream>
#include <future>
#include <map>
#include <optional>

#ifdef _WIN32
#include <process.h>
#else
#include <glob.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

constexpr int wanted_status = 42;
constexpr std::size_t size = 1 << 16;

/// Older than any driver.
struct final_check {
  std::vector<int> counts = std::vector<int>(size);
  std::optional<int> expected;

  ~final_check() {
    if (expected && counts.back() != *expected)
      std::_Exit(EXIT_FAILURE);
  }
} result;

/// As programs have them: made on first use, and waiting in its destructor.
struct session {
  sycl::queue queue{sycl::property::queue::in_order()};
  sycl::buffer<int> counters{result.counts};

  ~session() { queue.wait(); }
};

session &global() {
  static session instance;
  return instance;
}

sycl::event increment(sycl::queue &queue = global().queue,
                      sycl::buffer<int> &counters = global().counters) {
  return queue.submit([&](sycl::handler &cgh) {
    sycl::accessor counts(counters, cgh);
    cgh.parallel_for(counters.get_range(), [=](sycl::id<1> i) { ++counts[i]; });
  });
}

void run_on_host(sycl::queue &queue, std::function<void()> task) {
  queue.submit([&](sycl::handler &cgh) { cgh.host_task(std::move(task)); });
}

void linger() { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

[[noreturn]] void block() {
  while (true)
    linger();
}

/// Kernels before and after \p task.
void start_work(std::function<void()> task) {
  increment();
  run_on_host(global().queue, std::move(task));
  increment();
}

void return_from_main() {
  start_work(linger);
  result.expected = 2;
}

void exit_from_main() {
  return_from_main();
  std::exit(wanted_status);
}

void exit_from_thread() {
  return_from_main();
  std::thread([] { std::exit(wanted_status); }).join();
}

void exit_from_task() {
  std::promise<void> submitted;
  start_work([&] {
    submitted.get_future().wait();
    std::exit(wanted_status);
  });
  sycl::event last = increment();
  submitted.set_value();
  last.wait();
  std::_Exit(EXIT_FAILURE);
}

void exit_with_host_accessor() {
  sycl::buffer<int> local(1);
  increment();
  sycl::host_accessor never_destroyed(local);
  increment(global().queue, local);
  sycl::queue other;
  run_on_host(other, [held_back = increment()] { held_back.wait(); });
  std::exit(wanted_status);
}

/// The task has ended, but the destructor of what it captured cannot.
void exit_while_captures_wait() {
  sycl::buffer<int> gate(1);
  increment().wait();
  sycl::host_accessor never_destroyed(gate);
  std::promise<void> is_last_owner;
  {
    static int target;
    sycl::buffer<int> captured(&target, 1);
    sycl::queue().submit([&](sycl::handler &cgh) {
      sycl::accessor from(gate, cgh);
      sycl::accessor to(captured, cgh);
      cgh.copy(from, to);
    });
    run_on_host(global().queue, [captured, &is_last_owner] {
      is_last_owner.get_future().wait();
    });
  }
  is_last_owner.set_value();
  std::exit(wanted_status);
}

/// For longer than exit waits for an accessor that never goes.
void exit_while_another_thread_accesses() {
  session &shared = global();
  std::promise<void> has_access;
  std::future<void> accessed = has_access.get_future();
  std::thread([&shared, signal = std::move(has_access)]() mutable {
    sycl::host_accessor counts(shared.counters);
    signal.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    counts[size - 1] = 5;
  }).detach();
  accessed.wait();
  // An OpenCL image must be loaded before exit.
  sycl::queue other;
  sycl::buffer<int> unrelated(1);
  increment(other, unrelated).wait();
  run_on_host(other, [held_back = increment()] { held_back.wait(); });
  result.expected = 6;
}

void exit_while_others_submit() {
  sycl::queue queue;
  sycl::buffer<int> counters(size);
  increment(queue, counters).wait();
  std::thread([] {
    linger();
    std::exit(wanted_status);
  }).detach();
  test::check_throws(sycl::errc::runtime, "the program is exiting", [&] {
    while (true)
      increment(queue, counters).wait();
  });
  block();
}

#ifndef _WIN32

void exit_quickly() {
  start_work(block);
  std::quick_exit(wanted_status);
}

template <class Action>
void check_in_child(Action action) {
  pid_t child = fork();
  if (child == 0) {
    alarm(180);
    action();
    std::exit(wanted_status);
  }
  int status = 0;
  CHECK(waitpid(child, &status, 0) == child);
  CHECK_EQ(status, W_EXITCODE(wanted_status, 0));
}

bool is_native_cpu() {
  return global().queue.get_backend() == sycl::backend::ext_oneapi_native_cpu;
}

template <class Action>
void check_refused(Action action) {
  test::check_throws(sycl::errc::runtime, "forked", action);
}

/// A driver's threads hold its locks for a while after their work.
void let_other_threads_sleep() {
  for (int awake = 2; awake > 1; linger()) {
    awake = 0;
    glob_t files = {};
    glob("/proc/self/task/*/stat", 0, nullptr, &files);
    for (std::size_t i = 0; i < files.gl_pathc; ++i) {
      std::string status;
      std::getline(std::ifstream(files.gl_pathv[i]), status);
      awake += status.find(") S ") == std::string::npos;
    }
    globfree(&files);
  }
}

void new_work() {
  sycl::queue queue;
  sycl::buffer<int> counters(size);
  counters.get_host_access()[0] = 0;
  run_on_host(queue, [&] { increment(queue, counters); });
  queue.wait();
  CHECK_EQ(counters.get_host_access()[0], 1);
}

template <class Action>
void check_works_if(bool is_usable, Action action) {
  if (is_usable)
    action();
  else
    check_refused(action);
}

bool is_cpu() { return global().queue.get_device().is_cpu(); }

void fork_after_work() {
  start_work([] {});
  // Its wait covers the first queue's commands too.
  sycl::queue other;
  increment(other).wait();
  let_other_threads_sleep();
  check_in_child([] { check_works_if(is_cpu(), new_work); });
  result.expected = 3;
}

void fork_after_unawaited_work() {
  sycl::queue queue;
  auto *flag = sycl::malloc_host<volatile int>(1, queue);
  *flag = 0;
  queue.single_task([=] { *flag = 1; });
  while (*flag == 0)
    linger();
  let_other_threads_sleep();
  check_in_child(
      [&] { check_works_if(queue.get_device().is_cpu(), new_work); });
}

void fork_during_kernel() {
  // The native CPU runs a kernel within submit.
  if (is_native_cpu())
    return;
  auto *stage = sycl::malloc_host<volatile int>(1, global().queue);
  *stage = 0;
  global().queue.single_task([=] {
    for (*stage = 1; *stage == 1;)
      continue;
  });
  while (*stage == 0)
    linger();
  check_in_child([] { check_refused(new_work); });
  *stage = 2;
}

/// What another thread does with objects of its own is nothing to the child.
void fork_beside_busy_thread() {
  std::atomic<bool> stops = false;
  std::thread busy([&] {
    while (!stops) {
      sycl::buffer<int> unrelated(1);
      sycl::get_kernel_ids();
    }
  });
  for (int round = 0; round < 40; ++round)
    check_in_child([] { sycl::buffer<int> own(1); });
  stops = true;
  busy.join();
}

void fork_with_host_accessor() {
  increment().wait();
  std::optional<sycl::host_accessor<int>> own(std::in_place, global().counters);
  increment();
  let_other_threads_sleep();
  if (is_cpu())
    check_in_child([&] {
      increment();
      own.reset();
      CHECK_EQ(global().counters.get_host_access()[0], 3);
    });
  result.expected = 2;
}

/// The queue is the parent's, and the task the child's.
void exit_from_child_with_task() {
  static std::atomic<bool> has_run;
  std::atexit([] {
    if (!has_run)
      std::_Exit(EXIT_FAILURE);
  });
  sycl::queue queue;
  let_other_threads_sleep();
  if (queue.get_device().is_cpu())
    check_in_child([&] {
      run_on_host(queue, [] {
        linger();
        has_run = true;
      });
    });
  has_run = true;
}

void fork_during_task() {
  std::promise<void> forked;
  start_work([&] { forked.get_future().wait(); });
  sycl::event last = increment();
  let_other_threads_sleep();
  check_in_child([] {});
  check_in_child([&] {
    check_refused([&] { last.wait(); });
    check_refused([] { global().queue.wait(); });
    for (int attempt = 0; attempt < 2; ++attempt)
      check_refused([] { global().counters.get_host_access(); });
    check_refused([] { increment(); });
    check_works_if(is_cpu(), new_work);
  });
  forked.set_value();
  last.wait();
  result.expected = 3;
}

/// The runtime's threads then hold its locks much of the time.
void fork_at_any_time() {
  int rounds = is_native_cpu() ? 20 : 3;
  result.expected = rounds * 20;
  // The driver's own locks could be held too, if it were known to be idle.
  sycl::queue unawaited;
  unawaited.single_task([] {});
  while (rounds-- != 0) {
    for (int i = 0; i < 10; ++i)
      start_work([] {});
    check_in_child([] {
      result.expected.reset();
      try {
        increment().wait();
      } catch (const sycl::exception &) {
        check_refused([] { increment().wait(); });
      }
    });
  }
}

#endif

const std::map<std::string, void (*)()> cases = {
    {"return_from_main", return_from_main},
    {"exit_from_main", exit_from_main},
    {"exit_from_thread", exit_from_thread},
    {"exit_from_task", exit_from_task},
    {"exit_with_host_accessor", exit_with_host_accessor},
    {"exit_while_captures_wait", exit_while_captures_wait},
    {"exit_while_another_thread_accesses", exit_while_another_thread_accesses},
    {"exit_while_others_submit", exit_while_others_submit},
#ifndef _WIN32
    {"exit_quickly", exit_quickly},
    {"fork_after_work", fork_after_work},
    {"fork_after_unawaited_work", fork_after_unawaited_work},
    {"fork_during_kernel", fork_during_kernel},
    {"fork_beside_busy_thread", fork_beside_busy_thread},
    {"fork_with_host_accessor", fork_with_host_accessor},
    {"exit_from_child_with_task", exit_from_child_with_task},
    {"fork_during_task", fork_during_task},
    {"fork_at_any_time", fork_at_any_time},
#endif
};

void check_status(const char *program, const char *name) {
  std::fprintf(stderr, "case %s\n", name);
#ifdef _WIN32
  CHECK_EQ(_spawnl(_P_WAIT, program, "case", name, nullptr), wanted_status);
#else
  check_in_child([&] {
    execl(program, program, name, nullptr);
    std::abort();
  });
#endif
}

std::atomic<unsigned> finished_cases;

} // namespace

int main(int argc, char **argv) {
  test::watch("case", finished_cases);
  if (argc == 2) {
    cases.at(argv[1])();
    return wanted_status;
  }
  for (const auto &each : cases) {
    check_status(argv[0], each.first.c_str());
    ++finished_cases;
  }
}
