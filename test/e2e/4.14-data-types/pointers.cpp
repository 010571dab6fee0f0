// multi_ptr reaches each kind of memory, and a span crosses to a kernel.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <numeric>
#include <type_traits>
#include <vector>

using sycl::access::decorated;

int sum(sycl::raw_generic_ptr<const int> first, int count) {
  return std::accumulate(first, first + count, 0);
}

void check_multi_ptr(sycl::queue &queue) {
  std::vector<int> values = {1, 2, 3, 4, 5, 6, 7, 8}, sums(3);
  {
    sycl::buffer input(values), output(sums);
    queue.submit([&](sycl::handler &handler) {
      const sycl::accessor in(input, handler, sycl::read_only);
      const sycl::accessor out(output, handler, sycl::write_only);
      const sycl::local_accessor<int> shared(8, handler);
      handler.parallel_for(sycl::nd_range<1>(2, 2), [=](sycl::nd_item<1> item) {
        const std::size_t i = item.get_local_id(0);
        const sycl::multi_ptr global = in;
        static_assert(std::is_same_v<decltype(global),
                                     const sycl::raw_global_ptr<const int>>);
        global.prefetch(8);
        sycl::int4 part;
        part.load(i, in);
        (part * 10).store(1 - i, shared);
        sycl::group_barrier(item.get_group());
        if (i != 0)
          return;

        int own[] = {part.x(), part.w()};
        const sycl::decorated_local_ptr<void> untyped = shared;
        sycl::global_ptr<int> next = out;
        *next++ = sum(global + 1, 3);
        *next++ = sum(static_cast<sycl::raw_local_ptr<int>>(untyped), 4);
        *next = sum(
            sycl::address_space_cast<sycl::addrspace_private, decorated::yes>(
                own),
            2);
      });
    });
  }
  CHECK(sums == std::vector{9, 260, 5});
}

void check_span(sycl::queue &queue) {
  const test::device_array<int> array(queue, std::vector{1, 2, 3, 4, 0, 0});
  const sycl::span all(array.data(), 6);
  queue.single_task([in = all.first<4>(), out = all.last(2)] {
    out.front() = std::accumulate(in.begin(), in.end(), 0);
    out.back() = *in.rbegin() * sycl::as_bytes(in.subspan<1>()).size();
  });
  CHECK(array.to_host() == std::vector{1, 2, 3, 4, 10, 48});
}

int main() {
  sycl::queue queue;
  check_multi_ptr(queue);
  check_span(queue);
}
