// Turns a hang into a failure.

#ifndef SCYTHE_TEST_WATCHDOG_HPP
#define SCYTHE_TEST_WATCHDOG_HPP

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace test {

/// Ends the program once \p progress stays the same for minutes.
inline void watch(const char *what, const std::atomic<unsigned> &progress) {
  std::thread([what, &progress] {
    for (unsigned seen = ~progress; seen != progress;) {
      seen = progress;
      std::this_thread::sleep_for(std::chrono::minutes(3));
    }
    std::fprintf(stderr, "%s %u hangs\n", what, progress.load());
    std::_Exit(EXIT_FAILURE);
  }).detach();
}

} // namespace test

#endif
