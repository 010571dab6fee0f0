// The relational functions: tests of floating-point values, and choices by the
// masks that those give.

#ifndef SYCL_BUILTINS_RELATIONAL_HPP
#define SYCL_BUILTINS_RELATIONAL_HPP

#include <sycl/bit_cast.hpp>
#include <sycl/detail/builtin_types.hpp>

#include <cstddef>
#include <functional>
#include <type_traits>

namespace sycl {
namespace detail::scalar {

template <class T>
bool isnormal(T x) noexcept {
  const builtin::widened_t<T> wide = x;
  if constexpr (std::is_same_v<T, half>)
    return __builtin_isfinite(wide) && __builtin_fabsf(wide) >= 0x1p-14f;
  else
    return __builtin_isnormal(wide);
}

template <class T>
T bitselect(T a, T b, T choice) noexcept {
  using bits = builtin::unsigned_t<sizeof(T)>;
  const bits mask = sycl::bit_cast<bits>(choice);
  return sycl::bit_cast<T>(bits((sycl::bit_cast<bits>(a) & ~mask) |
                                (sycl::bit_cast<bits>(b) & mask)));
}

/// A bool counts as it is, and an integer by its most significant bit.
template <class T>
bool is_set(T x) noexcept {
  if constexpr (std::is_same_v<T, bool>)
    return x;
  else
    return static_cast<std::make_signed_t<T>>(x) < 0;
}

} // namespace detail::scalar

#define SCYTHE_PREDICATE(name, arity, test)                                    \
  SCYTHE_ELEMENTWISE(name, reals, arity,                                       \
                     return bool(test(detail::builtin::widened_t<T>(           \
                         static_cast<T>(args))...));)
SCYTHE_PREDICATE(isfinite, 1, __builtin_isfinite)
SCYTHE_PREDICATE(isinf, 1, __builtin_isinf)
SCYTHE_PREDICATE(isnan, 1, __builtin_isnan)
SCYTHE_PREDICATE(signbit, 1, __builtin_signbit)
SCYTHE_PREDICATE(isequal, 2, std::equal_to<>{})
SCYTHE_PREDICATE(isnotequal, 2, std::not_equal_to<>{})
SCYTHE_PREDICATE(isgreater, 2, __builtin_isgreater)
SCYTHE_PREDICATE(isgreaterequal, 2, __builtin_isgreaterequal)
SCYTHE_PREDICATE(isless, 2, __builtin_isless)
SCYTHE_PREDICATE(islessequal, 2, __builtin_islessequal)
SCYTHE_PREDICATE(islessgreater, 2, __builtin_islessgreater)
SCYTHE_PREDICATE(isordered, 2, !__builtin_isunordered)
SCYTHE_PREDICATE(isunordered, 2, __builtin_isunordered)
#undef SCYTHE_PREDICATE
SCYTHE_BUILTIN(isnormal, reals, 1, detail::scalar::isnormal)
SCYTHE_BUILTIN(bitselect, numbers, 3, detail::scalar::bitselect)

// For a vec, the answer is an int.
#define SCYTHE_QUANTIFIER(name, start, combine)                                \
  template <class Mask,                                                        \
            class T =                                                          \
                detail::builtin::common_t<detail::builtin::integers, 1, Mask>> \
  std::conditional_t<detail::vector_traits<T>::is_vec, int, bool> name(        \
      Mask mask) noexcept {                                                    \
    bool answer = start;                                                       \
    for (std::size_t i = 0; i < detail::builtin::lanes<T>; ++i)                \
      answer combine detail::scalar::is_set(                                   \
          detail::builtin::lane<T>(mask, i));                                  \
    return answer;                                                             \
  }
SCYTHE_QUANTIFIER(any, false, |=)
SCYTHE_QUANTIFIER(all, true, &=)
#undef SCYTHE_QUANTIFIER

template <
    class A, class B,
    class T = detail::builtin::common_t<detail::builtin::numbers, 2, A, B>,
    std::enable_if_t<!detail::builtin::is_vector<T>, int> = 0>
T select(A a, B b, bool choice) noexcept {
  return choice ? static_cast<T>(b) : static_cast<T>(a);
}

template <
    class A, class B, class Mask,
    class T = detail::builtin::common_t<detail::builtin::numbers, 2, A, B>,
    class Bit = detail::builtin::element_t<Mask>,
    std::enable_if_t<detail::builtin::is_vector<T> && std::is_integral_v<Bit> &&
                         detail::builtin::has_shape_of<
                             detail::builtin::rebind_t<T, Bit>, Mask>,
                     int> = 0>
T select(A a, B b, Mask mask) noexcept {
  using namespace detail::builtin;
  return generate<T>([&](std::size_t i) {
    return detail::scalar::is_set<Bit>(mask[i]) ? lane<T>(b, i) : lane<T>(a, i);
  });
}

} // namespace sycl

#endif
