// The list of properties that a constructor takes.

#ifndef SYCL_PROPERTY_LIST_HPP
#define SYCL_PROPERTY_LIST_HPP

#include <sycl/exception.hpp>
#include <sycl/properties.hpp>

#include <memory>
#include <type_traits>

namespace sycl {
namespace detail {

[[noreturn]] inline void throw_missing_property() {
  throw_error(errc::invalid, "the object was not constructed with this "
                             "property; check with has_property() first");
}

/// For an object that keeps no property's members.
template <class Property>
Property get_flag_property(bool is_present) {
  if constexpr (std::is_empty_v<Property>)
    if (is_present)
      return {};
  throw_missing_property();
}

} // namespace detail

/// The tag keeps it apart from the list of bits alone that older objects have.
class [[gnu::abi_tag("values")]] property_list {
public:
  template <class... Properties,
            class = std::enable_if_t<(is_property_v<Properties> && ...)>>
  property_list(Properties... properties)
      : bits_((detail::property_set{0} | ... | Properties::bit)) {
    (keep(properties), ...);
  }

  template <class Property>
  bool has_property() const noexcept {
    return (bits_ & Property::bit) != 0;
  }

  template <class Property>
  Property get_property() const {
    for (const link *each = values_.get(); each; each = each->next.get())
      if (each->bit == Property::bit)
        return static_cast<const value<Property> *>(each)->property;
    return detail::get_flag_property<Property>(has_property<Property>());
  }

  /// What libsycl is given, so that the list's layout is no part of its ABI.
  detail::property_set bits() const noexcept { return bits_; }

private:
  struct link {
    detail::property_set bit;
    std::shared_ptr<const link> next;
  };
  template <class Property>
  struct value : link {
    Property property;
  };

  template <class Property>
  void keep(const Property &property) {
    if constexpr (!std::is_empty_v<Property>)
      values_ = std::make_shared<value<Property>>(
          value<Property>{{Property::bit, values_}, property});
  }

  detail::property_set bits_;
  std::shared_ptr<const link> values_;
};

namespace detail {

/// Gives a class the property queries of the specification.
class property_owner {
public:
  template <class Property>
  bool has_property() const noexcept {
    return (properties_ & Property::bit) != 0;
  }
  template <class Property>
  Property get_property() const {
    return get_flag_property<Property>(has_property<Property>());
  }

protected:
  property_owner() = default;
  explicit property_owner(const property_list &properties)
      : properties_(properties.bits()) {}

private:
  property_set properties_ = 0;
};

} // namespace detail
} // namespace sycl

#endif
