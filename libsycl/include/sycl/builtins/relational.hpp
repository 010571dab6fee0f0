// The relational functions, for float and double.

#ifndef SYCL_BUILTINS_RELATIONAL_HPP
#define SYCL_BUILTINS_RELATIONAL_HPP

#include <sycl/detail/builtin_types.hpp>

#include <functional>

namespace sycl {
namespace detail::scalar {

template <class T>
bool isordered(T x, T y) noexcept {
  return !__builtin_isunordered(x, y);
}

} // namespace detail::scalar

// The built-ins return int.
#define SCYTHE_PREDICATE(name, arity)                                          \
  SCYTHE_BUILTIN(name, real_t, arity, !!__builtin_##name)
SCYTHE_PREDICATE(isfinite, 1)
SCYTHE_PREDICATE(isinf, 1)
SCYTHE_PREDICATE(isnan, 1)
SCYTHE_PREDICATE(isnormal, 1)
SCYTHE_PREDICATE(signbit, 1)
SCYTHE_PREDICATE(isgreater, 2)
SCYTHE_PREDICATE(isgreaterequal, 2)
SCYTHE_PREDICATE(isless, 2)
SCYTHE_PREDICATE(islessequal, 2)
SCYTHE_PREDICATE(islessgreater, 2)
SCYTHE_PREDICATE(isunordered, 2)
#undef SCYTHE_PREDICATE
SCYTHE_BUILTIN(isordered, real_t, 2, detail::scalar::isordered)
SCYTHE_BUILTIN(isequal, real_t, 2, std::equal_to<>{})
SCYTHE_BUILTIN(isnotequal, real_t, 2, std::not_equal_to<>{})

} // namespace sycl

#endif
