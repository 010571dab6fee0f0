// The functions of C's <complex.h>, and the compiler's helpers for products and
// quotients. The inverse functions follow W. Kahan's "Branch Cuts for Complex
// Elementary Functions", so the sign of a zero picks the side of a cut.

#ifndef SYCL_DETAIL_LIBC_COMPLEX_HPP
#define SYCL_DETAIL_LIBC_COMPLEX_HPP

#include <sycl/detail/libc/symbol.hpp>

#include <cmath>
#include <limits>

namespace sycl::detail::libc {

template <class T>
struct complex {
  using limits = std::numeric_limits<T>;
  static constexpr T infinity = limits::infinity();
  static constexpr T huge = (limits::max)() / 4, tiny = (limits::min)();
  /// A power of two whose square makes any subnormal number normal.
  static constexpr T boost = 0x1p30f;
  static constexpr T ln2 = static_cast<T>(0.69314718055994530942);

  T re, im;

  auto to_c() const noexcept { return __builtin_complex(re, im); }
  complex swapped() const noexcept { return {im, re}; }
  complex scaled(T factor) const noexcept { return {re * factor, im * factor}; }
  T longer_side() const noexcept {
    return std::fmax(std::fabs(re), std::fabs(im));
  }
  bool is_infinite() const noexcept { return std::isinf(re) || std::isinf(im); }
  bool is_finite() const noexcept {
    return std::isfinite(re) && std::isfinite(im);
  }
  bool is_all_nan() const noexcept { return std::isnan(re) && std::isnan(im); }

  /// A finite number that points the same way.
  complex direction() const noexcept {
    if (is_infinite())
      return {std::copysign(T(std::isinf(re)), re),
              std::copysign(T(std::isinf(im)), im)};
    return {std::isnan(re) ? 0 : re, std::isnan(im) ? 0 : im};
  }

  /// x * y, but zero if either is, even when the other is not finite.
  static T product(T x, T y) noexcept {
    const T sign = std::copysign(T{1}, x) * std::copysign(T{1}, y);
    return x == 0 || y == 0 ? std::copysign(T{0}, sign) : x * y;
  }

  complex plain_times(complex w) const noexcept {
    return {re * w.re - im * w.im, re * w.im + im * w.re};
  }

  complex times(complex w) const noexcept {
    const complex result = plain_times(w);
    if (result.is_all_nan() && (is_infinite() || w.is_infinite()))
      return direction().plain_times(w.direction()).scaled(infinity);
    return result;
  }

  /// Smith's method, which squares nothing and so does not overflow.
  complex plain_over(complex w) const noexcept {
    const T scale = longer_side() > huge || w.longer_side() > huge ? 0.25f : 1;
    complex z = scaled(scale);
    w = w.scaled(scale);
    if (std::fabs(w.re) < std::fabs(w.im)) {
      z = {z.im, -z.re};
      w = {w.im, -w.re};
    }
    const T ratio = w.im / w.re, divisor = w.re + w.im * ratio;
    return {(z.re + z.im * ratio) / divisor, (z.im - z.re * ratio) / divisor};
  }

  complex over(complex w) const noexcept {
    const complex result = plain_over(w);
    if (!result.is_all_nan())
      return result;
    if (w.re == 0 && w.im == 0)
      return scaled(std::copysign(infinity, w.re));
    const complex way =
        direction().plain_times(complex{w.re, -w.im}.direction());
    if (is_infinite() && w.is_finite())
      return way.scaled(infinity);
    if (is_finite() && w.is_infinite())
      return {product(way.re, 0), product(way.im, 0)};
    return result;
  }

  T abs() const noexcept { return std::hypot(re, im); }
  T arg() const noexcept { return std::atan2(im, re); }

  complex proj() const noexcept {
    return is_infinite() ? complex{infinity, std::copysign(T{0}, im)} : *this;
  }

  complex exp() const noexcept {
    const T size = std::exp(re);
    return {product(size, std::cos(im)), product(size, std::sin(im))};
  }

  T log_of_abs() const noexcept {
    const T longer = longer_side();
    if (longer > huge)
      return std::log(scaled(0.5f).abs()) + ln2;
    if (longer < tiny)
      return std::log(scaled(boost * boost).abs()) - 60 * ln2;
    // Near the unit circle, the rounding of abs() would be all that is left.
    const T size = abs();
    if (!(size > 0.75f && size < 1.5f))
      return std::log(size);
    const T shorter = std::fmin(std::fabs(re), std::fabs(im));
    return std::log1p((longer - 1) * (longer + 1) + shorter * shorter) / 2;
  }

  complex log() const noexcept { return {log_of_abs(), arg()}; }
  complex pow(complex w) const noexcept { return w.times(log()).exp(); }

  complex sqrt() const noexcept {
    if (std::isinf(im))
      return {infinity, im};
    if (re == 0 && im == 0)
      return {0, im};
    const T longer = longer_side();
    const T scale = longer > huge ? 0.5f : longer < tiny ? boost : 1;
    const complex z = scaled(scale * scale);
    const T major = std::sqrt((std::fabs(z.re) + z.abs()) / 2) / scale;
    const T minor = std::fabs(im) / (2 * major);
    return re >= 0 ? complex{major, std::copysign(minor, im)}
                   : complex{minor, std::copysign(major, im)};
  }

  complex sinh() const noexcept {
    return {product(std::sinh(re), std::cos(im)),
            product(std::cosh(re), std::sin(im))};
  }

  complex cosh() const noexcept {
    return {std::cosh(re) * std::cos(im), product(std::sinh(re), std::sin(im))};
  }

  complex tanh() const noexcept {
    // From here on the real part rounds to 1, and sinh would soon overflow.
    if (std::fabs(re) > 20)
      return {std::copysign(T{1}, re), product(4 * std::sin(im) * std::cos(im),
                                               std::exp(-2 * std::fabs(re)))};
    const T t = std::tan(im), s = std::sinh(re);
    const T secant_squared = 1 + t * t, divisor = 1 + secant_squared * s * s;
    return {secant_squared * std::sqrt(1 + s * s) * s / divisor, t / divisor};
  }

  complex asin() const noexcept {
    const complex a = complex{1 - re, -im}.sqrt(),
                  b = complex{1 + re, im}.sqrt();
    return {std::atan2(re, a.re * b.re - a.im * b.im),
            std::asinh(a.re * b.im - a.im * b.re)};
  }

  complex acos() const noexcept {
    const complex a = complex{1 - re, -im}.sqrt(),
                  b = complex{1 + re, im}.sqrt();
    return {2 * std::atan2(a.re, b.re), std::asinh(a.im * b.re - a.re * b.im)};
  }

  complex acosh() const noexcept {
    const complex angle = acos();
    return {std::fabs(angle.im), std::copysign(angle.re, im)};
  }

  complex atanh() const noexcept {
    constexpr T right_angle = static_cast<T>(1.57079632679489661923);
    constexpr T epsilon = limits::epsilon();
    if (longer_side() > 1 / epsilon)
      return {complex{1, 0}.over(*this).re, std::copysign(right_angle, im)};
    const T x = std::fabs(re), from_pole = std::hypot(1 - x, im);
    const T size = from_pole < epsilon
                       ? (ln2 - std::log(from_pole)) / 2
                       : std::log1p(4 * x / from_pole / from_pole) / 4;
    return {std::copysign(size, re),
            std::atan2(2 * im, (1 - x) * (1 + x) - im * im) / 2};
  }

  complex sin() const noexcept { return swapped().sinh().swapped(); }
  complex cos() const noexcept { return complex{-im, re}.cosh(); }
  complex tan() const noexcept { return swapped().tanh().swapped(); }
  complex asinh() const noexcept { return swapped().asin().swapped(); }
  complex atan() const noexcept { return swapped().atanh().swapped(); }
};

inline complex<float> from_c(_Complex float z) noexcept {
  return {__real__ z, __imag__ z};
}
inline complex<double> from_c(_Complex double z) noexcept {
  return {__real__ z, __imag__ z};
}

#define SCYTHE_UNARY(T, symbol, member)                                        \
  SCYTHE_C_FUNCTION(_Complex T, symbol, _Complex T z) {                        \
    return from_c(z).member().to_c();                                          \
  }
#define SCYTHE_COMPLEX(name)                                                   \
  SCYTHE_UNARY(float, c##name##f, name) SCYTHE_UNARY(double, c##name, name)
SCYTHE_COMPLEX(acos)
SCYTHE_COMPLEX(acosh)
SCYTHE_COMPLEX(asin)
SCYTHE_COMPLEX(asinh)
SCYTHE_COMPLEX(atan)
SCYTHE_COMPLEX(atanh)
SCYTHE_COMPLEX(cos)
SCYTHE_COMPLEX(cosh)
SCYTHE_COMPLEX(exp)
SCYTHE_COMPLEX(log)
SCYTHE_COMPLEX(proj)
SCYTHE_COMPLEX(sin)
SCYTHE_COMPLEX(sinh)
SCYTHE_COMPLEX(sqrt)
SCYTHE_COMPLEX(tan)
SCYTHE_COMPLEX(tanh)
#undef SCYTHE_COMPLEX
#undef SCYTHE_UNARY

#define SCYTHE_OTHER_SIGNATURES(T, suffix, multiply, divide)                   \
  SCYTHE_C_FUNCTION(T, cabs##suffix, _Complex T z) { return from_c(z).abs(); } \
  SCYTHE_C_FUNCTION(T, carg##suffix, _Complex T z) { return from_c(z).arg(); } \
  SCYTHE_C_FUNCTION(_Complex T, cpow##suffix, _Complex T z, _Complex T w) {    \
    return from_c(z).pow(from_c(w)).to_c();                                    \
  }                                                                            \
  SCYTHE_C_FUNCTION(_Complex T, multiply, T a, T b, T c, T d) {                \
    return complex<T>{a, b}.times({c, d}).to_c();                              \
  }                                                                            \
  SCYTHE_C_FUNCTION(_Complex T, divide, T a, T b, T c, T d) {                  \
    return complex<T>{a, b}.over({c, d}).to_c();                               \
  }
SCYTHE_OTHER_SIGNATURES(float, f, __mulsc3, __divsc3)
SCYTHE_OTHER_SIGNATURES(double, , __muldc3, __divdc3)
#undef SCYTHE_OTHER_SIGNATURES

} // namespace sycl::detail::libc

#endif
