// Structs, pointers, hints and C++'s own atomics work in a kernel.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build-spirv-at-every-level}
// RUN: %if opencl %{ %{run} %t.O0 && %{run} %t.O1 && %{run} %t.O3 %}

#include "against_host.hpp"

#include <array>
#include <atomic>

using namespace test;

namespace {

struct pair {
  int whole;
  float real;
};

struct packet {
  int size;
  short none[0];
  char first;
  char rest[0];
};

constexpr packet packets[] = {{1, {}, 2, {}}, {3, {}, 4, {}}};

[[gnu::noinline]] pair choose(bool first, const pair &a, const pair &b) {
  return first ? a : b;
}

void check_structs_and_pointers(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    const pair pairs[] = {{int(x), 1}, {int(y), 2}, {3, float(x % 9)}};
    pair best = pairs[y % 3];
    for (word i = 0; i < x % 4; ++i)
      best = choose(best.whole < pairs[i].whole, best, pairs[i]);
    packet copies[2] = {packets[x % 2], packets[y % 2]};
    copies[y % 2].size += x % 5;
    return digest(best.whole, best.real, copies[x % 2].size,
                  copies[x % 2].first, packets[y % 2].first);
  });

  // To LLVM, a pointer to a member function is a struct held as one value.
  check_against_host(queue, [](word x, word y) {
    using method = void (pair::*)();
    using words = std::array<word, 2>;
    const method a = bit_cast<method>(words{x, y});
    method chosen = bit_cast<method>(words{y, 1});
    for (word i = 0; i < y % 3; ++i)
      chosen = (x + i) % 3 ? chosen : a;
    return digest(bit_cast<words>(chosen)[0], bit_cast<words>(chosen)[1]);
  });

  // One pointer takes values of several pointee types and address spaces.
  check_against_host(queue, [](word x, word y) {
    word words[2] = {x, y};
    const float reals[2] = {float(x % 7), float(y % 7)};
    const void *at = nullptr;
    word sum = 0;
    for (word i = 0; i <= y % 5; ++i) {
      if (at)
        sum = digest(sum, *static_cast<const unsigned char *>(at));
      if ((x >> i) % 3 == 0)
        at = &(words[i % 2] += sum);
      else if ((x >> i) % 3 == 1)
        at = reinterpret_cast<const char *>(&reals[i % 2]) + 2;
      else
        at = y % 2 ? &packets[i % 2].first : nullptr;
    }
    return sum;
  });

  check_against_host(queue, [](word x, word y) {
    auto *bytes = static_cast<unsigned char *>(__builtin_alloca(32));
    const word count = x % 8;
    __builtin_assume(count < 8);
    __builtin_prefetch(bytes);
    __builtin_memset(bytes, 1, 32);
    __builtin_memset(bytes + 2, int(y), count);
    __builtin_memcpy(bytes + 16, &x, y % 8);
    __builtin_memmove(bytes + 1, bytes, count + 16);
    const auto *aligned = __builtin_align_down(bytes + y % 32, 4);
    if (__builtin_expect(x == y, 0))
      return word(*aligned);
    return digest(bytes[x % 32], bytes[count + 2], aligned[1]);
  });
}

struct counters {
  std::atomic<int> down;
  std::atomic<word> doubled;
  std::atomic<float> published;
  std::atomic<const int *> cursor;
  std::atomic<std::uint8_t> bytes[3];
  std::atomic<bool> claimed;
  std::atomic<std::uint16_t> exchanged;
  short least;
  int winners;
  unsigned flipped, wrapped;
  float sum;
};

void check_atomics(sycl::queue &queue) {
  constexpr int count = 1001;
  auto *c = sycl::malloc_device<counters>(1, queue);
  queue.single_task([=] { new (c) counters(); }).wait();
  queue.parallel_for(count, [=](std::size_t i) {
    std::atomic<int> own{int(i)};
    own += 2;
    c->down.fetch_sub(own.load() - int(i), std::memory_order_relaxed);
    for (word seen = c->doubled.load(std::memory_order_acquire);
         !c->doubled.compare_exchange_weak(seen, seen + 2 * i);)
      ;
    ++c->bytes[i % 2 * 2];
    for (std::uint16_t seen = c->exchanged;
         !c->exchanged.compare_exchange_strong(seen, seen + 3);)
      ;
    if (!c->claimed.exchange(true)) {
      __atomic_fetch_add(&c->winners, 1, __ATOMIC_ACQ_REL);
      c->published.store(c->published + 1.5f, std::memory_order_release);
      c->cursor = &c->winners;
    }
    std::atomic_thread_fence(std::memory_order_seq_cst);
    __atomic_fetch_min(&c->least, short(5 - i), __ATOMIC_RELAXED);
    __atomic_fetch_nand(&c->flipped, ~0U, __ATOMIC_RELAXED);
    __scoped_atomic_fetch_uinc(&c->wrapped, 9U, __ATOMIC_RELAXED,
                               __MEMORY_SCOPE_DEVICE);
    __atomic_fetch_add(&c->sum, 0.5f, __ATOMIC_RELAXED);
  });
  queue.wait();
  counters seen;
  queue.memcpy(&seen, c, sizeof seen).wait();
  CHECK_EQ(seen.down.load(), -2 * count);
  CHECK_EQ(seen.doubled.load(), count * (count - 1));
  CHECK(seen.bytes[0] == 501 % 256 && seen.bytes[1] == 0 &&
        seen.bytes[2] == 500 % 256);
  CHECK_EQ(seen.exchanged.load(), 3 * count);
  CHECK(seen.winners == 1 && seen.published == 1.5f &&
        seen.cursor == &c->winners);
  CHECK_EQ(seen.least, 6 - count);
  CHECK_EQ(seen.flipped, ~0U);
  CHECK_EQ(seen.wrapped, count % 10);
  CHECK_EQ(seen.sum, count * 0.5f);
  sycl::free(c, queue);
}

} // namespace

int main() {
  sycl::queue queue;
  check_structs_and_pointers(queue);
  check_atomics(queue);
}
