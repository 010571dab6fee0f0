// No update is lost when work-items contend for an atomic_ref of any type, in
// global or in local memory.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>

using sycl::memory_order;
using sycl::memory_scope;
using sycl::access::address_space;

constexpr int group_size = 96, group_count = 40;

enum cell {
  sum,
  difference,
  low,
  high,
  swapped,
  swapped_out,
  doubled,
  ticket,
  ticket_sum,
  all_bits,
  any_bits,
  parity,
  cell_count
};

template <class T>
T value_of(int id) {
  return static_cast<T>(id * 29 % 97) - static_cast<T>(40);
}

template <class T>
T bit_of(int id) {
  return static_cast<T>(1ull << id * 5 % (8 * sizeof(T) - 3));
}

template <class T>
T initial(int index) {
  return index == all_bits ? static_cast<T>(-1) : T{0};
}

template <class Atomic, class T>
void contribute(T *cells, int id) {
  const T value = value_of<T>(id);
  Atomic(cells[sum]).fetch_add(value);
  Atomic{cells[difference]} -= value;
  Atomic(cells[low]).fetch_min(value);
  Atomic(cells[high]).fetch_max(value);
  Atomic{cells[swapped_out]} += Atomic(cells[swapped]).exchange(value);
  Atomic{cells[ticket_sum]} += Atomic(cells[ticket]).fetch_add(1);

  const Atomic target(cells[doubled]);
  T seen = target.load();
  while (!target.compare_exchange_weak(seen, seen + 2 * value))
    continue;

  if constexpr (std::is_integral_v<T>) {
    Atomic{cells[all_bits]} &= ~bit_of<T>(id);
    Atomic{cells[any_bits]} |= bit_of<T>(id);
    Atomic{cells[parity]} ^= bit_of<T>(id);
  }
}

/// Checks the cells that work-items [first, first + count) contributed to.
template <class T>
void check_cells(const T *cells, int first, int count) {
  T total = 0, least = 0, most = 0;
  unsigned long long any = 0, odd = 0;
  for (int id = first; id < first + count; ++id) {
    total += value_of<T>(id);
    least = std::min(least, value_of<T>(id));
    most = std::max(most, value_of<T>(id));
    any |= static_cast<unsigned long long>(bit_of<T>(id));
    odd ^= static_cast<unsigned long long>(bit_of<T>(id));
  }
  CHECK_EQ(cells[sum], total);
  CHECK_EQ(cells[difference], 0 - total);
  CHECK_EQ(cells[low], least);
  CHECK_EQ(cells[high], most);
  CHECK_EQ(cells[swapped] + cells[swapped_out], total);
  CHECK_EQ(cells[doubled], 2 * total);
  CHECK_EQ(cells[ticket], count);
  CHECK_EQ(cells[ticket_sum], count * (count - 1) / 2);
  if constexpr (std::is_integral_v<T>) {
    CHECK_EQ(cells[all_bits], ~any);
    CHECK_EQ(cells[any_bits], any);
    CHECK_EQ(cells[parity], odd);
  }
}

/// The first set of cells is shared by the launch, and each group has another.
template <class T>
void check_type(sycl::queue &queue) {
  std::vector<T> start((1 + group_count) * cell_count);
  start[all_bits] = initial<T>(all_bits);
  test::device_array<T> cells(queue, start);
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<T> local(cell_count, cgh);
    cgh.parallel_for(
        sycl::nd_range<1>(group_count * group_size, group_size),
        [=, global = cells.data()](sycl::nd_item<1> item) {
          const int id = item.get_global_id(0), self = item.get_local_id(0);
          if (self < cell_count)
            local[self] = initial<T>(self);
          item.barrier();
          contribute<
              sycl::atomic_ref<T, memory_order::relaxed, memory_scope::device,
                               address_space::global_space>>(global, id);
          contribute<sycl::atomic_ref<T, memory_order::relaxed,
                                      memory_scope::work_group,
                                      address_space::local_space>>(&local[0],
                                                                   id);
          item.barrier();
          if (self < cell_count)
            global[(1 + item.get_group(0)) * cell_count + self] = local[self];
        });
  });

  const std::vector<T> results = cells.to_host();
  check_cells(results.data(), 0, group_count * group_size);
  for (int group = 0; group < group_count; ++group)
    check_cells(&results[(1 + group) * cell_count], group * group_size,
                group_size);
}

void check_pointer(sycl::queue &queue) {
  constexpr std::size_t count = 1000;
  test::device_array<int> claimed(queue, 2 * count);
  test::device_array<int *> cursor(queue, 1, claimed.data());
  queue.parallel_for(count, [next = cursor.data()](sycl::id<1>) {
    *sycl::atomic_ref<int *, memory_order::relaxed, memory_scope::device>(*next)
         .fetch_add(2) += 1;
  });
  claimed.check([](std::size_t i) { return i % 2 == 0; });
  CHECK(cursor.to_host()[0] == claimed.data() + 2 * count);
}

int main() {
  sycl::queue queue;
  check_type<int>(queue);
  check_type<unsigned>(queue);
  check_type<float>(queue);
  if (test::can_test(queue, sycl::aspect::atomic64, "64-bit atomics")) {
    check_type<long>(queue);
    check_type<unsigned long>(queue);
    check_type<long long>(queue);
    check_type<unsigned long long>(queue);
    check_pointer(queue);
    if (test::can_test(queue, sycl::aspect::fp64, "double"))
      check_type<double>(queue);
  }
}
