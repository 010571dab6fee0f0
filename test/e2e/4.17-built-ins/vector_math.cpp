// On the CPU, work-items share calls to vector maths functions. Those keep the
// specification's bounds, and give a work-item the same in any lane.
// REQUIRES: native_cpu, linux
// RUN: %{build} -o %t.out
// RUN: %if linux %{ llvm-nm %t.out | grep _ZGVeN8v_exp2 %}
// RUN: %{run} %t.out
// RUN: env SCYTHE_CPU_LEVEL=avx2 %{run} %t.out

#include "device_array.hpp"

#include <cmath>
#include <cstring>
#include <limits>

// The bound in ULP, and the interval. `top` is the greatest exponent.
#define FUNCTIONS(X)                                                           \
  X(exp, 3, -0.8 * top, 0.8 * top)                                             \
  X(exp2, 3, -1.1 * top, 1.1 * top)                                            \
  X(exp10, 3, -0.4 * top, 0.4 * top)                                           \
  X(expm1, 3, -2, 2)                                                           \
  X(log, 3, 0.5, 2)                                                            \
  X(log2, 3, 0.5, 2)                                                           \
  X(log10, 3, 0.5, 2)                                                          \
  X(log1p, 2, -1, 1)                                                           \
  X(rsqrt, 2, 0, 100)                                                          \
  X(sin, 4, -100, 100)                                                         \
  X(cos, 4, -100, 100)                                                         \
  X(tan, 5, -100, 100)                                                         \
  X(asin, 4, -1, 1)                                                            \
  X(acos, 4, -1, 1)                                                            \
  X(atan, 5, -10, 10)                                                          \
  X(sinh, 4, -10, 10)                                                          \
  X(cosh, 4, -10, 10)                                                          \
  X(tanh, 5, -10, 10)                                                          \
  X(asinh, 4, -10, 10)                                                         \
  X(acosh, 4, 1, 10)                                                           \
  X(atanh, 5, -1, 1)                                                           \
  X(erf, 16, -4, 4)                                                            \
  X(erfc, 16, -4, 8)

long double exact_exp10(long double x) { return std::pow(10.0L, x); }
long double exact_rsqrt(long double x) { return 1 / std::sqrt(x); }

enum function : unsigned char {
#define NAME(name, ...) is_##name,
  FUNCTIONS(NAME)
};

template <class T>
void evaluate(sycl::queue &queue, function which, T *values, std::size_t n) {
  queue.parallel_for(n, [=](std::size_t i) {
    switch (which) {
#define CALL(name, ...)                                                        \
  case is_##name:                                                              \
    values[i] = sycl::name(values[i]);                                         \
    break;
      FUNCTIONS(CALL)
    }
  });
}

template <class T>
long double ulp_error(T actual, long double exact) {
  using limits = std::numeric_limits<T>;
  if (std::isnan(exact))
    return std::isnan(actual) ? 0 : INFINITY;
  if (exact == 0 || std::isinf(static_cast<T>(exact)))
    return actual == static_cast<T>(exact) &&
                   std::signbit(actual) == std::signbit(exact)
               ? 0
               : INFINITY;
  const int exponent = std::max(std::ilogb(exact), limits::min_exponent - 1);
  return std::ldexp(std::fabs(actual - exact), limits::digits - 1 - exponent);
}

template <class T>
void check(sycl::queue &queue, function which, double bound, double low,
           double high, long double (*reference)(long double)) {
  using limits = std::numeric_limits<T>;
  const T most = (limits::max)(), last_finite = std::log(most);
  std::vector<T> xs = {0,
                       -0.0,
                       1,
                       -1,
                       NAN,
                       INFINITY,
                       -INFINITY,
                       limits::denorm_min(),
                       (limits::min)(),
                       last_finite,
                       std::nextafter(last_finite, most)};
  if (which < is_sin)
    xs.insert(xs.end(), {most, -most});
  for (int i = 0; i < 20'000; ++i)
    xs.push_back(low + (high - low) * std::fmod(i * std::sqrt(2.0), 1));

  test::device_array<T> whole(queue, xs), shifted(queue, xs);
  evaluate(queue, which, whole.data(), xs.size());
  evaluate(queue, which, shifted.data(), 5);
  evaluate(queue, which, shifted.data() + 5, xs.size() - 5);
  const std::vector<T> results = whole.to_host();
  CHECK(std::memcmp(results.data(), shifted.to_host().data(),
                    xs.size() * sizeof(T)) == 0);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const long double error = ulp_error(results[i], reference(xs[i]));
    if (!(error <= bound))
      std::printf("function %d of %.17g is off by %Lg ULP\n", which,
                  static_cast<double>(xs[i]), error);
    CHECK(error <= bound);
  }
}

template <class T>
void check_all(sycl::queue &queue) {
  using namespace std;
  constexpr double top = numeric_limits<T>::max_exponent;
  [[maybe_unused]] const auto exp10 = exact_exp10, rsqrt = exact_rsqrt;
#define CHECK_ONE(name, ...) check<T>(queue, is_##name, __VA_ARGS__, name);
  FUNCTIONS(CHECK_ONE)
}

int main() {
  sycl::queue queue;
  check_all<float>(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double"))
    check_all<double>(queue);
}
