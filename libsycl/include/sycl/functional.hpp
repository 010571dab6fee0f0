// The function objects of reductions and group algorithms, and their
// identities.

#ifndef SYCL_FUNCTIONAL_HPP
#define SYCL_FUNCTIONAL_HPP

#include <sycl/detail/vector_traits.hpp>

#include <cstddef>
#include <functional>
#include <limits>
#include <type_traits>

namespace sycl {

// The standard's own, so that either spelling has a known identity.
using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::multiplies;
using std::plus;

namespace detail {

template <class T>
inline constexpr bool has_elements_v =
    vector_traits<T>::is_vec || vector_traits<T>::is_marray;

/// The larger or the smaller, and `x` if neither is. A vec or an marray takes
/// each element apart.
template <bool Larger, class T, class U>
constexpr auto extremum(const T &x, const U &y) {
  if constexpr (has_elements_v<T> && has_elements_v<U>) {
    using traits = vector_traits<T>;
    typename traits::template rebind<typename traits::element> result = x;
    const decltype(result) other = y;
    for (std::size_t i = 0; i < traits::size; ++i)
      result[i] = detail::extremum<Larger>(result[i], other[i]);
    return result;
  } else if constexpr (Larger) {
    return x < y ? y : x;
  } else {
    return y < x ? y : x;
  }
}

} // namespace detail

#define SCYTHE_FUNCTION_OBJECT(name, result)                                   \
  template <class T = void>                                                    \
  struct name {                                                                \
    constexpr T operator()(const T &x, const T &y) const { return result; }    \
  };                                                                           \
  template <>                                                                  \
  struct name<void> {                                                          \
    using is_transparent = void;                                               \
    template <class T, class U>                                                \
    constexpr auto operator()(const T &x, const U &y) const {                  \
      return result;                                                           \
    }                                                                          \
  };
SCYTHE_FUNCTION_OBJECT(logical_and, (x && y))
SCYTHE_FUNCTION_OBJECT(logical_or, (x || y))
SCYTHE_FUNCTION_OBJECT(minimum, detail::extremum<false>(x, y))
SCYTHE_FUNCTION_OBJECT(maximum, detail::extremum<true>(x, y))
#undef SCYTHE_FUNCTION_OBJECT

namespace detail {

/// Whether Op is Family<T> or Family<>.
template <template <class> class Family, class Op, class T>
inline constexpr bool is_operation_v =
    std::is_same_v<Op, Family<T>> || std::is_same_v<Op, Family<void>>;

template <class Self>
class small_float_operators;

/// half and bfloat16 count.
template <class T>
inline constexpr bool is_number_v =
    std::is_arithmetic_v<T> || std::is_base_of_v<small_float_operators<T>, T>;

/// Of each element of T. Returns void if none is known.
template <class Op, class T>
constexpr auto identity_of() {
  using element = typename vector_traits<T>::element;
  using limits = std::numeric_limits<
      std::conditional_t<is_number_v<element>, element, int>>;
  constexpr bool is_integer = std::is_integral_v<element>;
  constexpr bool is_bool = std::is_same_v<element, bool>;
  if constexpr (!is_number_v<element>)
    return;
  else if constexpr (is_operation_v<plus, Op, T> ||
                     (is_integer && (is_operation_v<bit_or, Op, T> ||
                                     is_operation_v<bit_xor, Op, T>)) ||
                     (is_bool && is_operation_v<logical_or, Op, T>))
    return element(0);
  else if constexpr (is_operation_v<multiplies, Op, T> ||
                     (is_bool && is_operation_v<logical_and, Op, T>))
    return element(1);
  else if constexpr (is_integer && is_operation_v<bit_and, Op, T>)
    return static_cast<element>(-1);
  else if constexpr (is_operation_v<minimum, Op, T>)
    return is_integer ? (limits::max)() : limits::infinity();
  else if constexpr (is_operation_v<maximum, Op, T>)
    return static_cast<element>(is_integer ? limits::lowest()
                                           : -limits::infinity());
}

template <class Op, class T, class = decltype(identity_of<Op, T>())>
struct identity_value {
  static constexpr T value = T(identity_of<Op, T>());
};
template <class Op, class T>
struct identity_value<Op, T, void> {};

} // namespace detail

template <class BinaryOperation, class AccumulatorT>
struct has_known_identity
    : std::bool_constant<!std::is_void_v<
          decltype(detail::identity_of<std::remove_cv_t<BinaryOperation>,
                                       std::remove_cv_t<AccumulatorT>>())>> {};

template <class BinaryOperation, class AccumulatorT>
inline constexpr bool has_known_identity_v =
    has_known_identity<BinaryOperation, AccumulatorT>::value;

template <class BinaryOperation, class AccumulatorT>
struct known_identity
    : detail::identity_value<std::remove_cv_t<BinaryOperation>,
                             std::remove_cv_t<AccumulatorT>> {};

template <class BinaryOperation, class AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

namespace detail {

template <class BinaryOperation, class T>
constexpr T required_identity() {
  static_assert(has_known_identity_v<BinaryOperation, T>,
                "this operation has no known identity: pass an initial value");
  constexpr T identity = known_identity_v<BinaryOperation, T>;
  return identity;
}

} // namespace detail

// Where they were before SYCL 2020.
namespace ext::oneapi {
using sycl::bit_and;
using sycl::bit_or;
using sycl::bit_xor;
using sycl::has_known_identity;
using sycl::has_known_identity_v;
using sycl::known_identity;
using sycl::known_identity_v;
using sycl::logical_and;
using sycl::logical_or;
using sycl::maximum;
using sycl::minimum;
using sycl::multiplies;
using sycl::plus;
} // namespace ext::oneapi

} // namespace sycl

#endif
