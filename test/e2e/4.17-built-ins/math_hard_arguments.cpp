// Arguments at which a careless maths library goes wrong. The references are
// written out, since the host's library may be that one.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <cmath>
#include <limits>

template <class T, class Function>
static void check(sycl::queue &queue, Function function, T x, T exact, int ulp,
                  int line = __builtin_LINE()) {
  test::device_array<T> cell(queue, 1, x);
  queue.single_task([=, value = cell.data()] { *value = function(*value); });
  const T actual = cell.to_host()[0];
  const T step =
      std::nextafter(std::fabs(exact), std::numeric_limits<T>::infinity()) -
      std::fabs(exact);
  const bool is_close = std::fabs(actual - exact) <= ulp * step;
  if (!is_close)
    std::printf("line %d: %.17g, not %.17g\n", line, double{actual},
                double{exact});
  CHECK(is_close);
}

#define OF_X(expression) [](auto x) { return expression; }

static void check_float(sycl::queue &queue) {
  check(queue, OF_X(sycl::sin(x)), 1e30F, -0.791163439F, 4);
  check(queue, OF_X(sycl::cos(x)), 1e30F, -0.611604785F, 4);
  check(queue, OF_X(sycl::sin(x) * sycl::cos(x)), 1e30F, 0.483879345F, 16);
  check(queue, OF_X(sycl::acosh(x)), 0x1.000006p0F, 0.000845727908F, 4);
  check(queue, OF_X(sycl::erfc(x)), 7.96875F, 1.85590778e-29F, 16);
  check(queue, OF_X(sycl::exp10(x)), -30.5F, 3.16227766e-31F, 3);
}

static void check_double(sycl::queue &queue) {
  check(queue, OF_X(sycl::sin(x)), 1e22, -0.8522008497671888, 4);
  check(queue, OF_X(sycl::cos(x)), 1.5707963267948966, 6.123233995736766e-17,
        4);
  check(queue, OF_X(sycl::acosh(x)), 1.000000005, 9.99999996544598e-05, 4);
  check(queue, OF_X(sycl::exp10(x)), -245.25, 5.623413251903491e-246, 3);
  check(queue, OF_X(sycl::pow(x, x * 200)), 1.75, 1.156956526186019e+85, 16);
  check(queue, OF_X(sycl::round(x)), 0.49999999999999994, 0.0, 0);
  check(queue, OF_X(sycl::tgamma(x)), -738.25, 0.0, 16);
  check(queue, OF_X(sycl::fma(x, x, -1.0)), 0x1.00000004p0,
        1.8626451500983188e-09, 0);
}

int main() {
  sycl::queue queue;
  check_float(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double"))
    check_double(queue);
}
