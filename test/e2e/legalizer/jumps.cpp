// Jumps that no structured code has.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build-spirv-at-every-level}
// RUN: %{build} -O0 -o %t.O0
// RUN: %{run} %t.O0

#include "against_host.hpp"

using namespace test;

namespace {

/// Threaded code: each operation jumps to the next through a table.
word interpret(word program, word value) {
  static void *const operations[] = {&&stop, &&add, &&scale, &&add};
  goto *operations[program % 4];
add:
  value += 7;
  goto *operations[(program /= 4) % 4];
scale:
  value *= 33;
  goto *operations[(program /= 4) % 4];
stop:
  return value;
}

word choose_label(word x, word y) {
  void *const next = x < y ? &&less : &&other;
  goto *next;
less:
  return y - x;
other:
  return x ^ y;
}

word jump_by_offset(word x, word y) {
  static const int offsets[] = {
      0, int(static_cast<char *>(&&second) - static_cast<char *>(&&first))};
  goto *(static_cast<char *>(&&first) + offsets[x % 2]);
first:
  return y + 1;
second:
  return y * 3;
}

/// Duff's device: a switch into the middle of a loop.
word enter_by_switch(word x, word y) {
  word rounds = x % 5;
  switch (y % 3) {
  default:
    do {
      x += y;
      [[fallthrough]];
    case 1:
      x *= 33;
      [[fallthrough]];
    case 2:
      x ^= x >> 7;
    } while (rounds-- != 0);
  }
  return x;
}

/// Such a function must be inlined into its kernel.
void check_barrier_among_labels(sycl::queue &queue) {
  constexpr unsigned items = 32;
  const device_array<unsigned> results(queue, items);
  queue.parallel_for(sycl::nd_range<1>(items, items),
                     [out = results.data()](sycl::nd_item<1> item) {
                       void *const sides[] = {&&even, &&odd};
                       const unsigned id = item.get_local_id(0);
                       unsigned value = id;
                       goto *sides[id % 2];
                     odd:
                       value *= 3;
                     even:
                       out[id] = value;
                       sycl::group_barrier(item.get_group());
                       value = out[id ^ 1];
                       sycl::group_barrier(item.get_group());
                       out[id] = value;
                     });
  results.check([](unsigned id) { return (id ^ 1) * (id % 2 ? 1 : 3); });
}

} // namespace

int main() {
  sycl::queue queue;
  check_against_host(queue, [](word x, word y) { return interpret(x, y); });
  check_against_host(queue, [](word x, word y) { return choose_label(x, y); });
  check_against_host(queue,
                     [](word x, word y) { return jump_by_offset(x, y); });
  check_against_host(queue,
                     [](word x, word y) { return enter_by_switch(x, y); });
  check_barrier_among_labels(queue);
}
