// What the targets of this compilation have, by the device table.

#ifndef SYCL_ASPECT_TRAITS_HPP
#define SYCL_ASPECT_TRAITS_HPP

#include <sycl/aspect.hpp>

#include <type_traits>

namespace sycl {
namespace detail {

/// The driver defines each of its macros as 1, or not at all.
#define SCYTHE_SPELL(text) #text
#define SCYTHE_IS_SET(macro) (sizeof(SCYTHE_SPELL(macro)) == sizeof("1"))

constexpr bool targets_have(aspect wanted, bool all) noexcept {
  switch (wanted) {
#define SCYTHE_CASE(name)                                                      \
  case aspect::name:                                                           \
    return all ? SCYTHE_IS_SET(__SYCL_ALL_DEVICES_HAVE_##name##__)             \
               : SCYTHE_IS_SET(__SYCL_ANY_DEVICE_HAS_##name##__) ||            \
                     SCYTHE_IS_SET(__SYCL_ANY_DEVICE_HAS_ANY_ASPECT__);
    SCYTHE_ASPECTS(SCYTHE_CASE)
#undef SCYTHE_CASE
  }
  return false;
}

#undef SCYTHE_IS_SET
#undef SCYTHE_SPELL

} // namespace detail

template <aspect Aspect>
struct any_device_has
    : std::bool_constant<detail::targets_have(Aspect, false)> {};
template <aspect Aspect>
inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;

template <aspect Aspect>
struct all_devices_have
    : std::bool_constant<detail::targets_have(Aspect, true)> {};
template <aspect Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

} // namespace sycl

#endif
