#include "groups.hpp"
#include "sycl_device.hpp"

namespace {

using bench::group_size, bench::histogram_chunk, bench::scan_chunk;

using local_counter =
    sycl::atomic_ref<unsigned, sycl::memory_order::relaxed,
                     sycl::memory_scope::work_group,
                     sycl::access::address_space::local_space>;
using global_counter =
    sycl::atomic_ref<unsigned, sycl::memory_order::relaxed,
                     sycl::memory_scope::device,
                     sycl::access::address_space::global_space>;

sycl::nd_range<1> groups(std::size_t count) {
  return {count * group_size, group_size};
}

struct kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  void histogram(unsigned *bins, const unsigned *in, std::size_t chunks) {
    queue.submit([&](sycl::handler &handler) {
      sycl::local_accessor<unsigned> counts(bench::bin_count, handler);
      handler.parallel_for(groups(chunks), [=](sycl::nd_item<1> item) {
        std::size_t own = item.get_local_id(0);
        const unsigned *chunk = in + item.get_group(0) * histogram_chunk;
        counts[own] = 0;
        sycl::group_barrier(item.get_group());
        for (std::size_t k = 0; k < histogram_chunk; k += group_size)
          local_counter(counts[chunk[k + own] % bench::bin_count]).fetch_add(1);
        sycl::group_barrier(item.get_group());
        global_counter(bins[own]).fetch_add(counts[own]);
      });
    });
  }

  void sum_chunks(unsigned *sums, const unsigned *in, std::size_t chunks) {
    queue.parallel_for(groups(chunks), [=](sycl::nd_item<1> item) {
      std::size_t first = item.get_group(0) * scan_chunk + item.get_local_id(0);
      unsigned sum = 0;
      for (std::size_t k = 0; k < scan_chunk; k += group_size)
        sum += in[first + k];
      sum = sycl::reduce_over_group(item.get_group(), sum, sycl::plus<>());
      if (item.get_group().leader())
        sums[item.get_group(0)] = sum;
    });
  }

  void scan_sums(unsigned *starts, const unsigned *sums, std::size_t chunks) {
    queue.parallel_for(groups(1), [=](sycl::nd_item<1> item) {
      sycl::joint_exclusive_scan(item.get_group(), sums, sums + chunks, starts,
                                 sycl::plus<>());
    });
  }

  void scan_chunks(unsigned *out, const unsigned *in, const unsigned *starts,
                   std::size_t chunks) {
    queue.parallel_for(groups(chunks), [=](sycl::nd_item<1> item) {
      sycl::group<1> group = item.get_group();
      std::size_t first = item.get_group(0) * scan_chunk + item.get_local_id(0);
      unsigned carry = starts[item.get_group(0)];
      for (std::size_t k = 0; k < scan_chunk; k += group_size) {
        unsigned sum = carry + sycl::inclusive_scan_over_group(
                                   group, in[first + k], sycl::plus<>());
        out[first + k] = sum;
        carry = sycl::group_broadcast(group, sum, group_size - 1);
      }
    });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_groups(kernels({argc, argv})); }
