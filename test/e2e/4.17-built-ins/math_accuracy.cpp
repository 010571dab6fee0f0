// The maths functions keep within the specification's bounds, in ULP, of a long
// double reference, and have its special values. So do those of <cmath> when a
// kernel calls them.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <cmath>
#include <limits>

// Each entry: the kernel's expression, the reference, the bound, and the
// interval that x and y are drawn from.
#define UNARY(X, name, ulp, low, high)                                         \
  X(sycl::name(x), std::name(x), ulp, low, high)
#define BINARY(X, name, ulp, low, high)                                        \
  X(sycl::name(x, y), std::name(x, y), ulp, low, high)
#define FUNCTIONS(X)                                                           \
  UNARY(X, acos, 4, -1, 1)                                                     \
  UNARY(X, acosh, 4, 1, 100)                                                   \
  UNARY(X, asin, 4, -1, 1)                                                     \
  UNARY(X, asinh, 4, -100, 100)                                                \
  UNARY(X, atan, 5, -100, 100)                                                 \
  UNARY(X, atanh, 5, -1, 1)                                                    \
  UNARY(X, cbrt, 2, -1000, 1000)                                               \
  UNARY(X, ceil, 0, -100, 100)                                                 \
  X(sycl::cos(x), exact_sine(x, 1), 4, -1000, 1000)                            \
  UNARY(X, cosh, 4, -50, 50)                                                   \
  UNARY(X, erf, 16, -4, 4)                                                     \
  UNARY(X, erfc, 16, -4, 8)                                                    \
  UNARY(X, exp, 3, -80, 80)                                                    \
  UNARY(X, exp2, 3, -100, 100)                                                 \
  UNARY(X, expm1, 3, -2, 2)                                                    \
  UNARY(X, fabs, 0, -100, 100)                                                 \
  UNARY(X, floor, 0, -100, 100)                                                \
  X(sycl::ilogb(normal(x)), std::ilogb(normal(x)), 0, 0, 1000)                 \
  UNARY(X, lgamma, 16, 3, 100)                                                 \
  UNARY(X, log, 3, 0, 100)                                                     \
  UNARY(X, log2, 3, 0, 100)                                                    \
  UNARY(X, log10, 3, 0, 100)                                                   \
  UNARY(X, log1p, 2, -1, 1)                                                    \
  UNARY(X, logb, 0, 0, 1000)                                                   \
  UNARY(X, rint, 0, -100, 100)                                                 \
  UNARY(X, round, 0, -100, 100)                                                \
  X(sycl::sin(x), exact_sine(x, 0), 4, -1000, 1000)                            \
  UNARY(X, sinh, 4, -50, 50)                                                   \
  UNARY(X, sqrt, sizeof(T) == 8 ? 0.5 : 3, 0, 1000)                            \
  UNARY(X, tan, 5, -100, 100)                                                  \
  UNARY(X, tanh, 5, -10, 10)                                                   \
  UNARY(X, tgamma, 16, 0, 30)                                                  \
  UNARY(X, trunc, 0, -100, 100)                                                \
  BINARY(X, atan2, 6, -10, 10)                                                 \
  BINARY(X, copysign, 0, -10, 10)                                              \
  X(sycl::fdim(x, y), std::islessequal(x, y) ? 0 : x - y, 0.5, -10, 10)        \
  X(sycl::fmax(x, y) + 0, std::fmax(x, y) + 0, 0, -10, 10)                     \
  X(sycl::fmin(x, y) + 0, std::fmin(x, y) + 0, 0, -10, 10)                     \
  BINARY(X, fmod, 0, -100, 100)                                                \
  BINARY(X, hypot, 4, -100, 100)                                               \
  BINARY(X, pow, 16, 0, 20)                                                    \
  BINARY(X, remainder, 0, -100, 100)                                           \
  X(sycl::exp10(x), std::pow(10.0L, x), 3, -30, 30)                            \
  X(sycl::rsqrt(x), 1 / std::sqrt(x), 2, 0, 1000)                              \
  X(sycl::fma(x, y, x), std::fma(x, y, x), 0.5, -10, 10)                       \
  X(sycl::ldexp(x, whole(y)), std::ldexp(x, whole(y)), 0.5, -50, 50)           \
  X(sycl::pown(x, whole(y)), std::pow(x, whole(y)), 16, -9, 9)                 \
  X(sycl::powr(x, y), std::exp(y *std::log(x)), 16, 0, 20)                     \
  X(sycl::rootn(x * x * x, whole(y)),                                          \
    exact_root(T(T(x) * T(x) * T(x)), whole(y)), 16, -30, 30)                  \
  X(sycl::acospi(x), std::acos(x) / pi, 5, -1, 1)                              \
  X(sycl::asinpi(x), std::asin(x) / pi, 5, -1, 1)                              \
  X(sycl::atanpi(x), std::atan(x) / pi, 5, -100, 100)                          \
  X(sycl::atan2pi(x, y), std::atan2(x, y) / pi, 6, -10, 10)                    \
  X(sycl::sinpi(x), exact_sinpi(x), 4, -10, 10)                                \
  X(sycl::cospi(x), exact_cospi(x), 4, -10, 10)                                \
  X(sycl::tanpi(x), exact_sinpi(x) / exact_cospi(x), 6, -10, 10)               \
  X(sycl::length(sycl::vec{x, y, y}), std::sqrt(x *x + 2 * y * y), 4, -100,    \
    100)                                                                       \
  X(sycl::nextafter(x, y), next_after<T>(x, y), 0, -10, 10)                    \
  X(sycl::degrees(x), x * 180 / pi, 2, -10, 10)                                \
  X(sycl::radians(x), x / 180 * pi, 2, -720, 720)                              \
  X(std::sqrt(wide(x)), std::sqrt(x), 3, 0, 1000)                              \
  X(std::log(wide(x)), std::log(x), 3, 0, 100)                                 \
  X(std::pow(wide(x), wide(y)), std::pow(x, y), 16, 0, 20)                     \
  X(std::erf(wide(x)), std::erf(x), 16, -4, 4)                                 \
  X(std::lround(wide(normal(x))), std::lround(normal(x)), 0, -100, 100)        \
  X(c_library_sin(x), exact_sine(x, 0), 4, -100, 100)

/// How many at the end of that list are of <cmath>.
constexpr std::size_t cmath_functions = 6;

constexpr long double pi = 3.14159265358979323846264338327950288L;

/// For functions whose result is left open at the special values.
template <class T>
T normal(T x) {
  return x != 0 && x * 0 == 0 ? x : T(1);
}

template <class T>
int whole(T x) {
  return static_cast<int>(normal(x));
}

/// A half as a float, for <cmath>.
template <class T>
auto wide(T x) {
  return x * 1.0f;
}

float c_library_sin(float x) { return ::sinf(x); }
double c_library_sin(double x) { return ::sin(x); }

/// Of x plus \p quarters quarter turns. MinGW's sinl is inexact near its zeros.
long double exact_sine(long double x, int quarters) {
  if (!std::isfinite(x) || (x == 0 && quarters == 0))
    return x == 0 ? x : NAN;
  // Pi in two parts, of which the first has few enough digits to multiply.
  constexpr long double high = 0x1.921fb544p1L, low = 0x1.0b4611a626331p-33L;
  const long double turns = std::rint(x / high + quarters / 2.0L);
  const long double steps = turns - quarters / 2.0L;
  return std::sin(x - steps * high - steps * low) * (int(turns) % 2 ? -1 : 1);
}

long double exact_sinpi(long double x) {
  const long double turns = std::rint(x);
  if (x - turns == 0)
    return std::copysign(0.0L, x);
  return std::sin(pi * (x - turns)) * (std::fmod(turns, 2) == 0 ? 1 : -1);
}

long double exact_cospi(long double x) {
  return exact_sinpi(std::fabs(x) + 0.5L);
}

long double exact_root(long double x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return NAN;
  const long double root = std::pow(std::fabs(x), 1.0L / n);
  return n % 2 == 0 ? root : std::copysign(root, x);
}

/// The distance between neighbouring values of T just above `magnitude`.
template <class T>
long double spacing(long double magnitude) {
  using limits = std::numeric_limits<T>;
  const long double least = (limits::min)();
  return std::ldexp(1.0L, std::ilogb(std::fmax(magnitude, least)) + 1 -
                              limits::digits);
}

template <class T>
long double next_after(long double x, long double y) {
  if (!std::islessgreater(x, y))
    return std::isnan(x) ? x : y;
  if (std::isinf(x))
    return (std::numeric_limits<T>::max)() * std::copysign(1.0L, x);
  const long double beside = std::nextafter(x, y);
  return x + std::copysign(spacing<T>(std::fabs(beside)), y - x);
}

constexpr float specials[] = {0,  -0.0f, 0.5, -0.5,     1,        -1,
                              -2, 3,     NAN, INFINITY, -INFINITY};
constexpr std::size_t samples = 500;

struct function {
  const char *text;
  double bound, low, high;
  long double (*reference)(long double x, long double y);
};

template <class T>
long double ulp_error(T actual, long double exact) {
  const long double got = actual, rounded = static_cast<T>(exact);
  if (std::isnan(exact))
    return std::isnan(got) ? 0 : INFINITY;
  if (exact == 0 || std::isinf(rounded))
    return got == rounded && std::signbit(got) == std::signbit(exact)
               ? 0
               : INFINITY;
  return std::fabs(got - exact) / spacing<T>(std::fabs(exact));
}

/// Code that needs any other does not build, so no float takes a double.
template <class T>
constexpr sycl::aspect only_aspect =
    sizeof(T) == 8   ? sycl::aspect::fp64
    : sizeof(T) == 2 ? sycl::aspect::fp16
                     : sycl::aspect::usm_device_allocations;

template <class T>
[[sycl::device_has(only_aspect<T>)]] void evaluate(T *in_out, const T *in,
                                                   std::size_t i) {
#define EVALUATE(call, ...)                                                    \
  {                                                                            \
    [[maybe_unused]] const T x = in_out[i], y = in[i];                         \
    in_out[i] = call;                                                          \
    i += samples;                                                              \
  }
  FUNCTIONS(EVALUATE)
}

template <class T>
void check_accuracy(sycl::queue &queue) {
#define DESCRIBE(call, reference, ulp, low, high)                              \
  {#call, ulp, low, high,                                                      \
   [](long double x, [[maybe_unused]] long double y) -> long double {          \
     return reference;                                                         \
   }},
  const std::vector<function> functions = {FUNCTIONS(DESCRIBE)};

  // After each pair of special values, steps of irrational length spread the
  // samples over the open interval.
  std::vector<T> xs, ys;
  for (const function &f : functions) {
    for (float x : specials) {
      xs.insert(xs.end(), std::size(specials), x);
      ys.insert(ys.end(), std::begin(specials), std::end(specials));
    }
    for (std::size_t i = 1; xs.size() % samples != 0; ++i) {
      xs.push_back(f.low + (f.high - f.low) * std::fmod(i * std::sqrt(2.0), 1));
      ys.push_back(f.low + (f.high - f.low) * std::fmod(i * std::sqrt(3.0), 1));
    }
  }

  const auto check = [&](const char *place, const std::vector<T> &results) {
    std::size_t failures = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const function &f = functions[i / samples];
      const long double error =
          ulp_error(results[i], f.reference(xs[i], ys[i]));
      if (!(error <= f.bound) && ++failures <= 20)
        std::printf(
            "%s, %s with %zu-byte x = %.17g, y = %.17g is off by %Lg ULP\n",
            place, f.text, sizeof(T), double(xs[i]), double(ys[i]), error);
    }
    CHECK_EQ(failures, 0);
  };

  test::device_array<T> first(queue, xs), second(queue, ys);
  queue.parallel_for(samples, [in_out = first.data(), in = second.data()](
                                  std::size_t i) { evaluate(in_out, in, i); });
  std::vector<T> results = first.to_host();
  check("in a kernel", results);

  results = xs;
  for (std::size_t i = 0; i < samples; ++i)
    evaluate(results.data(), ys.data(), i);
  // On the host, <cmath> is not Scythe's.
  results.resize(results.size() - samples * cmath_functions);
  check("on the host", results);
}

int main() {
  sycl::queue queue;
  check_accuracy<float>(queue);
  if (test::can_test(queue, sycl::aspect::fp16, "half"))
    check_accuracy<sycl::half>(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double"))
    check_accuracy<double>(queue);
}
