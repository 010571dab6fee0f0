// Kernels may use <cstring>, <cstdlib>, <cmath> and the header-only parts of
// the standard library.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -fno-builtin -D_GLIBCXX_ASSERTIONS -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "on_device.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <optional>
#include <string_view>
#include <variant>

int check_strings(int one) {
  char text[8];
  std::memset(text, 0, 7 + one);
  std::memcpy(text, "sickle", 5 + one);
  EXPECT(std::strlen(text) == 6);
  EXPECT(std::strcmp(text, "sickle") == 0 && std::strcmp(text, "sick") > 0);
  EXPECT(std::strncmp(text, "sick", 3 + one) == 0);
  EXPECT(std::memcmp(text, "s\xff", 1 + one) < 0);
  EXPECT(std::memchr(text, 'k', 5 + one) == text + 3);
  EXPECT(std::strchr(text, 'z') == nullptr && std::strchr(text, 0) == text + 6);
  std::memmove(text + one, text, 3 + one);

  const std::string_view view = text;
  EXPECT(view == "ssicke" && view.at(one) == 's');
  EXPECT(view.find("ck") == 3 && view.substr(2 * one, 2) < "id");
  return 0;
}

int check_containers(int one) {
  std::array<int, 5> numbers = {4, one, 5, 2, 3};
  EXPECT(numbers.at(one) == 1);
  EXPECT(*std::max_element(numbers.begin(), numbers.end()) == 5);
  std::partial_sort(numbers.begin(), numbers.end(), numbers.end());
  EXPECT(numbers == std::array{1, 2, 3, 4, 5});
  EXPECT(std::binary_search(numbers.begin(), numbers.end(), 4));
  std::rotate(numbers.begin(), numbers.begin() + one, numbers.end());
  std::fill_n(numbers.begin(), one, 10);
  EXPECT(std::accumulate(numbers.begin(), numbers.end(), 0) == 23);

  std::optional<int> maybe;
  std::variant<int, float> either = 2.5f;
  if (one == 1) {
    maybe = 7;
    either = 3;
  }
  EXPECT(maybe.value() == 7 && std::get<int>(either) == 3);
  EXPECT(std::visit([](auto x) { return x / 2 == 1; }, either));
  EXPECT(std::bitset<8>(6).set(one - 1).count() == 3);
  return 0;
}

int check_integers(int one) {
  EXPECT(std::abs(-one) == 1 && std::labs(-one) == 1 && std::llabs(-one) == 1);
  EXPECT(std::div(-7 * one, 2).quot == -3 && std::div(-7 * one, 2).rem == -1);
  EXPECT(std::ldiv(7, 2L * one).rem == 1 && std::lldiv(7, 2LL * one).quot == 3);
  EXPECT(std::gcd(12 * one, 18) == 6);
  return 0;
}

/// The functions that SYCL has no counterpart of.
template <class T>
int check_maths(int one) {
  const T x = T(2.5f) * one;
  EXPECT(std::lround(x) == 3 && std::llround(-x) == -3);
  EXPECT(std::lrint(x) == 2 && std::llrint(-x) == -2 && std::nearbyint(x) == 2);
  EXPECT(std::scalbn(x, one) == 5 && std::scalbln(x, -2L * one) == T(0.625f));
  EXPECT(std::fpclassify(x) == FP_NORMAL && std::fpclassify(0 * x) == FP_ZERO);
  EXPECT(std::abs(std::hypot(x, 2 * x, -2 * x) - 3 * x) < T(1e-5f));
  const char code[] = {char('0' + one), 0};
  if constexpr (std::is_same_v<T, float>) {
    EXPECT(std::isnan(std::nanf(code)) && ::fmaxf(x, 3) == 3);
  } else {
    EXPECT(std::isnan(std::nan(code)) && ::floor(x) == 2);
  }
  return 0;
}

int main() {
  sycl::queue queue;
  test::expect_everywhere<check_strings>(queue);
  test::expect_everywhere<check_containers>(queue);
  test::expect_everywhere<check_integers>(queue);
  test::expect_everywhere<check_maths<float>>(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double"))
    test::expect_everywhere<check_maths<double>>(queue);
}
