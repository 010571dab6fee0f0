// Checks the kernels whose seeds are the arguments, and prints a line for each.

#include "fibres.hpp"

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

using bytes = std::vector<u8>;

/// Noise, with runs of the numbers at which arithmetic has its edges.
static bytes make_input(const kernel_case &test, unsigned number) {
  static constexpr u32 edges[] = {0, 1, 0xffffffff, 0x80000000, 0x7fffffff, 5};
  bytes memory(test.bytes);
  u64 state = (test.seed * launches) + number;
  u32 word = 0;
  for (std::size_t at = 0; at != memory.size(); ++at) {
    if (at % sizeof(word) == 0) {
      state = (state * 6364136223846793005U) + 1442695040888963407U;
      const u32 dice = (state >> 24) % 32;
      if (dice < std::size(edges))
        word = edges[dice];
      else if (dice > 9)
        word = state >> 32;
    }
    memory[at] = word >> (at % sizeof(word) * 8);
  }
  return memory;
}

static const kernel_case &find(const kernel_case *const *cases, unsigned seed) {
  for (; *cases; ++cases)
    if ((*cases)->seed == seed)
      return **cases;
  throw std::invalid_argument("this program has no such kernel");
}

static void expect_equal(const bytes &got, const bytes &expected,
                         const std::string &what) {
  if (got == expected)
    return;
  std::size_t count = 0;
  std::size_t first = 0;
  for (std::size_t at = got.size(); at-- != 0;) {
    if (got[at] != expected[at]) {
      ++count;
      first = at;
    }
  }
  throw std::runtime_error(what + " in " + std::to_string(count) +
                           " bytes, first at " + std::to_string(first) + ": " +
                           std::to_string(got[first]) + " for " +
                           std::to_string(expected[first]));
}

static void check(unsigned seed, unsigned number) {
  const kernel_case &test = find(reference_cases, seed);
  bytes forwards = make_input(test, number);
  bytes backwards = forwards;
  bytes on_device = forwards;
  run_on_device(find(device_cases, seed), number, on_device.data());

  reference::current_schedule = {};
  if (test.reports_lanes)
    reference::current_schedule.lanes =
        reinterpret_cast<const u16 *>(on_device.data());
  test.start({number, forwards.data()});
  reference::current_schedule.is_backwards = true;
  test.start({number, backwards.data()});

  const std::string name = "launch " + std::to_string(number);
  expect_equal(backwards, forwards, name + " has a race in the reference");
  expect_equal(on_device, forwards, name + " is wrong");
}

int main(int argc, char **argv) {
  for (int index = 1; index != argc; ++index) {
    std::string verdict = "ok";
    try {
      for (unsigned number = 0; number != launches; ++number)
        check(std::stoul(argv[index]), number);
    } catch (const std::exception &error) {
      verdict = error.what();
    }
    // At once, so that a crash is put down to the next kernel.
    std::printf("seed %s: %s\n", argv[index], verdict.c_str());
    std::fflush(stdout);
  }
}
