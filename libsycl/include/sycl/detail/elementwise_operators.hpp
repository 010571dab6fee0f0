// The operators of vec, its swizzles and marray.
//
// They are hidden friends of one base that is no template, so they are declared
// once, however many vector types a program uses. Each exists where the
// elements have it.

#ifndef SYCL_DETAIL_ELEMENTWISE_OPERATORS_HPP
#define SYCL_DETAIL_ELEMENTWISE_OPERATORS_HPP

#include <sycl/detail/half_bits.hpp>
#include <sycl/detail/vector_traits.hpp>

#include <type_traits>
#include <utility>

namespace sycl::detail {

template <int... Indices>
inline constexpr bool are_distinct =
    ((1 << Indices) + ...) == ((1 << Indices) | ...);

// Declared only. Overloads, unlike vector_traits, also take a derived class.
template <class T, int N>
vec<T, N> vector_of(const vec<T, N> *);
template <class T, std::size_t N>
marray<T, N> vector_of(const marray<T, N> *);
template <class T, int... Indices>
vec<std::remove_const_t<T>, sizeof...(Indices)>
vector_of(const swizzled_vec<T, Indices...> *);
void vector_of(const volatile void *);

template <class T, int N>
vec<T, N> &target_of(vec<T, N> &);
template <class T, std::size_t N>
marray<T, N> &target_of(marray<T, N> &);
template <class T, int... Indices>
std::enable_if_t<!std::is_const_v<T> && are_distinct<Indices...>,
                 const swizzled_vec<T, Indices...> &>
target_of(const swizzled_vec<T, Indices...> &);

/// The vec or marray that X is or views; void for any other type.
template <class X>
using vector_of_t = decltype(detail::vector_of(std::add_pointer_t<X>()));

/// The reference through which X is assigned, if it can be.
template <class X>
using target_of_t = decltype(detail::target_of(std::declval<X>()));

template <class Vector>
using lane_t = typename vector_traits<Vector>::element;

/// Whether X can stand beside a Vector: as another, or for every element.
template <class X, class Vector>
inline constexpr bool is_operand_for =
    std::is_convertible_v<const X &, lane_t<Vector>> ||
    std::is_convertible_v<const X &, Vector>;
template <class X>
inline constexpr bool is_operand_for<X, void> = false;

/// The vector in which an A and a B are combined. Single elements of two types
/// have none, and meet as scalars.
template <class A, class B, class Left = vector_of_t<A>,
          class Right = vector_of_t<B>, bool InLeft = is_operand_for<B, Left>>
using common_vector_t =
    std::enable_if_t<InLeft != is_operand_for<A, Right> ||
                         (InLeft && std::is_same_v<Left, Right>),
                     std::conditional_t<InLeft, Left, Right>>;

template <class Vector, class X>
constexpr Vector to_vector(const X &operand) {
  if constexpr (std::is_convertible_v<const X &, Vector>)
    return operand;
  else
    return Vector(static_cast<lane_t<Vector>>(operand));
}

/// What a comparison gives: true is -1 in a vec.
template <class Vector>
using mask_of_t = typename vector_traits<Vector>::template rebind<
    std::conditional_t<vector_traits<Vector>::is_marray, bool,
                       std::make_signed_t<bits_t<lane_t<Vector>>>>>;

template <class Vector>
const lane_t<Vector> &an_element();

class elementwise_operators {
#define SCYTHE_BINARY(op, result_type, sign)                                   \
  template <class A, class B, class V = common_vector_t<A, B>,                 \
            class = decltype(an_element<V>() op an_element<V>())>              \
  friend constexpr result_type operator op(const A &a, const B &b) {           \
    const V left = detail::to_vector<V>(a), right = detail::to_vector<V>(b);   \
    result_type result{};                                                      \
    for (std::size_t i = 0; i < V::size(); ++i)                                \
      result[i] = static_cast<lane_t<result_type>>(sign(left[i] op right[i])); \
    return result;                                                             \
  }
#define SCYTHE_COMPARISON(op) SCYTHE_BINARY(op, mask_of_t<V>, -static_cast<int>)
#define SCYTHE_ARITHMETIC(op)                                                  \
  SCYTHE_BINARY(op, V, )                                                       \
  template <class A, class B, class Target = target_of_t<A>,                   \
            class V = vector_of_t<A>,                                          \
            class = std::enable_if_t<is_operand_for<B, V>>,                    \
            class = decltype(an_element<V>() op an_element<V>())>              \
  friend constexpr Target operator op## = (A && a, const B &b) {               \
    return static_cast<Target>(a) =                                            \
               detail::to_vector<V>(a) op detail::to_vector<V>(b);             \
  }
#define SCYTHE_UNARY(op, result_type, sign)                                    \
  template <class A, class V = vector_of_t<A>,                                 \
            class = decltype(op an_element<V>())>                              \
  friend constexpr result_type operator op(const A &a) {                       \
    result_type result{};                                                      \
    for (std::size_t i = 0; i < V::size(); ++i)                                \
      result[i] = static_cast<lane_t<result_type>>(sign(op a[i]));             \
    return result;                                                             \
  }
#define SCYTHE_STEP(op)                                                        \
  template <class A, class Target = target_of_t<A>, class V = vector_of_t<A>,  \
            class = decltype(op std::declval<lane_t<V> &>())>                  \
  friend constexpr Target operator op(A &&a) {                                 \
    for (std::size_t i = 0; i < V::size(); ++i)                                \
      op a[i];                                                                 \
    return a;                                                                  \
  }                                                                            \
  template <class A, class = target_of_t<A>, class V = vector_of_t<A>,         \
            class = decltype(op std::declval<lane_t<V> &>())>                  \
  friend constexpr V operator op(A &&a, int) {                                 \
    const V before = a;                                                        \
    op a;                                                                      \
    return before;                                                             \
  }

  SCYTHE_ARITHMETIC(+)
  SCYTHE_ARITHMETIC(-)
  SCYTHE_ARITHMETIC(*)
  SCYTHE_ARITHMETIC(/)
  SCYTHE_ARITHMETIC(%)
  SCYTHE_ARITHMETIC(&)
  SCYTHE_ARITHMETIC(|)
  SCYTHE_ARITHMETIC(^)
  SCYTHE_ARITHMETIC(<<)
  SCYTHE_ARITHMETIC(>>)
  SCYTHE_COMPARISON(==)
  SCYTHE_COMPARISON(!=)
  SCYTHE_COMPARISON(<)
  SCYTHE_COMPARISON(>)
  SCYTHE_COMPARISON(<=)
  SCYTHE_COMPARISON(>=)
  SCYTHE_COMPARISON(&&)
  SCYTHE_COMPARISON(||)
  SCYTHE_UNARY(+, V, )
  SCYTHE_UNARY(-, V, )
  SCYTHE_UNARY(~, V, )
  SCYTHE_UNARY(!, mask_of_t<V>, -static_cast<int>)
  SCYTHE_STEP(++)
  SCYTHE_STEP(--)

#undef SCYTHE_STEP
#undef SCYTHE_UNARY
#undef SCYTHE_ARITHMETIC
#undef SCYTHE_COMPARISON
#undef SCYTHE_BINARY
};

/// What a vector of several elements names where one of a single element has
/// its conversion to a scalar. That must not be a template, or no standard
/// conversion could follow it.
struct not_a_scalar {
  template <class T>
  explicit constexpr not_a_scalar(const T &) noexcept {}
};
template <class T, std::size_t N>
using scalar_if_single_t = std::conditional_t<N == 1, T, not_a_scalar>;

/// How many elements Part gives to the constructor of Vector. Too many, if it
/// is neither a scalar nor a vector of the same kind and element.
template <class Vector, class Part, class Whole = vector_traits<Vector>,
          class Traits = vector_traits<vector_of_t<Part>>>
inline constexpr std::size_t part_size =
    Traits::is_vec == Whole::is_vec &&
            std::is_same_v<typename Traits::element, typename Whole::element>
        ? Traits::size
    : std::is_convertible_v<const Part &, typename Whole::element>
        ? 1
        : Whole::size + 1;

/// Writes the elements of `part` at `next`, and moves that on.
template <class T, class Part>
constexpr void append_part(T *&next, const Part &part) {
  using traits = vector_traits<vector_of_t<Part>>;
  if constexpr (std::is_same_v<typename traits::element, T>) {
    for (std::size_t i = 0; i < traits::size; ++i)
      *next++ = part[i];
  } else {
    *next++ = static_cast<T>(part);
  }
}

} // namespace sycl::detail

#endif
