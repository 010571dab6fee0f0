// Work-groups that cooperate on a chunk each: through atomics in local memory,
// and through group algorithms.

#ifndef SCYTHE_BENCH_GROUPS_HPP
#define SCYTHE_BENCH_GROUPS_HPP

#include "array.hpp"

namespace bench {

constexpr int group_size = 256;
constexpr int bin_count = group_size;
constexpr int histogram_chunk = 64 * group_size;
constexpr int scan_chunk = 16 * group_size;

template <class Device>
void run_histogram(Device &device) {
  if (!device.options.wants("histogram"))
    return;
  const std::size_t n = device.size(8192, 512, 3) * histogram_chunk;
  array<unsigned, Device> in(device, n), bins(device, bin_count);
  unsigned expected[bin_count] = {};
  in.fill([&](std::size_t i) {
    unsigned value = whole_numbers<unsigned, 16>()(i);
    ++expected[value % bin_count];
    return value;
  });
  auto launch = [&] {
    bins.clear();
    device.histogram(bins, in, n / histogram_chunk);
  };
  report("histogram", measure(device, launch), in.bytes());
  bins.check("histogram", [&](std::size_t bin, unsigned count) {
    return count == expected[bin];
  });
}

/// An inclusive scan in three kernels: the sum of each chunk, an exclusive scan
/// of those sums, and the scan of each chunk from there.
template <class Device>
void run_scan(Device &device) {
  if (!device.options.wants("scan"))
    return;
  const std::size_t chunks = device.size(16384, 1024, 5);
  constexpr whole_numbers<unsigned, 8> in_at;
  array<unsigned, Device> in(device, chunks, scan_chunk);
  array<unsigned, Device> out(device, chunks, scan_chunk);
  array<unsigned, Device> sums(device, chunks), starts(device, chunks);
  in.fill(in_at);
  auto launch = [&] {
    device.sum_chunks(sums, in, chunks);
    device.scan_sums(starts, sums, chunks);
    device.scan_chunks(out, in, starts, chunks);
  };
  report("scan", measure(device, launch), 3 * in.bytes());
  out.check("scan", [=, sum = 0U](std::size_t i, unsigned value) mutable {
    sum += in_at(i);
    return value == sum;
  });
}

template <class Device>
void run_groups(Device device) {
  run_histogram(device);
  run_scan(device);
}

} // namespace bench

#endif
