// Eight threads submit commands of every kind to shared and separate queues.
// Each command takes effect once, and memory stays flat. The argument is the
// number of commands.

// REQUIRES: cuda-toolkit
// RUN: %python -m load --build-dir %build_dir --output-dir %t \
// RUN:   --sanitizers none --commands 100000

#include "check.hpp"
#include "watchdog.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <future>
#include <random>
#include <vector>

#include <dlfcn.h>
#include <malloc.h>
#include <sanitizer/allocator_interface.h>

namespace {

constexpr unsigned thread_count = 8;
constexpr unsigned round_count = 10;
/// A sub-buffer may start at each multiple of this.
constexpr std::size_t part_size = 32;
/// For caches that fill slowly.
constexpr std::ptrdiff_t allowed_growth = std::ptrdiff_t{512} * 1024;
constexpr std::ptrdiff_t allowed_per_kept_event = 256;

using counters = sycl::buffer<unsigned>;
const sycl::property::queue::in_order in_order;

/// Set on the stand-in for CUDA, which logs its calls and runs no kernel.
void (*forget_calls)();

std::ptrdiff_t heap_bytes() {
  if (forget_calls) {
    // This empties the GPU's pool, which here lies in the heap.
    sycl::device().get_info<sycl::ext::intel::info::device::free_memory>();
    forget_calls();
  }
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  return __sanitizer_get_current_allocated_bytes();
#else
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

/// What a kernel adds to a counter.
unsigned per_kernel() { return forget_calls ? 0 : 1; }

sycl::event increment(sycl::queue &queue, counters &data) {
  return queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.parallel_for(part_size, [=](sycl::id<1> i) { ++values[i]; });
  });
}

sycl::event increment(sycl::queue &queue, unsigned *value,
                      const std::vector<sycl::event> &after = {}) {
  return queue.single_task(after, [=] { ++*value; });
}

struct shared_state {
  std::atomic<unsigned> errors_thrown = 0;
  std::atomic<unsigned> errors_caught = 0;
  sycl::queue ordered{in_order};
  sycl::queue unordered{
      [this](const sycl::exception_list &all) { errors_caught += all.size(); }};
  /// Nothing waits for it, and its first command lasts as long as the program.
  sycl::queue neglected;
  /// The first part is everyone's, and then each thread has one.
  counters data{(1 + thread_count) * part_size};
  counters common{data, 0, part_size};
  std::atomic<unsigned> expected = 0;
};

class submitter {
public:
  submitter(shared_state &shared, unsigned number)
      : shared_(shared), random_(number),
        part_(shared.data, (1 + number) * part_size, part_size),
        words_(sycl::malloc_device<unsigned>(4, own_)) {
    own_.memset(words_, 0, 4 * sizeof *words_).wait();
  }

  void run(std::size_t commands) {
    for (std::size_t done = 0; done < commands;)
      done += submit_some();
    last_.wait();
    await_neglected(0);
  }

  void check_and_free() {
    unsigned chained = 0;
    own_.copy(words_, &chained, 1, last_).wait();
    CHECK_EQ(chained, expected_chained_);
    CHECK_EQ(part_.get_host_access()[0], expected_in_part_);
    neglected_.wait();
    sycl::free(words_, own_);
  }

private:
  sycl::queue &any_queue() {
    unsigned draw = random_() % 4;
    return draw == 0 ? shared_.ordered : draw == 1 ? shared_.unordered : own_;
  }

  /// Without this, tasks could be submitted faster than they run.
  void await_neglected(unsigned most) const {
    while (neglected_tasks_ > most)
      std::this_thread::yield();
  }

  /// Gives the number of commands.
  unsigned submit_some() {
    unsigned draw = random_() % 100;
    if (draw < 20) {
      last_ = increment(any_queue(), words_, {last_});
      expected_chained_ += per_kernel();
    } else if (draw < 35) {
      increment(neglected_, words_ + 1);
    } else if (draw < 50) {
      increment(any_queue(), part_);
      expected_in_part_ += per_kernel();
    } else if (draw < 60) {
      increment(any_queue(), shared_.common);
      shared_.expected += per_kernel();
    } else if (draw < 70) {
      move_memory();
      return 3;
    } else if (draw < 80) {
      add_neglected_task();
    } else if (draw < 85) {
      use_common_on_host();
    } else if (draw < 90) {
      reduce();
    } else if (draw < 97) {
      observe();
    } else {
      return use_brief_objects();
    }
    return 1;
  }

  void move_memory() {
    last_ = any_queue().copy(words_, words_ + 2, 1, last_);
    last_ = any_queue().fill(words_, 0xdeadU, 1, last_);
    last_ = any_queue().copy(words_ + 2, words_, 1, last_);
  }

  void add_neglected_task() {
    await_neglected(16);
    ++neglected_tasks_;
    (random_() % 4 == 0 ? neglected_ : shared_.neglected)
        .submit([&](sycl::handler &cgh) {
          cgh.host_task([this] { --neglected_tasks_; });
        });
  }

  void use_common_on_host() {
    ++shared_.expected;
    if (random_() % 2 == 0) {
      sycl::host_accessor values(shared_.common);
      ++values[0];
      // The accessor holds it back.
      own_.submit([&](sycl::handler &cgh) {
        cgh.update_host(sycl::accessor(shared_.common, cgh, sycl::read_only));
      });
      return;
    }
    ++shared_.errors_thrown;
    shared_.unordered.submit([&](sycl::handler &cgh) {
      sycl::accessor values(shared_.common, cgh, sycl::read_write_host_task);
      cgh.host_task([=] { throw ++values[0]; });
    });
  }

  void reduce() {
    last_ = any_queue().parallel_for(sycl::range(256), last_,
                                     sycl::reduction(words_, sycl::plus<>()),
                                     [](sycl::id<1>, auto &sum) { sum += 1; });
    expected_chained_ += 256 * per_kernel();
  }

  void observe() {
    sycl::event &kept = kept_[random_() % std::size(kept_)];
    switch (random_() % 4) {
    case 0:
      kept.wait_and_throw();
      break;
    case 1:
      kept.get_info<sycl::info::event::command_execution_status>();
      break;
    case 2:
      kept.get_wait_list();
      break;
    default:
      any_queue().wait_and_throw();
    }
    kept = any_queue().ext_oneapi_submit_barrier();
  }

  unsigned use_brief_objects() {
    sycl::queue brief{sycl::property::queue::enable_profiling()};
    unsigned values[part_size] = {};
    {
      counters data(values, part_size);
      sycl::accessor placeholder(data, sycl::write_only);
      brief.submit([&](sycl::handler &cgh) {
        cgh.require(placeholder);
        cgh.fill(placeholder, 5U);
      });
      increment(any_queue(), data);
    }
    CHECK_EQ(values[0], 5 + per_kernel());
    // Now and then, enough for all the CPU's threads.
    std::size_t bytes = random_() % 16 == 0 ? 1 << 20 : 1024;
    void *block = sycl::malloc_device(bytes, brief);
    brief.memset(block, 1, bytes)
        .get_profiling_info<sycl::info::event_profiling::command_end>();
    sycl::free(block, brief);
    return 3;
  }

  shared_state &shared_;
  std::minstd_rand random_;
  sycl::queue own_;
  /// Nothing waits for it until the end.
  sycl::queue neglected_{in_order};
  std::atomic<unsigned> neglected_tasks_ = 0;
  counters part_;
  unsigned expected_in_part_ = 0;
  /// The first is counted up by a chain of events over all queues.
  unsigned *words_;
  unsigned expected_chained_ = 0;
  sycl::event last_;
  sycl::event kept_[16];
};

/// Gives the bytes that each costs. They are all freed with the events.
std::ptrdiff_t keep_events(std::size_t count) {
  sycl::queue queue;
  auto *value = sycl::malloc_device<unsigned>(1, queue);
  std::vector<sycl::event> events;
  events.reserve(count);
  const std::ptrdiff_t before = heap_bytes();
  events.push_back(queue.fill(value, 0U, 1));
  while (events.size() != count)
    events.push_back(increment(queue, value, {events.back()}));
  queue.wait();
  const std::ptrdiff_t each =
      (heap_bytes() - before) / static_cast<std::ptrdiff_t>(count);
  events.clear();
  CHECK(heap_bytes() - before < allowed_growth);
  sycl::free(value, queue);
  return each;
}

std::atomic<unsigned> current_round;

/// Gives the heap's growth from the early rounds to the late ones.
std::ptrdiff_t run_rounds(shared_state &shared, std::size_t commands) {
  std::vector<std::unique_ptr<submitter>> submitters(thread_count);
  for (unsigned i = 0; i < thread_count; ++i)
    submitters[i] = std::make_unique<submitter>(shared, i);
  std::ptrdiff_t used[round_count];
  for (; current_round < round_count; ++current_round) {
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (const auto &each : submitters)
      threads.emplace_back(&submitter::run, each.get(),
                           commands / round_count / thread_count);
    for (std::thread &each : threads)
      each.join();
    shared.unordered.wait_and_throw();
    used[current_round] = heap_bytes();
  }
  for (const auto &each : submitters)
    each->check_and_free();
  return std::min(used[round_count - 2], used[round_count - 1]) -
         std::max(used[1], used[2]);
}

} // namespace

int main(int argc, char **argv) {
  CHECK(argc == 2);
  const std::size_t commands = std::stoul(argv[1]);
  test::watch("round", current_round);
  shared_state shared;
  forget_calls = reinterpret_cast<void (*)()>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD),
            "fake_driver_forget_calls"));
  std::fill_n(shared.data.get_host_access().begin(), shared.data.size(), 0);
  std::promise<void> end;
  shared.neglected.submit([&](sycl::handler &cgh) {
    cgh.host_task([ended = end.get_future()] { ended.wait(); });
  });

  const std::ptrdiff_t growth = run_rounds(shared, commands);
  end.set_value();
  CHECK_EQ(shared.common.get_host_access()[0], shared.expected.load());
  CHECK_EQ(shared.errors_caught.load(), shared.errors_thrown.load());
  const std::ptrdiff_t per_event = keep_events(commands / 10);
  std::printf(
      "%zu commands on %s: the heap grew by %td bytes; a kept event takes "
      "%td\n",
      commands,
      shared.ordered.get_device().get_info<sycl::info::device::name>().c_str(),
      growth, per_event);
  CHECK(growth < allowed_growth);
  CHECK(per_event < allowed_per_kept_event);
}
