// std::complex in a kernel agrees with std::complex<long double> on the host.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "on_device.hpp"

#include <array>
#include <complex>
#include <limits>

template <class T>
std::array<std::complex<T>, 22> evaluate(std::complex<T> z, std::complex<T> w) {
  return {z * w,          z / w,         std::abs(z),
          std::arg(z),    std::norm(z),  std::polar(std::abs(w), z.real()),
          std::exp(z),    std::log(z),   std::sqrt(z),
          std::pow(z, w), std::sin(z),   std::cos(z),
          std::tan(z),    std::sinh(z),  std::cosh(z),
          std::tanh(z),   std::asin(z),  std::acos(z),
          std::atan(z),   std::asinh(z), std::acosh(z),
          std::atanh(z)};
}

template <class T>
void check_accuracy(sycl::queue &queue) {
  using complex = std::complex<T>;
  using exact = std::complex<long double>;
  const T parts[] = {-7.5, -1.125, -0.75, -0.01, 0.003, 0.6, 0.97, 2, 11};
  std::vector<complex> points;
  for (T re : parts)
    for (T im : parts)
      points.emplace_back(re, im);

  const complex w(0.75, -0.5);
  const test::device_array<complex> inputs(queue, points);
  const test::device_array<std::array<complex, 22>> outputs(queue,
                                                            points.size());
  queue.parallel_for(points.size(),
                     [=, in = inputs.data(), out = outputs.data()](
                         std::size_t i) { out[i] = evaluate(in[i], w); });

  const auto results = outputs.to_host();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto expected = evaluate(exact(points[i]), exact(w));
    for (std::size_t k = 0; k < expected.size(); ++k) {
      const long double error =
          std::abs(exact(results[i][k]) - expected[k]) / std::abs(expected[k]);
      if (!(error <= 16 * std::numeric_limits<T>::epsilon()))
        test::fail(__FILE__, __LINE__,
                   "result " + std::to_string(k) + " of point " +
                       std::to_string(i) + " is inexact");
    }
  }
}

template <class T>
bool is_near(std::complex<T> actual, T re, T im) {
  const T tolerance = 8 * std::numeric_limits<T>::epsilon();
  return std::abs(actual.real() - re) <= tolerance * std::abs(re) &&
         std::abs(actual.imag() - im) <= tolerance * std::abs(im);
}

/// Overflow, branch cuts and infinities.
template <class T>
int check_edges(int one) {
  using complex = std::complex<T>;
  using limits = std::numeric_limits<T>;
  constexpr T pi = T(3.14159265358979323846), infinity = limits::infinity();
  const T zero = one - 1, huge = limits::max() * one;
  EXPECT(is_near<T>(complex(huge, huge) / complex(huge, -huge), 0, 1));
  EXPECT(is_near<T>(std::sqrt(complex(0, huge)), std::sqrt(huge / 2),
                    std::sqrt(huge / 2)));
  EXPECT(is_near<T>(std::tanh(complex(huge, one)), 1, 0));

  EXPECT(is_near<T>(std::sqrt(complex(-4, zero)), 0, 2));
  EXPECT(is_near<T>(std::sqrt(complex(-4, -zero)), 0, -2));
  EXPECT(is_near<T>(std::log(complex(-1, -zero)), 0, -pi));
  EXPECT(is_near<T>(std::acos(complex(2, zero)), 0, -std::acosh(T(2))));
  EXPECT(
      is_near<T>(std::atanh(complex(2, -zero)), std::log(T(3)) / 2, -pi / 2));

  EXPECT(std::isinf(std::abs(complex(infinity, infinity) * complex(zero, 1))));
  EXPECT(std::isinf(std::abs(complex(1, 1) / complex(zero, zero))));
  EXPECT(complex(one, 1) / complex(infinity, infinity) == complex(0));
  EXPECT(std::exp(complex(infinity, zero)) == complex(infinity));
  EXPECT(std::proj(complex(one, -infinity)) == complex(infinity));
  EXPECT(std::pow(complex(zero), complex(2)) == complex(0));
  return 0;
}

[[sycl::device_has()]] int check_float_edges(int one) {
  return check_edges<float>(one);
}

int main() {
  sycl::queue queue;
  check_accuracy<float>(queue);
  test::expect_on_device<check_float_edges>(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double")) {
    check_accuracy<double>(queue);
    test::expect_on_device<check_edges<double>>(queue);
  }
}
