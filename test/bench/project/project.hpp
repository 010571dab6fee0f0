// The header that every file of a generated project includes first.

#ifndef BENCH_PROJECT_PROJECT_HPP
#define BENCH_PROJECT_PROJECT_HPP

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <vector>

#include <sycl/sycl.hpp>

namespace project {

// A formula is a type made of these. Each takes numbers from 0 to about 1 to
// such numbers, so that any composition is well conditioned.

template <int Thousandths>
struct blend {
  template <class T>
  T operator()(T x) const {
    constexpr T weight = T(Thousandths) / 1000;
    return weight * x + (1 - weight) / 2;
  }
};

template <int Degree>
struct polynomial {
  template <class T>
  T operator()(T x) const {
    if constexpr (Degree == 0)
      return T(0.5);
    else
      return (1 + x * polynomial<Degree - 1>{}(x)) / 2;
  }
};

struct ratio {
  template <class T>
  T operator()(T x) const {
    return x / (1 + x);
  }
};

struct limit {
  template <class T>
  T operator()(T x) const {
    return sycl::fmin(sycl::fmax(x, T(0.25)), T(0.75));
  }
};

struct root {
  template <class T>
  T operator()(T x) const {
    return sycl::sqrt(x);
  }
};

struct decay {
  template <class T>
  T operator()(T x) const {
    return sycl::exp(-x);
  }
};

struct wave {
  template <class T>
  T operator()(T x) const {
    return sycl::sin(x);
  }
};

template <class First, class... Rest>
struct chain {
  template <class T>
  T operator()(T x) const {
    if constexpr (sizeof...(Rest) == 0)
      return First{}(x);
    else
      return chain<Rest...>{}(First{}(x));
  }
};

template <class Left, class Right>
struct mean {
  template <class T>
  T operator()(T x) const {
    return (Left{}(x) + Right{}(x)) / 2;
  }
};

constexpr std::size_t side = 32;
constexpr std::size_t count = side * side;
constexpr std::size_t group_size = 64;

template <class T>
T input(std::size_t i) {
  return T(i * 37 % 101) / 101;
}

template <class T>
std::vector<T> inputs() {
  std::vector<T> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = input<T>(i);
  return values;
}

template <class T>
class shared_array {
public:
  shared_array(sycl::queue &queue, const std::vector<T> &values)
      : queue(queue), first(sycl::malloc_shared<T>(values.size(), queue)) {
    std::copy(values.begin(), values.end(), first);
  }
  shared_array(const shared_array &) = delete;
  shared_array &operator=(const shared_array &) = delete;
  ~shared_array() { sycl::free(first, queue); }

  T *data() const { return first; }

private:
  sycl::queue &queue;
  T *first;
};

template <class T, class Expected>
bool matches(const T *values, std::size_t size, Expected expected) {
  for (std::size_t i = 0; i < size; ++i)
    if (!(std::abs(values[i] - expected(i)) <= 1e-3 * (1 + expected(i))))
      return false;
  return true;
}

template <class T, class Formula>
T sum_of(std::size_t first, std::size_t size) {
  T sum = 0;
  for (std::size_t i = first; i < first + size; ++i)
    sum += Formula{}(input<T>(i));
  return sum;
}

} // namespace project

#endif
