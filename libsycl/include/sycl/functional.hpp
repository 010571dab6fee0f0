// The function objects of reductions and group algorithms, and their
// identities.

#ifndef SYCL_FUNCTIONAL_HPP
#define SYCL_FUNCTIONAL_HPP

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
SCYTHE_FUNCTION_OBJECT(minimum, (y < x ? y : x))
SCYTHE_FUNCTION_OBJECT(maximum, (x < y ? y : x))
#undef SCYTHE_FUNCTION_OBJECT

namespace detail {

/// Whether Op is Family<T> or Family<>.
template <template <class> class Family, class Op, class T>
inline constexpr bool is_operation_v =
    std::is_same_v<Op, Family<T>> || std::is_same_v<Op, Family<void>>;

/// Returns void if none is known.
template <class Op, class T>
constexpr auto identity_of() {
  using limits =
      std::numeric_limits<std::conditional_t<std::is_arithmetic_v<T>, T, int>>;
  constexpr bool is_integer = std::is_integral_v<T>;
  constexpr bool is_bool = std::is_same_v<T, bool>;
  if constexpr (!std::is_arithmetic_v<T>)
    return;
  else if constexpr (is_operation_v<plus, Op, T> ||
                     (is_integer && (is_operation_v<bit_or, Op, T> ||
                                     is_operation_v<bit_xor, Op, T>)) ||
                     (is_bool && is_operation_v<logical_or, Op, T>))
    return T{0};
  else if constexpr (is_operation_v<multiplies, Op, T> ||
                     (is_bool && is_operation_v<logical_and, Op, T>))
    return T{1};
  else if constexpr (is_integer && is_operation_v<bit_and, Op, T>)
    return static_cast<T>(-1);
  else if constexpr (is_operation_v<minimum, Op, T>)
    return is_integer ? (limits::max)() : limits::infinity();
  else if constexpr (is_operation_v<maximum, Op, T>)
    return static_cast<T>(is_integer ? limits::lowest() : -limits::infinity());
}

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
struct known_identity {
  static constexpr AccumulatorT value =
      detail::identity_of<std::remove_cv_t<BinaryOperation>,
                          std::remove_cv_t<AccumulatorT>>();
};

template <class BinaryOperation, class AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

} // namespace sycl

#endif
