// The geometric functions. A scalar counts as a vector of one element.

#ifndef SYCL_BUILTINS_GEOMETRIC_HPP
#define SYCL_BUILTINS_GEOMETRIC_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/detail/builtin_types.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

namespace sycl {
namespace detail::geometry {

using builtin::element_t;

template <class T>
using real_t = builtin::widened_t<element_t<T>>;

template <class T, class Lanes = std::make_index_sequence<builtin::lanes<T>>>
struct point;

/// The elements of a T, in the precision that they are computed in.
template <class T, std::size_t... Lanes>
struct point<T, std::index_sequence<Lanes...>> {
  using real = real_t<T>;

  template <class Arg>
  static point of(const Arg &arg) noexcept {
    return {{real(builtin::lane<T>(arg, Lanes))...}};
  }

  T rounded() const noexcept {
    return builtin::generate<T>(
        [&](std::size_t i) { return element_t<T>(at[i]); });
  }

  point minus(point other) const noexcept {
    return {{(at[Lanes] - other.at[Lanes])...}};
  }
  point times(real factor) const noexcept {
    return {{(at[Lanes] * factor)...}};
  }
  point over(real divisor) const noexcept {
    return {{(at[Lanes] / divisor)...}};
  }
  real dot(point other) const noexcept {
    return (... + (at[Lanes] * other.at[Lanes]));
  }
  real square() const noexcept { return dot(*this); }

  /// The power of two that keeps the sum of squares from overflowing or losing
  /// digits. It is 1 for all but extreme lengths.
  real safe_scale() const noexcept {
    using limits = std::numeric_limits<real>;
    constexpr bool is_float = sizeof(real) == 4;
    constexpr real up = static_cast<real>(is_float ? 0x1p100 : 0x1p600);
    constexpr real down = static_cast<real>(is_float ? 0x1p-66 : 0x1p-514);
    constexpr real least = (limits::min)() / limits::epsilon();
    return square()<least ? up : square()>(limits::max)() ? down : 1;
  }

  real length() const noexcept {
    const real scale = safe_scale();
    if (scale == 1)
      return sycl::sqrt(square());
    return sycl::sqrt(times(scale).square()) / scale;
  }

  /// Leaves zero as it is. Infinite elements alone give the direction, if there
  /// are any.
  point normalized() const noexcept {
    point p = *this;
    if (const real scale = safe_scale(); scale != 1) {
      p = times(scale);
      if (p.square() == 0)
        return p;
      if (__builtin_isinf(p.square()))
        p = {{sycl::copysign(real(__builtin_isinf(at[Lanes]) != 0),
                             at[Lanes])...}};
    }
    return p.over(sycl::sqrt(p.square()));
  }

  real at[sizeof...(Lanes)];
};

template <class T, class P>
element_t<T> length(const P &p) noexcept {
  return element_t<T>(point<T>::of(p).length());
}

template <class T, class P, class Q>
element_t<T> distance(const P &p, const Q &q) noexcept {
  return element_t<T>(point<T>::of(p).minus(point<T>::of(q)).length());
}

template <class T, class P, class Q>
element_t<T> dot(const P &p, const Q &q) noexcept {
  return element_t<T>(point<T>::of(p).dot(point<T>::of(q)));
}

template <class T, class P>
T normalize(const P &p) noexcept {
  return point<T>::of(p).normalized().rounded();
}

template <class T, class P, class Q>
T cross(const P &p, const Q &q) noexcept {
  constexpr std::size_t size = builtin::lanes<T>;
  static_assert(size == 3 || size == 4, "cross takes 3 or 4 elements");
  const point<T> a = point<T>::of(p), b = point<T>::of(q);
  const point<T> product = {{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                             a.at[2] * b.at[0] - a.at[0] * b.at[2],
                             a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
  return product.rounded();
}

template <class T, class P>
element_t<T> fast_length(const P &p) noexcept {
  return element_t<T>(sycl::sqrt(point<T>::of(p).square()));
}

template <class T, class P, class Q>
element_t<T> fast_distance(const P &p, const Q &q) noexcept {
  return element_t<T>(
      sycl::sqrt(point<T>::of(p).minus(point<T>::of(q)).square()));
}

template <class T, class P>
T fast_normalize(const P &p) noexcept {
  const point<T> a = point<T>::of(p);
  const real_t<T> square = a.square();
  return a.times(square == 0 ? 1 : sycl::rsqrt(square)).rounded();
}

} // namespace detail::geometry

#define SCYTHE_GEOMETRIC(name, arity)                                          \
  template <class... Args, class T = detail::builtin::common_t<                \
                               detail::builtin::reals, arity, Args...>>        \
  auto name(Args... args) noexcept {                                           \
    return detail::geometry::name<T>(args...);                                 \
  }
SCYTHE_GEOMETRIC(cross, 2)
SCYTHE_GEOMETRIC(dot, 2)
SCYTHE_GEOMETRIC(distance, 2)
SCYTHE_GEOMETRIC(length, 1)
SCYTHE_GEOMETRIC(normalize, 1)
SCYTHE_GEOMETRIC(fast_distance, 2)
SCYTHE_GEOMETRIC(fast_length, 1)
SCYTHE_GEOMETRIC(fast_normalize, 1)
#undef SCYTHE_GEOMETRIC

} // namespace sycl

#endif
