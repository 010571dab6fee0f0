// Which types a kernel may take. The front end asks this trait.

#ifndef SYCL_DEVICE_COPYABLE_HPP
#define SYCL_DEVICE_COPYABLE_HPP

#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace sycl {

template <class T>
struct is_device_copyable
    : std::conditional_t<std::is_array_v<T>,
                         is_device_copyable<std::remove_all_extents_t<T>>,
                         std::is_trivially_copyable<T>> {};

template <class T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

namespace detail {
template <class... Ts>
using all_device_copyable =
    std::bool_constant<(is_device_copyable_v<Ts> && ...)>;
} // namespace detail

template <class T>
struct is_device_copyable<const T> : is_device_copyable<T> {};
template <class T>
struct is_device_copyable<volatile T> : is_device_copyable<T> {};
template <class T>
struct is_device_copyable<const volatile T> : is_device_copyable<T> {};
template <class T, std::size_t Size>
struct is_device_copyable<std::array<T, Size>>
    : std::bool_constant<Size == 0 || is_device_copyable_v<T>> {};
template <class T>
struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <class First, class Second>
struct is_device_copyable<std::pair<First, Second>>
    : detail::all_device_copyable<First, Second> {};
template <class... Ts>
struct is_device_copyable<std::tuple<Ts...>>
    : detail::all_device_copyable<Ts...> {};
template <class... Ts>
struct is_device_copyable<std::variant<Ts...>>
    : detail::all_device_copyable<Ts...> {};

} // namespace sycl

#endif
