// The properties of the core specification.

#ifndef SYCL_PROPERTIES_HPP
#define SYCL_PROPERTIES_HPP

#include <cstdint>
#include <type_traits>

namespace sycl {

class queue;

namespace detail {

/// The bits of the properties in a list. Programs store the values. The high
/// half is libsycl's number for the members of those that have any.
using property_set = std::uint64_t;

struct property_base {};

/// A property of the classes derived from Owner, which a list holds as one bit.
/// One that has members also has add_to() and read_from().
template <int Bit, class Owner>
struct flag_property : property_base {
  using owner = Owner;
  static constexpr property_set bit = std::uint32_t{1} << Bit;
};

class buffer_base;
struct accessor_base {};
struct reduction_owner;

} // namespace detail

namespace property {
namespace queue {
struct in_order : detail::flag_property<0, sycl::queue> {};
struct enable_profiling : detail::flag_property<1, sycl::queue> {};
} // namespace queue

// The rest are in buffer_properties.hpp.
namespace buffer {
struct use_host_ptr : detail::flag_property<2, detail::buffer_base> {};
} // namespace buffer

namespace reduction {
struct initialize_to_identity
    : detail::flag_property<3, detail::reduction_owner> {};
} // namespace reduction

struct no_init : detail::flag_property<4, detail::accessor_base> {};
} // namespace property

inline constexpr property::no_init no_init{};

template <class Property>
struct is_property : std::is_base_of<detail::property_base, Property> {};
template <class Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <class Property, class Object, class = void>
struct is_property_of : std::false_type {};
template <class Property, class Object>
struct is_property_of<Property, Object,
                      std::enable_if_t<is_property_v<Property>>>
    : std::is_convertible<Object *, typename Property::owner *> {};
template <class Property, class Object>
inline constexpr bool is_property_of_v =
    is_property_of<Property, Object>::value;

} // namespace sycl

#endif
