// Chooses the type in which a built-in function computes, and applies the
// function to each element of a vector. Here a vector is a vec, a swizzle or an
// marray.
//
// Each built-in is one variadic template. That is less specialised than
// anything in <cmath> or <algorithm>, so after `using namespace sycl` an
// unqualified call is never ambiguous.

#ifndef SYCL_DETAIL_BUILTIN_TYPES_HPP
#define SYCL_DETAIL_BUILTIN_TYPES_HPP

#include <sycl/detail/vector_traits.hpp>
#include <sycl/half.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace sycl::detail::builtin {

template <class T>
inline constexpr bool is_vector =
    vector_traits<T>::is_vec || vector_traits<T>::is_marray;

template <class T>
inline constexpr std::size_t lanes = vector_traits<T>::size;

template <class T>
using element_t = typename vector_traits<T>::element;
template <class T, class Element>
using rebind_t = typename vector_traits<T>::template rebind<Element>;

/// T itself, except that for a swizzle it is a vec.
template <class T>
using value_t = rebind_t<T, element_t<T>>;

template <std::size_t Bytes>
using signed_t = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<
        Bytes == 2, std::int16_t,
        std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;
template <std::size_t Bytes>
using unsigned_t = std::make_unsigned_t<signed_t<Bytes>>;

/// A half is computed as a float, and rounded once.
template <class T>
using widened_t = std::conditional_t<std::is_same_v<T, half>, float, T>;

template <class T>
inline constexpr bool is_real =
    std::is_same_v<widened_t<T>, float> || std::is_same_v<T, double>;

// Declared only: the bytes of the floating-point type that an argument, or an
// object that converts to it, counts as.
template <class = void> // So that float wins where an object converts to both.
std::integral_constant<int, 2> precision_of(half);
std::integral_constant<int, 4> precision_of(float);
std::integral_constant<int, 8> precision_of(double);
template <class T,
          std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
std::integral_constant<int, 0> precision_of(T);

template <int Precisions>
using widest_t = std::conditional_t<
    Precisions == 2, half,
    std::conditional_t<(Precisions | 2) == 6, float, double>>;

// The families of built-ins. Each says which elements it takes, and which type
// it chooses when all the arguments are scalars.

struct reals {
  template <class Element>
  static constexpr bool takes = is_real<Element>;

  /// The widest floating-point type; as in <cmath>, double for integers alone.
  template <class... Args>
  static widest_t<
      (decltype(builtin::precision_of(std::declval<Args>()))::value | ...)>
  choose();
};

struct integers {
  template <class Element>
  static constexpr bool takes = std::is_integral_v<Element>;

  /// The type after the usual arithmetic conversions, or their own if they all
  /// have the same.
  template <class... Args, std::enable_if_t<(takes<Args> && ...), int> = 0>
  static std::common_type_t<Args...> choose();
};

struct numbers {
  template <class Element>
  static constexpr bool takes = std::is_arithmetic_v<widened_t<Element>>;

  template <class... Args,
            std::enable_if_t<(std::is_arithmetic_v<Args> && ...), int> = 0>
  static std::common_type_t<Args...> choose();
  /// A half mixes with nothing. Argument-dependent lookup finds these functions
  /// for it, and they would beat a user's own in clamp<half>(x, 0, 1).
  template <class... Args,
            std::enable_if_t<(std::is_same_v<Args, half> && ...), int> = 0>
  static half choose();
};

/// For functions whose scalar form is an ordinary function.
struct float_vectors {
  template <class Element>
  static constexpr bool takes = std::is_same_v<Element, float>;

  template <class... Args>
  static void choose() = delete;
};

/// The vec or marray that stands for the longest vector among the arguments.
template <class First, class... Rest>
struct longest {
  using type = value_t<First>;
};
template <class A, class B, class... Rest>
struct longest<A, B, Rest...>
    : longest<std::conditional_t<is_vector<A> && lanes<A> >= lanes<B>, A, B>,
              Rest...> {};

template <class T, class Arg>
inline constexpr bool has_shape_of = std::is_same_v<value_t<Arg>, T>;

/// Whether Arg is a vector like T, or one value for all of T's elements.
template <class T, class Arg>
inline constexpr bool fits =
    has_shape_of<T, Arg> ||
    (lanes<Arg> == 1 && std::is_convertible_v<Arg, element_t<T>>);

template <bool HasVector>
struct chooser {
  template <class Family, class... Args>
  static decltype(Family::template choose<Args...>()) choose();
};
template <>
struct chooser<true> {
  template <class Family, class... Args,
            class T = typename longest<Args...>::type>
  static std::enable_if_t<
      Family::template takes<element_t<T>> && (fits<T, Args> && ...), T>
  choose();
};

/// The scalar, vec or marray in which a function of Arity arguments computes.
template <class Family, std::size_t Arity, class... Args>
using common_t =
    std::enable_if_t<sizeof...(Args) == Arity,
                     decltype(chooser<(is_vector<Args> || ...)>::
                                  template choose<Family, Args...>())>;

/// Element `i` of an argument that fits T.
template <class T, class Arg>
element_t<T> lane(const Arg &arg, [[maybe_unused]] std::size_t i) noexcept {
  if constexpr (is_vector<T> && has_shape_of<T, Arg>)
    return arg[i];
  else
    return static_cast<element_t<T>>(arg);
}

// No loop, which could leave a GPU's vectors in memory.
template <class T, class Function, std::size_t... Lanes>
auto generate(Function function, std::index_sequence<Lanes...>) noexcept {
  rebind_t<T, decltype(function(0))> result;
  ((result[Lanes] = function(Lanes)), ...);
  return result;
}

/// What has T's shape, and function(i) for its element i.
template <class T, class Function>
auto generate(Function function) noexcept {
  if constexpr (is_vector<T>)
    return builtin::generate<T>(function, std::make_index_sequence<lanes<T>>());
  else
    return function(0);
}

/// In a vec, the answer of a test is -1 or 0 and as wide as what was tested.
template <class T, class Result>
auto as_element(Result result) noexcept {
  if constexpr (vector_traits<T>::is_vec && is_real<element_t<T>> &&
                std::is_same_v<Result, bool>)
    return static_cast<signed_t<sizeof(element_t<T>)>>(-int{result});
  else
    return result;
}

/// T's element, once for each of a pack.
template <class T, class>
using element_for = element_t<T>;

template <class T, auto Scalar, class... Args>
auto map(const Args &...args) noexcept {
  return builtin::generate<T>([&](std::size_t i) {
    return builtin::as_element<T>(Scalar(lane<T>(args, i)...));
  });
}

} // namespace sycl::detail::builtin

/// Defines `name` for the arguments that `family` takes. The rest is the body
/// for scalars, which finds them in `args` and their common type in T. It has
/// no lambda, since those are slow to parse. The parentheses keep <windows.h>'s
/// min and max macros off.
#define SCYTHE_ELEMENTWISE(name, family, arity, ...)                           \
  template <class... Args, class T = detail::builtin::common_t<                \
                               detail::builtin::family, arity, Args...>>       \
  auto(name)(Args... args) noexcept {                                          \
    if constexpr (detail::builtin::is_vector<T>)                               \
      return detail::builtin::map<                                             \
          T, name<detail::builtin::element_for<T, Args>...>>(args...);         \
    else                                                                       \
      __VA_ARGS__                                                              \
  }

/// Passes scalars of type T to `implementation`. Those live in detail::scalar,
/// where argument-dependent lookup on a SYCL object does not find them.
#define SCYTHE_BUILTIN(name, family, arity, implementation)                    \
  SCYTHE_ELEMENTWISE(name, family, arity,                                      \
                     return implementation(static_cast<T>(args)...);)

/// The same for an implementation that takes no half.
#define SCYTHE_WIDENED(name, arity, implementation)                            \
  SCYTHE_ELEMENTWISE(name, reals, arity,                                       \
                     return T(implementation(detail::builtin::widened_t<T>(    \
                         static_cast<T>(args))...));)

#endif
