// sycl_ext_oneapi_device_global: variables that each device has its own of.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_GLOBAL_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_GLOBAL_HPP

#include <sycl/detail/attributes.hpp>
#include <sycl/detail/device_global_fwd.hpp>
#include <sycl/ext/oneapi/experimental/properties.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

#define SYCL_EXT_ONEAPI_DEVICE_GLOBAL 1

namespace sycl {

class handler;

namespace ext::oneapi::experimental {

struct device_image_scope_key : sycl::detail::property_key<0> {
  using value_t = property_value<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope;

enum class host_access_enum : unsigned char { read, write, read_write, none };
struct host_access_key : sycl::detail::property_key<1> {
  template <host_access_enum Access>
  using value_t =
      property_value<host_access_key,
                     std::integral_constant<host_access_enum, Access>>;
};
template <host_access_enum Access>
inline constexpr host_access_key::value_t<Access> host_access;
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write =
    host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

// These two mean something to FPGAs alone.
enum class init_mode_enum : unsigned char { reprogram, reset };
struct init_mode_key : sycl::detail::property_key<2> {
  template <init_mode_enum Trigger>
  using value_t =
      property_value<init_mode_key,
                     std::integral_constant<init_mode_enum, Trigger>>;
};
template <init_mode_enum Trigger>
inline constexpr init_mode_key::value_t<Trigger> init_mode;
inline constexpr auto init_mode_reprogram =
    init_mode<init_mode_enum::reprogram>;
inline constexpr auto init_mode_reset = init_mode<init_mode_enum::reset>;

struct implement_in_csr_key : sycl::detail::property_key<3> {
  template <bool Enable>
  using value_t =
      property_value<implement_in_csr_key, std::bool_constant<Enable>>;
};
template <bool Enable>
inline constexpr implement_in_csr_key::value_t<Enable> implement_in_csr;
inline constexpr auto implement_in_csr_on = implement_in_csr<true>;
inline constexpr auto implement_in_csr_off = implement_in_csr<false>;

template <class Key, class T, class Properties>
struct is_property_key_of<Key, device_global<T, Properties>>
    : std::disjunction<std::is_same<Key, device_image_scope_key>,
                       std::is_same<Key, host_access_key>,
                       std::is_same<Key, init_mode_key>,
                       std::is_same<Key, implement_in_csr_key>> {};

/// The compiler knows this class by its name. The host's object holds the
/// initial value. In a kernel, `this` points to the device's copy.
template <class T, class Properties = empty_properties_t>
class device_global {
  static_assert(std::is_trivially_destructible_v<T>,
                "a device_global's type must be trivially destructible");
  static_assert(is_property_list_v<Properties>,
                "give the properties as decltype(properties{...})");

  template <class U, class P>
  static std::true_type is_one(const device_global<U, P> *);
  static std::false_type is_one(...);

public:
  using element_type = std::remove_extent_t<T>;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wmissing-braces"
#pragma clang diagnostic ignored "-Wmissing-field-initializers"
  constexpr device_global() : value_{} {}
  template <class First, class... Rest,
            std::enable_if_t<
                !decltype(is_one(std::declval<std::decay_t<First> *>()))::value,
                int> = 0>
  constexpr explicit device_global(First &&first, Rest &&...rest)
      : value_{std::forward<First>(first), std::forward<Rest>(rest)...} {}
#pragma clang diagnostic pop

  /// Both take the other's initial value.
  constexpr device_global(const device_global &) = default;
  template <class U, class P,
            std::enable_if_t<std::is_convertible_v<U, T>, int> = 0>
  constexpr device_global(const device_global<U, P> &other)
      : value_(other.value_) {}

  device_global(const device_global &&) = delete;
  device_global &operator=(const device_global &) = delete;
  device_global &operator=(const device_global &&) = delete;

  device_global &operator=(const T &value) noexcept {
    static_assert(!std::is_const_v<T>, "only the host can write to it");
    if constexpr (std::is_array_v<T>)
      __builtin_memmove(value_, value, sizeof(T));
    else
      value_ = value;
    return *this;
  }

  T &get() noexcept { return value_; }
  const T &get() const noexcept { return value_; }
  operator T &() noexcept { return value_; }
  operator const T &() const noexcept { return value_; }

  template <access::decorated Decorated>
  multi_ptr<T, access::address_space::global_space, Decorated>
  get_multi_ptr() noexcept {
    return address_space_cast<access::address_space::global_space, Decorated>(
        &get());
  }
  template <access::decorated Decorated>
  multi_ptr<const T, access::address_space::global_space, Decorated>
  get_multi_ptr() const noexcept {
    return address_space_cast<access::address_space::global_space, Decorated>(
        &get());
  }

  template <class U = T>
  auto operator[](std::ptrdiff_t index) noexcept
      -> decltype(std::declval<U &>()[index]) {
    return get()[index];
  }
  template <class U = T>
  auto operator[](std::ptrdiff_t index) const noexcept
      -> decltype(std::declval<const U &>()[index]) {
    return get()[index];
  }

  T &operator->() noexcept { return value_; }
  const T &operator->() const noexcept { return value_; }

  template <class Key>
  static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <class Key>
  static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }

private:
  template <class, class>
  friend class device_global;
  friend class sycl::handler;

  static constexpr bool allows(host_access_enum wanted) {
    if constexpr (has_property<host_access_key>()) {
      constexpr host_access_enum given = get_property<host_access_key>().value;
      return given == wanted || given == host_access_enum::read_write;
    }
    return true;
  }

  sycl::detail::variable_part read_part(std::size_t element_size,
                                        std::size_t count,
                                        std::size_t start) const {
    static_assert(allows(host_access_enum::read),
                  "its host_access property rules out copies from it");
    return {this, sizeof(T), alignof(T), element_size, count, start};
  }
  sycl::detail::variable_part
  written_part(std::size_t element_size, std::size_t count, std::size_t start) {
    static_assert(allows(host_access_enum::write),
                  "its host_access property rules out copies to it");
    return {this, sizeof(T), alignof(T), element_size, count, start};
  }

  /// The host can write even to a const T, so no compiler may fold it.
  std::remove_const_t<T> value_;
};

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
