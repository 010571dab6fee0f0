// Atomic operations on an ordinary object.
//
// Whatever takes an order or a scope is always inlined, because one that does
// not reach the primitive as a constant counts as the strongest.

#ifndef SYCL_ATOMIC_REF_HPP
#define SYCL_ATOMIC_REF_HPP

#include <sycl/access.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/memory_enums.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {
namespace detail {

/// Calls the 32-bit or the 64-bit primitive, whichever fits T.
template <auto &Narrow, auto &Wide, class T, class... Operands>
[[gnu::always_inline]] inline auto call_atomic(T *object, memory_order order,
                                               memory_scope scope,
                                               Operands... operands) noexcept {
  void *address = static_cast<void *>(object);
  if constexpr (sizeof(T) == 4)
    return Narrow(address, operands..., static_cast<int>(order),
                  static_cast<int>(scope));
  else
    return Wide(address, operands..., static_cast<int>(order),
                static_cast<int>(scope));
}

/// The weakest order that gives both of a compare-exchange's.
[[gnu::always_inline]] constexpr memory_order
merge_orders(memory_order success, memory_order failure) noexcept {
  if (success == memory_order::release && failure == memory_order::acquire)
    return memory_order::acq_rel;
  return success < failure ? failure : success;
}

} // namespace detail

#define SCYTHE_ATOMIC(op)                                                      \
  detail::call_atomic<__scythe_atomic_##op##32, __scythe_atomic_##op##64>

template <class T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace =
              access::address_space::generic_space>
class atomic_ref {
  static constexpr bool is_float = std::is_floating_point_v<T>;
  static constexpr bool is_pointer = std::is_pointer_v<T>;
  static_assert((std::is_arithmetic_v<T> || is_pointer) &&
                    !std::is_const_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                "atomic_ref needs a 32-bit or 64-bit integer, a float, a "
                "double or a pointer, and not a const one");
  static_assert(
      DefaultOrder != memory_order::acquire &&
          DefaultOrder != memory_order::release,
      "atomic_ref's default order must be relaxed, acq_rel or seq_cst");

  using word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

public:
  using value_type = T;
  using difference_type = std::conditional_t<is_pointer, std::ptrdiff_t, T>;
  static constexpr std::size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order =
      DefaultOrder == memory_order::acq_rel ? memory_order::acquire
                                            : DefaultOrder;
  static constexpr memory_order default_write_order =
      DefaultOrder == memory_order::acq_rel ? memory_order::release
                                            : DefaultOrder;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T &object) noexcept : object_(&object) {}
  atomic_ref(const atomic_ref &) noexcept = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  bool is_lock_free() const noexcept { return true; }

  [[gnu::always_inline]] T
  load(memory_order order = default_read_order,
       memory_scope scope = DefaultScope) const noexcept {
    return sycl::bit_cast<T>(SCYTHE_ATOMIC(load_u)(object_, order, scope));
  }
  [[gnu::always_inline]] void
  store(T operand, memory_order order = default_write_order,
        memory_scope scope = DefaultScope) const noexcept {
    SCYTHE_ATOMIC(store_u)(object_, order, scope,
                           sycl::bit_cast<word>(operand));
  }
  operator T() const noexcept { return load(); }
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }

#define SCYTHE_COMPARE_EXCHANGE(name)                                          \
  [[gnu::always_inline]] bool name(                                            \
      T &expected, T desired, memory_order order = DefaultOrder,               \
      memory_scope scope = DefaultScope) const noexcept {                      \
    const word wanted = sycl::bit_cast<word>(expected);                        \
    const word found = SCYTHE_ATOMIC(cmpxchg_u)(                               \
        object_, order, scope, wanted, sycl::bit_cast<word>(desired));         \
    if (found != wanted)                                                       \
      expected = sycl::bit_cast<T>(found);                                     \
    return found == wanted;                                                    \
  }                                                                            \
  [[gnu::always_inline]] bool name(                                            \
      T &expected, T desired, memory_order success, memory_order failure,      \
      memory_scope scope = DefaultScope) const noexcept {                      \
    return name(expected, desired, detail::merge_orders(success, failure),     \
                scope);                                                        \
  }
  SCYTHE_COMPARE_EXCHANGE(compare_exchange_weak)
  SCYTHE_COMPARE_EXCHANGE(compare_exchange_strong)
#undef SCYTHE_COMPARE_EXCHANGE

#define SCYTHE_UPDATE(name, operand_type)                                      \
  [[gnu::always_inline]] T name(                                               \
      operand_type operand, memory_order order = DefaultOrder,                 \
      memory_scope scope = DefaultScope) const noexcept

  SCYTHE_UPDATE(exchange, T) {
    return sycl::bit_cast<T>(SCYTHE_ATOMIC(xchg_u)(
        object_, order, scope, sycl::bit_cast<word>(operand)));
  }
  SCYTHE_UPDATE(fetch_add, difference_type) {
    if constexpr (is_float)
      return SCYTHE_ATOMIC(fadd_f)(object_, order, scope, operand);
    else
      return sycl::bit_cast<T>(
          SCYTHE_ATOMIC(add_u)(object_, order, scope, scaled(operand)));
  }
  SCYTHE_UPDATE(fetch_sub, difference_type) {
    return fetch_add(negated(operand), order, scope);
  }

  T operator+=(difference_type operand) const noexcept {
    const T old = fetch_add(operand);
    if constexpr (is_float || is_pointer)
      return old + operand;
    else
      return sycl::bit_cast<T>(static_cast<word>(old) + scaled(operand));
  }
  T operator-=(difference_type operand) const noexcept {
    return *this += negated(operand);
  }
  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }

#define SCYTHE_BITWISE(name, op)                                               \
  SCYTHE_UPDATE(fetch_##name, T) {                                             \
    static_assert(std::is_integral_v<T>, "fetch_" #name " needs an integer");  \
    return SCYTHE_ATOMIC(name##_u)(object_, order, scope, operand);            \
  }                                                                            \
  T operator op## = (T operand) const noexcept {                               \
    return fetch_##name(operand) op operand;                                   \
  }
  SCYTHE_BITWISE(and, &)
  SCYTHE_BITWISE(or, |)
  SCYTHE_BITWISE(xor, ^)
#undef SCYTHE_BITWISE

#define SCYTHE_EXTREMUM(name)                                                  \
  SCYTHE_UPDATE(fetch_##name, T) {                                             \
    static_assert(!is_pointer, "fetch_" #name " needs a number");              \
    if constexpr (is_float)                                                    \
      return SCYTHE_ATOMIC(f##name##_f)(object_, order, scope, operand);       \
    else if constexpr (std::is_signed_v<T>)                                    \
      return SCYTHE_ATOMIC(s##name##_u)(object_, order, scope, operand);       \
    else                                                                       \
      return SCYTHE_ATOMIC(u##name##_u)(object_, order, scope, operand);       \
  }
  SCYTHE_EXTREMUM(min)
  SCYTHE_EXTREMUM(max)
#undef SCYTHE_EXTREMUM
#undef SCYTHE_UPDATE

private:
  /// What adding `operand` adds to the object's bits.
  static word scaled(difference_type operand) noexcept {
    if constexpr (is_pointer)
      return static_cast<word>(operand) * sizeof(std::remove_pointer_t<T>);
    else
      return static_cast<word>(operand);
  }

  /// Integers wrap, as atomic arithmetic does.
  static difference_type negated(difference_type operand) noexcept {
    if constexpr (is_float)
      return -operand;
    else
      return static_cast<difference_type>(-static_cast<word>(operand));
  }

  T *object_;
};

#undef SCYTHE_ATOMIC

} // namespace sycl

#endif
