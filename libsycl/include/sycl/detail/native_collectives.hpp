// Reductions and scans that a target may have an instruction for.

#ifndef SYCL_DETAIL_NATIVE_COLLECTIVES_HPP
#define SYCL_DETAIL_NATIVE_COLLECTIVES_HPP

#include <sycl/detail/primitives.hpp>
#include <sycl/functional.hpp>
#include <sycl/memory_enums.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl::detail {

/// `op` with results of type T, whatever C++ promotes them to.
template <class T, class BinaryOperation>
struct operation_on {
  BinaryOperation op;

  T operator()(const T &a, const T &b) { return static_cast<T>(op(a, b)); }
};

template <class T>
inline constexpr bool is_native_number =
    std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8 &&
    (std::is_integral_v<T> || sizeof(T) >= 4);

/// The operation of __scythe_combine, or -1 if it has no such.
template <class Op>
inline constexpr int native_operation = -1;
template <class T, class Op>
inline constexpr int native_operation<operation_on<T, Op>> = [] {
  constexpr bool is_float = std::is_floating_point_v<T>;
  constexpr int least = is_float ? 9 : std::is_signed_v<T> ? 4 : 6;
  return !is_native_number<T>             ? -1
         : is_operation_v<plus, Op, T>    ? (is_float ? 8 : 0)
         : is_operation_v<bit_and, Op, T> ? 1
         : is_operation_v<bit_or, Op, T>  ? 2
         : is_operation_v<bit_xor, Op, T> ? 3
         : is_operation_v<minimum, Op, T> ? least
         : is_operation_v<maximum, Op, T> ? least + 1
                                          : -1;
}();

/// Which work-items' values a result covers.
enum class covering { all, through_caller, before_caller };

template <class T>
using native_word =
    std::conditional_t<sizeof(T) <= 4, std::uint32_t, std::uint64_t>;

template <class T>
native_word<T> to_native_word(T x) noexcept {
  if constexpr (std::is_integral_v<T>)
    return static_cast<native_word<T>>(x);
  else
    return __builtin_bit_cast(native_word<T>, x);
}

template <class T>
T from_native_word(native_word<T> word) noexcept {
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(word);
  else
    return __builtin_bit_cast(T, word);
}

template <covering Extent, class Group, class Op, class T>
bool can_combine() noexcept {
  return __scythe_can_combine(native_operation<Op>, 8 * sizeof(native_word<T>),
                              static_cast<int>(Group::fence_scope),
                              static_cast<int>(Extent));
}

/// Replaces `x` by the result, if the target has the instruction.
template <covering Extent, class Group, class Op, class T>
bool combine_natively([[maybe_unused]] T &x) noexcept {
  if constexpr (constexpr int operation = native_operation<Op>;
                operation >= 0) {
    constexpr int width = 8 * sizeof(native_word<T>);
    constexpr int scope = static_cast<int>(Group::fence_scope);
    constexpr int extent = static_cast<int>(Extent);
    if (__scythe_can_combine(operation, width, scope, extent)) {
      x = from_native_word<T>(static_cast<native_word<T>>(__scythe_combine(
          to_native_word(x), operation, width, scope, extent)));
      return true;
    }
  }
  return false;
}

/// The same for a broadcast, as a sum in which only the source takes part.
template <class Group, class T>
bool broadcast_natively([[maybe_unused]] T &x,
                        [[maybe_unused]] bool is_source) noexcept {
  if constexpr (is_native_number<T>) {
    using sum = operation_on<native_word<T>, plus<>>;
    native_word<T> word = is_source ? to_native_word(x) : 0;
    if (combine_natively<covering::all, Group, sum>(word)) {
      x = from_native_word<T>(word);
      return true;
    }
  }
  return false;
}

} // namespace sycl::detail

#endif
