// Integers of any width, and the built-ins on them, give the host's results.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build-spirv-at-every-level}
// RUN: %if opencl %{ %{run} %t.O0 && %{run} %t.O1 && %{run} %t.O3 %}

#include "against_host.hpp"

using namespace test;

namespace {

template <int Bits>
struct of_width {
  using U = unsigned _BitInt(Bits);
  using S = _BitInt(Bits);

  static U make(word high, word low) {
    return U(static_cast<unsigned __int128>(high) << 64 | low);
  }

  static word fold(U value) {
    const unsigned __int128 all = value;
    return digest(all >> 64, all);
  }

  template <class... T>
  static word fold(T... values) {
    return digest(fold(U(values))...);
  }

  static word arithmetic(word x, word y) {
    const U a = make(y, x), b = make(x % 3 ? x : 0, y);
    const S c = a, d = b;
    const unsigned by = y % Bits;
    const bool divides = b != 0 && d != -1;
    return fold(a + b, a - b, a * b, a & ~b, a << by, a >> by, c >> by, a < b,
                c <= d, a == b, S(std::int8_t(x)), divides ? a / b : a,
                divides ? c % d : c);
  }

  static word builtins(word x, word y) {
    const U a = make(y, x), b = make(x % 3 ? x : 0, y);
    const S c = a, d = b;
    U u;
    S s;
    return digest(
        __builtin_add_overflow(c, d, &s), __builtin_sub_overflow(c, d, &s),
        __builtin_mul_overflow(c, d, &s), __builtin_add_overflow(a, b, &u),
        __builtin_mul_overflow(a, b, &u), __builtin_popcountg(a),
        __builtin_clzg(b, Bits), __builtin_ctzg(a, Bits),
        fold(s, u, __builtin_elementwise_bitreverse(a),
             __builtin_elementwise_add_sat(c, d),
             __builtin_elementwise_sub_sat(a, b),
             __builtin_elementwise_min(c, d), __builtin_elementwise_abs(c | 1),
             __builtin_elementwise_fshl(a, b, U(y))));
  }

  word operator()(word x, word y) const {
    return digest(arithmetic(x, y), builtins(x, y));
  }
};

struct [[gnu::packed]] fields {
  int low : 3;
  unsigned middle : 21;
  char neighbour;
  __int128 wide : 70;
};

constexpr __int128 powers[] = {-1, __int128(3) << 70, -(__int128(5) << 100)};

int classify(__int128 value) {
  switch (value) {
  case 1:
    return 10;
  case -1:
    return 20;
  case __int128(1) << 64 | 1:
    return 30;
  default:
    return 40;
  }
}

} // namespace

int main() {
  sycl::queue queue;
  check_against_host(queue, of_width<5>());
  check_against_host(queue, of_width<24>());
  check_against_host(queue, of_width<100>());
  check_against_host(queue, of_width<128>());

  check_against_host(queue, [](word x, word y) {
    const unsigned _BitInt(1) a = x, b = y;
    std::int64_t product;
    return digest(a * b, a - b, a < b,
                  __builtin_mul_overflow(x, std::int64_t(y), &product),
                  __builtin_bswap64(x), __builtin_rotateleft32(x, y),
                  __builtin_bitreverse16(y));
  });

  check_against_host(queue, [](word x, word y) {
    fields table[3] = {{1, 2, 3, 4}, {-1, 5, 6, -7}, {}};
    table[x % 3].middle = y;
    table[y % 3].wide -= powers[x % 3] / 128 + y;
    const fields &read = table[(x + y) % 3];
    return digest(read.low, read.middle, read.neighbour, read.wide >> 8,
                  classify(__int128(x) << 64 | y));
  });

  if (!can_test(queue, sycl::aspect::fp64, "conversions of __int128"))
    return 0;
  check_against_host(queue, [](word x, word y) {
    const __int128 value = __int128(x) << 64 | y;
    const float magnitude = static_cast<unsigned __int128>(value) >> 1;
    const __int128 whole = float(std::int64_t(x)) * float(y) / 7;
    return digest(bit_cast<std::uint32_t>(float(value)),
                  bit_cast<word>(double(value)),
                  bit_cast<std::uint32_t>(magnitude), whole >> 64, whole,
                  __int128(double(value) / 4) >> 40);
  });
}
