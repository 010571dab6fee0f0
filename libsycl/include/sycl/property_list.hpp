// The list of properties that a constructor takes.

#ifndef SYCL_PROPERTY_LIST_HPP
#define SYCL_PROPERTY_LIST_HPP

#include <sycl/exception.hpp>
#include <sycl/properties.hpp>

#include <type_traits>

namespace sycl {
namespace detail {

[[noreturn]] inline void throw_missing_property() {
  throw_error(errc::invalid, "the object was not constructed with this "
                             "property; check with has_property() first");
}

template <class Property>
Property get_property_of(property_set properties) {
  if ((properties & Property::bit) == 0)
    throw_missing_property();
  if constexpr (std::is_empty_v<Property>)
    return {};
  else
    return Property::read_from(properties);
}

} // namespace detail

class property_list {
public:
  template <class... Properties,
            class = std::enable_if_t<(is_property_v<Properties> && ...)>>
  constexpr property_list(Properties... properties) {
    (add(properties), ...);
  }

  template <class Property>
  constexpr bool has_property() const noexcept {
    return (bits_ & Property::bit) != 0;
  }

  template <class Property>
  Property get_property() const {
    return detail::get_property_of<Property>(bits_);
  }

  /// What libsycl is given, so that the list's layout is no part of its ABI.
  constexpr detail::property_set bits() const noexcept { return bits_; }

private:
  template <class Property>
  constexpr void add(const Property &property) {
    bits_ |= Property::bit;
    if constexpr (!std::is_empty_v<Property>)
      bits_ = property.add_to(bits_);
  }

  detail::property_set bits_ = 0;
};

namespace detail {

/// Gives a class the property queries of the specification.
class property_owner {
public:
  template <class Property>
  bool has_property() const noexcept {
    return properties_.has_property<Property>();
  }
  template <class Property>
  Property get_property() const {
    return properties_.get_property<Property>();
  }

protected:
  property_owner() = default;
  explicit property_owner(const property_list &properties)
      : properties_(properties) {}

private:
  property_list properties_;
};

} // namespace detail
} // namespace sycl

#endif
