// Barriers work in conditionals, loops and callees, and each work-item's
// private state survives them.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "device_array.hpp"

constexpr std::size_t group_count = 6;

/// Runs kernel(item, local) with one int of local memory for each work-item,
/// and compares what it returns with expected(group, local id).
template <class Kernel, class Reference>
void check_groups(sycl::queue &queue, int size, Kernel kernel,
                  Reference expected) {
  test::device_array<int> results(queue, group_count * size);
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<int> local(size, cgh);
    cgh.parallel_for(
        sycl::nd_range<1>(group_count * size, size),
        [=, out = results.data()](sycl::nd_item<1> item) {
          out[item.get_global_id()] = kernel(
              item, local.get_multi_ptr<sycl::access::decorated::no>().get());
        });
  });
  results.check([&](int i) { return expected(i / size, i % size); });
}

/// The value that the next work-item of the group passes.
[[gnu::noinline]] int take_from_next(sycl::nd_item<1> item, int *local,
                                     int value) {
  const std::size_t self = item.get_local_id(0);
  local[self] = value;
  item.barrier();
  const int taken = local[(self + 1) % item.get_local_range(0)];
  item.barrier();
  return taken;
}

void check_conditionals(sycl::queue &queue, int size) {
  check_groups(
      queue, size,
      [](sycl::nd_item<1> item, int *local) {
        const int self = item.get_local_id(0);
        if (item.get_group(0) % 3 == 0)
          return take_from_next(item, local, self);
        if (item.get_group(0) % 3 == 1)
          return -take_from_next(item, local, 2 * self);
        return self;
      },
      [=](int group, int self) {
        const int next = (self + 1) % size;
        return group % 3 == 0 ? next : group % 3 == 1 ? -2 * next : self;
      });
}

void check_nested_loops(sycl::queue &queue, int size) {
  check_groups(
      queue, size,
      [](sycl::nd_item<1> item, int *local) {
        int value = item.get_local_id(0);
        for (std::size_t outer = 0; outer < item.get_group(0); ++outer)
          for (std::size_t inner = 0; inner <= outer; ++inner)
            value = take_from_next(item, local, value);
        return value;
      },
      [=](int group, int self) {
        return (self + group * (group + 1) / 2) % size;
      });
}

void check_private_state(sycl::queue &queue, int size) {
  check_groups(
      queue, size,
      [](sycl::nd_item<1> item, int *local) {
        const int self = item.get_local_id(0);
        int history[7];
        for (int i = 0; i < 7; ++i)
          history[i] = self * i;
        int *chosen = &history[self % 7];
        const int next = take_from_next(item, local, self);
        *chosen += 1000;
        item.barrier();
        return history[self % 7] + history[next % 7];
      },
      [=](int, int self) {
        const int own = self % 7, other = (self + 1) % size % 7;
        return self * (own + other) + (own == other ? 2000 : 1000);
      });
}

void check_tree_sum_and_early_return(sycl::queue &queue, int size) {
  check_groups(
      queue, size,
      [](sycl::nd_item<1> item, int *local) {
        const std::size_t self = item.get_local_id(0),
                          count = item.get_local_range(0);
        local[self] = self + item.get_group(0);
        for (std::size_t stride = 1; stride < count; stride *= 2) {
          item.barrier();
          if (self % (2 * stride) == 0 && self + stride < count)
            local[self] += local[self + stride];
        }
        if (self != 0)
          return -1;
        return local[0];
      },
      [=](int group, int self) {
        return self != 0 ? -1 : size * (size - 1) / 2 + size * group;
      });
}

void check_global_memory(sycl::queue &queue, int size) {
  test::device_array<int> mailboxes(queue, group_count * size);
  check_groups(
      queue, size,
      [boxes = mailboxes.data()](sycl::nd_item<1> item, int *) {
        const std::size_t count = item.get_local_range(0),
                          self = item.get_local_id(0);
        int *own = boxes + item.get_group(0) * count;
        own[self] = self;
        sycl::group_barrier(item.get_group(), sycl::memory_scope::device);
        return own[count - 1 - self];
      },
      [=](int, int self) { return size - 1 - self; });
}

int main() {
  sycl::queue queue;
  for (const int size : {1, 5, 64, 101, 256}) {
    check_conditionals(queue, size);
    check_nested_loops(queue, size);
    check_private_state(queue, size);
    check_tree_sum_and_early_return(queue, size);
    check_global_memory(queue, size);
  }
}
