// Options, timing and reporting, shared by each workload and its twins. The
// lines printed here are what ../results.py reads.

#ifndef SCYTHE_BENCH_MEASURE_HPP
#define SCYTHE_BENCH_MEASURE_HPP

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

/// Marks arithmetic that kernels in every language share with the checks.
#ifdef __CUDACC__
#define BENCH_SHARED __host__ __device__ inline
#else
#define BENCH_SHARED inline
#endif

namespace bench {

/// The command line: `[--quick] [WORKLOAD...]`.
class options {
public:
  options(int argc, char **argv) : words_(argv + 1, argv + argc) {}

  /// A quick run checks the results on little data. Its times mean nothing.
  bool is_quick() const { return has("--quick"); }
  bool wants(const std::string &workload) const {
    return words_.size() == (is_quick() ? 1 : 0) || has(workload);
  }

private:
  bool has(const std::string &word) const {
    return std::find(words_.begin(), words_.end(), word) != words_.end();
  }

  std::vector<std::string> words_;
};

[[noreturn]] inline void fail(const std::string &what) {
  std::fprintf(stderr, "%s\n", what.c_str());
  std::exit(1);
}

inline void report_device(const std::string &name) {
  std::printf("device\t%s\n", name.c_str());
}

/// The rows that follow are of another way to write the same kernels.
inline void report_variant(const char *name) {
  std::printf("variant\t%s\n", name);
}

/// `bytes` is the least memory traffic, if bandwidth is the figure of interest.
inline void report(const char *row, double value, double bytes = 0) {
  std::printf("row\t%s\t%g\t%.0f\n", row, value, bytes);
}

template <class Work>
double seconds_of(const Work &work) {
  auto start = std::chrono::steady_clock::now();
  work();
  auto end = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(end - start).count();
}

/// Calls `work()` for `budget` seconds, and at least three times.
template <class Work>
double median_seconds(double budget, const Work &work) {
  std::vector<double> times;
  while (budget > 0 || times.size() < 3)
    budget -= times.emplace_back(seconds_of(work));
  auto middle = times.begin() + times.size() / 2;
  std::nth_element(times.begin(), middle, times.end());
  return *middle;
}

/// What the devices of all languages have in common. Each adds `wait`,
/// `allocate`, `release`, `transfer`, `clear` and the type `buffer`.
struct device_base {
  bench::options options;
  bool is_gpu = false;
  /// A language that has the programmer choose a block shape offers several.
  int shape_count = 1;
  int shape = 0;

  explicit device_base(const bench::options &given) : options(given) {}

  std::size_t size(std::size_t gpu, std::size_t cpu, std::size_t quick) const {
    if (options.is_quick())
      return quick;
    return is_gpu ? gpu : cpu;
  }
};

/// The median time of `launch()` and a wait, warm and with the best shape.
template <class Device, class Launch>
double measure(Device &device, const Launch &launch) {
  auto work = [&] {
    launch();
    device.wait();
  };
  if (device.options.is_quick())
    return seconds_of(work);

  const double budget = device.is_gpu ? 0.1 : 0.2;
  work();
  std::vector<double> trials;
  for (device.shape = 0; device.shape < device.shape_count; ++device.shape)
    trials.push_back(median_seconds(budget / 2 / device.shape_count, work));
  device.shape =
      std::min_element(trials.begin(), trials.end()) - trials.begin();
  return median_seconds(budget, work);
}

} // namespace bench

#endif
