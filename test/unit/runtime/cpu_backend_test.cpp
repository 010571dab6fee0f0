// How the native CPU device calls its kernels.

#include "fixture.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

namespace test {
namespace {

constexpr std::size_t scratch_bytes = 1000;

struct piece {
  const format::LaunchHeader &header;
  std::uint64_t begin;
  std::uint64_t end;
  char *local;
  char *scratch;
};
using body = std::function<void(const piece &)>;

void call_body(const format::LaunchHeader *header, const void *object,
               std::uint64_t begin, std::uint64_t end, void *local,
               void *scratch) {
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(object) % format::BlockAlignment,
            0U);
  (**static_cast<const body *const *>(object))({*header, begin, end,
                                                static_cast<char *>(local),
                                                static_cast<char *>(scratch)});
}

class cpu_kernel {
public:
  cpu_kernel(KernelKind kind, const sycl::device &dev)
      : kernel_(spec_of(kind)), queue_(dev) {}

  void run(std::size_t size, const body &action, std::size_t local_bytes = 0) {
    kernel_launch launch = kernel_.launch(&action);
    launch.global_size[0] = size;
    launch.local_bytes = local_bytes;
    queue_.single_task(launch).wait();
  }

  bool visits_each_once(std::size_t size) {
    std::vector<std::atomic<int>> visits(size);
    run(size, [&](const piece &part) {
      for (std::uint64_t i = part.begin; i < part.end; ++i)
        ++visits.at(i);
    });
    return std::all_of(visits.begin(), visits.end(),
                       [](int count) { return count == 1; });
  }

private:
  static kernel_spec spec_of(KernelKind kind) {
    kernel_spec spec;
    spec.kind = kind;
    spec.cpu_entry = call_body;
    spec.variant.ScratchSize = scratch_bytes;
    return spec;
  }

  one_kernel kernel_;
  sycl::queue queue_;
};

class native_cpu : public runtime_test {
protected:
  static unsigned cores() {
    return cpu().get_info<sycl::info::device::max_compute_units>();
  }

  /// Each group waits for all the others, so each needs a thread of its own.
  static void meet_on_every_core(const body &action) {
    std::atomic<unsigned> arrived = 0;
    cpu_kernel(KernelKind::NDRange, cpu())
        .run(
            cores(),
            [&](const piece &part) {
              std::memset(part.local, static_cast<char>(part.begin), 100);
              std::memset(part.scratch, static_cast<char>(~part.begin),
                          scratch_bytes);
              for (++arrived; arrived != cores();)
                std::this_thread::yield();
              action(part);
            },
            100);
  }
};

TEST_F(native_cpu, EveryItemRunsOnce) {
  cpu_kernel kernel(KernelKind::Range, cpu());
  for (int round = 0; round < 20; ++round)
    for (std::size_t size : {0, 1, 2, 3, 17, 1009, 100'003})
      ASSERT_TRUE(kernel.visits_each_once(size)) << size;
}

TEST_F(native_cpu, SubmittersShareThePool) {
  auto submit_many = [] {
    cpu_kernel kernel(KernelKind::Range, cpu());
    for (int round = 0; round < 20; ++round)
      EXPECT_TRUE(kernel.visits_each_once(50'000));
  };
  std::thread second(submit_many);
  submit_many();
  second.join();
}

TEST_F(native_cpu, OneGroupRunsOnTheCaller) {
  std::thread::id ran_on;
  cpu_kernel(KernelKind::NDRange, cpu()).run(1, [&](const piece &) {
    ran_on = std::this_thread::get_id();
  });
  EXPECT_EQ(ran_on, std::this_thread::get_id());
}

TEST_F(native_cpu, EachThreadHasItsOwnAlignedMemory) {
  meet_on_every_core([](const piece &part) {
    EXPECT_THAT(std::string(part.local, 100),
                testing::Each(static_cast<char>(part.begin)));
    EXPECT_THAT(std::string(part.scratch, scratch_bytes),
                testing::Each(static_cast<char>(~part.begin)));
    for (char *block : {part.local, part.scratch})
      EXPECT_EQ(
          reinterpret_cast<std::uintptr_t>(block) % format::BlockAlignment, 0U);
  });
}

TEST_F(native_cpu, APartitionIsSlicesThatCoverTheRange) {
  cpu_kernel kernel(KernelKind::Partitioned, cpu());
  for (std::size_t size : {0, 1, 9, 1009}) {
    std::atomic<std::uint64_t> groups = 0;
    std::atomic<std::uint64_t> slice = 0;
    kernel.run(size, [&](const piece &part) {
      EXPECT_EQ(part.header.LocalSize[0], 1U);
      groups += part.end - part.begin;
      slice = part.header.SliceLength;
    });
    EXPECT_GE(groups * slice, std::max<std::size_t>(size, 1));
    EXPECT_LT((groups - 1) * slice, std::max<std::size_t>(size, 1));
  }
}

TEST_F(native_cpu, TheAffinityMaskSetsTheNumberOfCores) {
  in_new_process("ONEAPI_DEVICE_SELECTOR", "native_cpu:*", [] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(cores(), 1U);
  });
}

TEST_F(native_cpu, ALongRangeIsCutBetweenVectors) {
  cpu_kernel kernel(KernelKind::Range, cpu());
  for (int round = 0; round < 3; ++round)
    kernel.run(1'000'003,
               [](const piece &part) { EXPECT_EQ(part.begin % 64, 0U); });
}

TEST_F(native_cpu, AVariableLimitsTheLevel) {
  in_new_process("SCYTHE_CPU_LEVEL", "baseline", [] {
    cpu_kernel(KernelKind::Range, cpu()).run(1, [](const piece &part) {
      EXPECT_EQ(part.header.Level, format::CPULevel::Baseline);
    });
  });
}

TEST_F(native_cpu, AnUnknownLevelIsAnErrorAndNotAMissingDevice) {
  in_new_process("SCYTHE_CPU_LEVEL", "avx3", [] {
    EXPECT_EQ(
        error_of(sycl::errc::invalid, [] { sycl::device::get_devices(); }),
        "SCYTHE_CPU_LEVEL='avx3' is invalid: use 'avx512' (the default), "
        "'avx2' or 'baseline'");
  });
}

TEST_F(native_cpu, KernelsLearnOfAVX2) {
  in_new_process("SCYTHE_CPU_LEVEL", "avx2", [] {
    cpu_kernel(KernelKind::Range, cpu()).run(1, [](const piece &part) {
      EXPECT_EQ(part.header.Level == format::CPULevel::AVX2,
                __builtin_cpu_supports("avx2") != 0);
    });
  });
}

TEST_F(native_cpu, AForkedChildGetsThreadsOfItsOwn) {
  meet_on_every_core([](const piece &) {});
  pid_t child = fork();
  if (child == 0) {
    meet_on_every_core([](const piece &) {});
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

} // namespace
} // namespace test
