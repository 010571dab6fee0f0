// What a vendor's driver is known to get wrong is kept from it.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "against_host.hpp"

#include <cstring>

using namespace test;

namespace {

/// A part of a private array keeps the zeros that it was given.
template <class T>
void check_partial_fills(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    T initialised[64] = {};
    for (word i = 0; i != 16; ++i)
      initialised[i] = T((y + i) % 99);
    return digest(initialised[(x + y) % 64]);
  });
  check_against_host(queue, [](word, word y) {
    T stored[8];
    stored[0] = stored[1] = stored[2] = stored[3] = T(y % 99);
    stored[4] = stored[5] = stored[6] = stored[7] = 0;
    return digest(stored[y % 8]);
  });
  check_against_host(queue, [](word, word y) {
    T filled[16];
    filled[0] = filled[1] = filled[2] = filled[3] = T(y % 99);
    std::memset(filled + 4, 0, (y % 12) * sizeof(T));
    return digest(filled[(y % 12) + 3]);
  });
}

void check_other_fills(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    const word *const pointers[8] = {&x, &y, &x, &y};
    return digest(pointers[y % 8] == nullptr);
  });
  check_against_host(queue, [](word x, word y) {
    unsigned words[8] = {1, 2, 3, unsigned(x), 5, 6, 7, 8};
    std::memset(words + 4, int(x % 3), 4 * sizeof(unsigned));
    return digest(words[y % 8]);
  });
  // These two need no hiding: one fill stays whole, and one array is unrolled.
  check_against_host(queue, [](word x, word y) {
    std::uint8_t counts[64] = {};
    ++counts[y % 64];
    return digest(counts[(x + y) % 64]);
  });
  check_against_host(queue, [](word x, word y) {
    word diagonal[6][6] = {};
    for (word i = 0; i != 6; ++i)
      diagonal[i][i] = y + i;
    for (const auto &row : diagonal)
      for (const word each : row)
        x = digest(x, each);
    return x;
  });
}

} // namespace

int main() {
  sycl::queue queue;
  check_partial_fills<word>(queue);
  check_partial_fills<float>(queue);
  check_partial_fills<std::uint8_t>(queue);
  check_other_fills(queue);
}
