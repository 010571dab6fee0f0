// Vectors of any length and element type give the host's results.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build-spirv-at-every-level}
// RUN: %if opencl %{ %{run} %t.O0 && %{run} %t.O1 && %{run} %t.O3 %}

#include "against_host.hpp"

using namespace test;

namespace {

template <class T, int Length>
using vector = T __attribute__((ext_vector_type(Length)));

template <class T, int Length>
struct of_length {
  word operator()(word x, word y) const {
    vector<T, Length> a, b, kept[2] = {};
    for (int i = 0; i < Length; ++i) {
      a[i] = T(x >> i & 63);
      b[i] = T(y >> i & 31);
    }
    for (word i = 0; i < y % 4; ++i)
      kept[(x + i) % 2] += a < b ? a * 2 : __builtin_elementwise_max(a, b);
    const vector<T, Length> &result = kept[x % 2];
    const auto whole = __builtin_convertvector(result, vector<int, Length>);
    return digest(result[y % Length], __builtin_reduce_add(whole),
                  __builtin_reduce_max(result), __builtin_reduce_xor(a < b));
  }
};

struct tagged {
  char tag;
  vector<short, 6> lanes;
  const char *name;
};

constexpr vector<bool, 5> masks[] = {{true, false, true, true, false},
                                     {false, true, false, false, true}};

constexpr tagged table[] = {{1, {2, 3, 4, 5, 6, 7}, "ab"},
                            {8, {9, 10, 11, 12, 13, 14}, "cd"}};

} // namespace

int main() {
  sycl::queue queue;
  check_against_host(queue, of_length<int, 1>());
  check_against_host(queue, of_length<float, 3>());
  check_against_host(queue, of_length<long long, 6>());
  check_against_host(queue, of_length<unsigned char, 32>());

  check_against_host(queue, [](word x, word y) {
    const auto a = bit_cast<vector<short, 4>>(x);
    const auto b = bit_cast<vector<short, 4>>(y);
    const auto less = __builtin_convertvector(a < b, vector<bool, 4>);
    const auto bits = bit_cast<vector<bool, 32>>(std::uint32_t(x));
    return digest(bit_cast<std::uint8_t>(less) & 15, __builtin_reduce_or(less),
                  bits[y % 32], masks[x % 2][y % 5],
                  bit_cast<std::uint32_t>(~bits));
  });

  check_against_host(queue, [](word x, word y) {
    using bytes = unsigned char __attribute__((vector_size(16)));
    const volatile vector<word, 2> pair = {x, y};
    const auto all = bytes(pair);
    const auto wide = bit_cast<unsigned __int128>(all + all[y % 16]);
    const tagged &entry = table[x % 2];
    return digest(wide >> 40,
                  bit_cast<word>(__builtin_shufflevector(all, all, 15, 0, 9, 3,
                                                         3, 20, 7, 1)),
                  entry.tag, entry.lanes[y % 6], entry.name[y % 2]);
  });
}
