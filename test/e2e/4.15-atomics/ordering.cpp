// Release and acquire, as orders or as fences, publish plain writes to the
// work-item that arrives last.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

using sycl::memory_order;
using sycl::memory_scope;
using counter =
    sycl::atomic_ref<unsigned, memory_order::relaxed, memory_scope::device>;

constexpr unsigned count = 20000;

/// arrive(counter) must count the caller in, and return the number before it.
template <class Arrive>
void check_publication(sycl::queue &queue, Arrive arrive) {
  test::device_array<unsigned> messages(queue, count), state(queue, 2);
  queue.parallel_for(count, [=, message = messages.data(),
                             arrived = state.data(),
                             total = state.data() + 1](unsigned i) {
    message[i] = i;
    if (arrive(counter(*arrived)) != count - 1)
      return;
    unsigned sum = 0;
    for (unsigned other = 0; other < count; ++other)
      sum += message[other];
    counter(*total).store(sum, memory_order::release, memory_scope::system);
  });
  state.check(
      [](std::size_t i) { return i == 0 ? count : count * (count - 1) / 2; });
}

void check_failed_exchange(sycl::queue &queue) {
  test::device_array<unsigned> values(queue, 4, 7);
  queue.single_task([out = values.data()] {
    const counter target(out[0]);
    unsigned expected = 1;
    out[1] = target.compare_exchange_strong(expected, 2, memory_order::release,
                                            memory_order::acquire);
    out[2] = target.compare_exchange_strong(expected, 3, memory_order::seq_cst);
    out[3] =
        expected + target.load(memory_order::acquire, memory_scope::work_item);
  });
  const unsigned expected[] = {3, 0, 1, 10};
  values.check([&](std::size_t i) { return expected[i]; });
}

int main() {
  sycl::queue queue;
  check_publication(queue, [](counter arrived) {
    return arrived.fetch_add(1, memory_order::acq_rel);
  });
  check_publication(queue, [](counter arrived) {
    sycl::atomic_fence(memory_order::release, memory_scope::device);
    const unsigned before = arrived++;
    sycl::atomic_fence(memory_order::acquire, memory_scope::device);
    return before;
  });
  for (const memory_order order :
       {memory_order::acq_rel, memory_order::seq_cst})
    check_publication(queue, [order](counter arrived) {
      return arrived.fetch_add(1, order);
    });
  check_failed_exchange(queue);
}
