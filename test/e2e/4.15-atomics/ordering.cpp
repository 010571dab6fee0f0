// Release and acquire, as orders or as fences, publish plain writes to the
// work-item that arrives last. Every order and scope works, as does
// sycl::atomic.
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

/// Each operation, with an order and a scope that are constants.
template <memory_order Order, memory_scope Scope>
void count_in(unsigned &cell) {
  const counter target(cell);
  sycl::atomic_fence(Order, Scope);
  constexpr bool reads = Order != memory_order::release;
  constexpr bool writes = Order != memory_order::acquire;
  constexpr bool is_paired = Order == memory_order::acq_rel;
  target.fetch_add(1, Order, Scope);
  unsigned seen =
      target.load(reads && !is_paired ? Order : memory_order::relaxed, Scope);
  target.compare_exchange_strong(seen, seen + 1, Order, Scope);
  target.store(seen + 2, writes && !is_paired ? Order : memory_order::relaxed,
               Scope);
}

template <int... Pair>
void check_every_order_and_scope(sycl::queue &queue,
                                 std::integer_sequence<int, Pair...>) {
  test::device_array<unsigned> cells(queue, 64);
  queue.parallel_for(64, [out = cells.data()](sycl::id<1> i) {
    (count_in<static_cast<memory_order>(Pair / 5),
              static_cast<memory_scope>(Pair % 5)>(out[i]),
     ...);
  });
  cells.check([](std::size_t) { return 3 * sizeof...(Pair); });
}

void check_old_atomic(sycl::queue &queue) {
  test::device_array<int> cells(queue, 6);
  queue.parallel_for(1000, [out = cells.data()](int i) {
    const auto cell = [=](int index) {
      return sycl::atomic<int>(sycl::global_ptr<int>(out + index));
    };
    cell(0).fetch_add(2);
    sycl::atomic_fetch_sub(cell(0), 1, memory_order::relaxed);
    sycl::atomic_fetch_min(cell(1), -i);
    cell(2).fetch_or(1 << i % 10);
    sycl::atomic_store(cell(3), 7);
    cell(4).fetch_add(sycl::atomic_exchange(cell(5), 1));
    int seen = sycl::atomic_load(cell(4));
    while (!sycl::atomic_compare_exchange_strong(cell(4), seen, seen + 1))
      continue;
  });
  const int expected[] = {1000, -999, 1023, 7, 1999, 1};
  cells.check([&](std::size_t i) { return expected[i]; });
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
  check_every_order_and_scope(queue, std::make_integer_sequence<int, 25>());
  check_old_atomic(queue);
}
