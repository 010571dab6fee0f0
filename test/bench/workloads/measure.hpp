// Timing and reporting, shared by each SYCL workload and its CUDA twin. The
// lines printed here are what ../kernels.py reads.

#ifndef SCYTHE_BENCH_MEASURE_HPP
#define SCYTHE_BENCH_MEASURE_HPP

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace bench {

/// A quick run checks the results on little data. Its times mean nothing.
inline bool is_quick(int argc, char **argv) {
  return argc > 1 && argv[1] == std::string("--quick");
}

[[noreturn]] inline void fail(const std::string &what) {
  std::fprintf(stderr, "%s\n", what.c_str());
  std::exit(1);
}

/// The median wall time of `work()`, which waits for the device itself. A tenth
/// as many calls again come first, to warm up.
template <class Work>
double median_seconds(int repeats, const Work &work) {
  for (int i = 0; i <= repeats / 10; ++i)
    work();
  std::vector<double> times(repeats);
  for (double &time : times) {
    auto start = std::chrono::steady_clock::now();
    work();
    auto end = std::chrono::steady_clock::now();
    time = std::chrono::duration<double>(end - start).count();
  }
  auto middle = times.begin() + repeats / 2;
  std::nth_element(times.begin(), middle, times.end());
  return *middle;
}

inline void report_device(const std::string &name) {
  std::printf("device\t%s\n", name.c_str());
}

/// `bytes` is the memory traffic, if bandwidth is the figure of interest.
inline void report(const std::string &row, double seconds, double bytes = 0) {
  std::printf("row\t%s\t%g\t%.0f\n", row.c_str(), seconds, bytes);
}

} // namespace bench

#endif
