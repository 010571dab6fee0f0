// sycl_ext_oneapi_properties: lists of properties that are part of a type.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_PROPERTIES_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_PROPERTIES_HPP

#include <type_traits>

#define SYCL_EXT_ONEAPI_PROPERTIES 1

namespace sycl {
namespace detail {

/// The base of every key. Each has its own rank, by which lists are sorted.
template <int Rank>
struct property_key {
  static constexpr int rank = Rank;
};

template <class... Parameters>
struct property_parameters {};
template <class T>
struct property_parameters<T> {
  using value_t = T;
};
template <class T, T Value>
struct property_parameters<std::integral_constant<T, Value>> {
  using value_t = std::integral_constant<T, Value>;
  static constexpr T value = Value;
};

/// Sorted.
template <class... Values>
struct property_values {};

template <class Head, class... Tail>
property_values<Head, Tail...> prepend(Head, property_values<Tail...>);

template <class Value>
property_values<Value> operator+(Value, property_values<>);
template <class Value, class Head, class... Tail>
auto operator+(Value added, property_values<Head, Tail...>) {
  static_assert(Value::key_t::rank != Head::key_t::rank,
                "a list can hold each property once");
  if constexpr (Value::key_t::rank < Head::key_t::rank)
    return property_values<Value, Head, Tail...>();
  else
    return decltype(prepend(Head(), added + property_values<Tail...>()))();
}

} // namespace detail

namespace ext::oneapi::experimental {

template <class Key, class... Parameters>
struct property_value : sycl::detail::property_parameters<Parameters...> {
  using key_t = Key;
};

template <class Key, class... A, class... B>
constexpr bool operator==(property_value<Key, A...> a,
                          property_value<Key, B...> b) {
  return std::is_same_v<decltype(a), decltype(b)>;
}
template <class Key, class... A, class... B>
constexpr bool operator!=(property_value<Key, A...> a,
                          property_value<Key, B...> b) {
  return !(a == b);
}

template <class T, class = void>
struct is_property_key : std::false_type {};
template <class T>
struct is_property_key<
    T,
    std::enable_if_t<std::is_base_of_v<sycl::detail::property_key<T::rank>, T>>>
    : std::true_type {};
template <class T>
inline constexpr bool is_property_key_v = is_property_key<T>::value;

template <class T>
struct is_property_value : std::false_type {};
template <class Key, class... Parameters>
struct is_property_value<property_value<Key, Parameters...>>
    : is_property_key<Key> {};
template <class T>
inline constexpr bool is_property_value_v = is_property_value<T>::value;

template <class Key, class Object>
struct is_property_key_of : std::false_type {};
template <class Key, class Object>
inline constexpr bool is_property_key_of_v =
    is_property_key_of<Key, Object>::value;

template <class Value, class Object>
struct is_property_value_of : std::false_type {};
template <class Key, class... Parameters, class Object>
struct is_property_value_of<property_value<Key, Parameters...>, Object>
    : is_property_key_of<Key, Object> {};
template <class Value, class Object>
inline constexpr bool is_property_value_of_v =
    is_property_value_of<Value, Object>::value;

template <class List>
class properties;

template <class... Values>
class properties<sycl::detail::property_values<Values...>> {
  struct all : Values... {};

  template <class Value>
  static constexpr bool holds = (... || std::is_same_v<Value, Values>);

  template <class Key, class... Parameters>
  static constexpr auto find(const property_value<Key, Parameters...> &value) {
    return value;
  }

public:
  template <class... Given, std::enable_if_t<(... && holds<Given>), int> = 0>
  constexpr properties(Given...) {}

  template <class Key>
  static constexpr bool has_property() {
    return (... || std::is_same_v<Key, typename Values::key_t>);
  }

  template <class Key>
  static constexpr auto get_property() {
    static_assert(has_property<Key>(), "the list lacks this property");
    return find<Key>(all());
  }
};

template <class... Values,
          std::enable_if_t<(... && is_property_value_v<Values>), int> = 0>
properties(Values...)
    -> properties<decltype((Values() + ... +
                            sycl::detail::property_values<>()))>;

using empty_properties_t = properties<sycl::detail::property_values<>>;

template <class T>
struct is_property_list : std::false_type {};
template <class List>
struct is_property_list<properties<List>> : std::true_type {};
template <class T>
inline constexpr bool is_property_list_v = is_property_list<T>::value;

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
