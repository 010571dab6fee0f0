// Describes a function type by what a call depends on, so that declarations
// with different names for their types can be compared.

#ifndef SCYTHE_TEST_ABI_SHAPE_HPP
#define SCYTHE_TEST_ABI_SHAPE_HPP

#include <string>
#include <type_traits>

namespace test {

/// Integers and pointers travel alike.
template <class T>
std::string value_shape() {
  return (std::is_floating_point_v<T> ? "f" : "i") + std::to_string(sizeof(T));
}

/// A pointer to a scalar also shows the size of what the callee reads or
/// writes.
template <class T>
std::string parameter_shape() {
  using pointee = std::remove_pointer_t<T>;
  if constexpr (std::is_pointer_v<T> && std::is_scalar_v<pointee>)
    return "*" + value_shape<pointee>();
  else
    return value_shape<T>();
}

template <class Result, class... Parameters>
std::string abi_shape(Result (*)(Parameters...)) {
  return (value_shape<Result>() + ... + (" " + parameter_shape<Parameters>()));
}

} // namespace test

#define EXPECT_SAME_ABI(ours, symbol)                                          \
  EXPECT_EQ(test::abi_shape(ours),                                             \
            test::abi_shape(static_cast<decltype(&(symbol))>(nullptr)))        \
      << #symbol;

#define EXPECT_SAME_VALUE(constant, vendor_name, value)                        \
  EXPECT_EQ(static_cast<long>(vendor_name), (value)) << #vendor_name;

#endif
