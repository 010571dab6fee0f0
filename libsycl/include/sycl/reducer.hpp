// What a kernel adds its contributions to a reduction through.

#ifndef SYCL_REDUCER_HPP
#define SYCL_REDUCER_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/functional.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <class T, class BinaryOperation, int Dimensions, bool HasIdentity,
          class Target>
class reducer;

namespace detail {

/// The combination of some of a reduction's contributions.
template <class T, bool HasIdentity>
struct partial_result {
  static constexpr bool has_value = true;
  T value;

  partial_result(const T &first) : value(first) {}
};

/// With no identity to start from, it may be of none.
template <class T>
struct partial_result<T, false> {
  bool has_value;
  union {
    unsigned char zeros[sizeof(T)];
    T value;
  };

  partial_result() : has_value(false), zeros{} {}
  partial_result(const T &first) : has_value(true), value(first) {}
};

/// What sycl::reduction returns.
template <class T, class BinaryOperation, bool HasIdentity>
struct reduction_variable {
  using partial = partial_result<T, HasIdentity>;

  T *result;
  /// The combination of no contributions.
  partial empty;
  BinaryOperation operation;
  bool discards_original;

  partial start() const { return empty; }

  template <int Dimensions = 0, class Target>
  auto make_reducer(Target &own) const {
    return factory::make<
        reducer<T, BinaryOperation, Dimensions, HasIdentity, Target>>(*this,
                                                                      own);
  }

  partial combine(const partial &a, const partial &b) const {
    if (!a.has_value)
      return b;
    if (!b.has_value)
      return a;
    // Loops vectorise with these, and not with a comparison of floats.
    constexpr bool is_float =
        std::is_same_v<T, float> || std::is_same_v<T, double>;
    if constexpr (is_float && is_operation_v<minimum, BinaryOperation, T>)
      return __builtin_elementwise_minnum(a.value, b.value);
    else if constexpr (is_float && is_operation_v<maximum, BinaryOperation, T>)
      return __builtin_elementwise_maxnum(a.value, b.value);
    else
      return apply(a.value, b.value);
  }

  void store(const partial &total, std::size_t index = 0) const {
    if (total.has_value)
      result[index] =
          discards_original ? total.value : apply(result[index], total.value);
  }

private:
  T apply(const T &a, const T &b) const {
    // The specification leaves the order open, and saying so lets loops
    // vectorise.
#pragma clang fp reassociate(on)
    if constexpr (std::is_floating_point_v<T> &&
                  is_operation_v<plus, BinaryOperation, T>)
      return a + b;
    else if constexpr (std::is_floating_point_v<T> &&
                       is_operation_v<multiplies, BinaryOperation, T>)
      return a * b;
    else
      return static_cast<T>(operation(a, b));
  }
};

template <class T, class Op, bool HasIdentity>
void contribute(const reduction_variable<T, Op, HasIdentity> &variable,
                partial_result<T, HasIdentity> &own, const T &contribution) {
  own = variable.combine(own, contribution);
}

} // namespace detail

/// A Target takes the contributions. With a dimension, there is an array of
/// them.
template <class T, class BinaryOperation, int Dimensions = 0,
          bool HasIdentity = true,
          class Target = detail::partial_result<T, HasIdentity>>
class reducer {
  using variable = detail::reduction_variable<T, BinaryOperation, HasIdentity>;

  template <template <class> class Family, class Op>
  using if_operation =
      std::enable_if_t<Dimensions == 0 && detail::is_operation_v<Family, Op, T>,
                       int>;

public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer &) = delete;
  reducer &operator=(const reducer &) = delete;

  template <int D = Dimensions, std::enable_if_t<D == 0, int> = 0>
  reducer &combine(const T &contribution) {
    contribute(variable_, *target_, contribution);
    return *this;
  }

  template <int D = Dimensions, std::enable_if_t<D != 0, int> = 0>
  auto operator[](std::size_t index) const {
    return variable_.make_reducer(target_[index]);
  }

  template <bool Available = HasIdentity, std::enable_if_t<Available, int> = 0>
  T identity() const {
    return variable_.empty.value;
  }

#define SCYTHE_SHORTHAND(op, family)                                           \
  template <class Op = BinaryOperation, if_operation<family, Op> = 0>          \
  reducer &operator op(const T &contribution) {                                \
    return combine(contribution);                                              \
  }
  SCYTHE_SHORTHAND(+=, plus)
  SCYTHE_SHORTHAND(*=, multiplies)
  SCYTHE_SHORTHAND(&=, bit_and)
  SCYTHE_SHORTHAND(|=, bit_or)
  SCYTHE_SHORTHAND(^=, bit_xor)
#undef SCYTHE_SHORTHAND

  template <class Op = BinaryOperation, if_operation<plus, Op> = 0>
  reducer &operator++() {
    return combine(static_cast<T>(1));
  }
  template <class Op = BinaryOperation, if_operation<plus, Op> = 0>
  void operator++(int) {
    combine(static_cast<T>(1));
  }

private:
  friend detail::factory;

  reducer(detail::factory, const variable &reduction, Target &target) noexcept
      : variable_(reduction), target_(&target) {}

  const variable &variable_;
  Target *target_;
};

} // namespace sycl

#endif
