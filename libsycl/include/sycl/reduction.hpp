// Describes a reduction, to be passed to parallel_for.

#ifndef SYCL_REDUCTION_HPP
#define SYCL_REDUCTION_HPP

#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/light_traits.hpp>
#include <sycl/detail/reduction_spans.hpp>
#include <sycl/exception.hpp>
#include <sycl/functional.hpp>
#include <sycl/property_list.hpp>
#include <sycl/reducer.hpp>
#include <sycl/span.hpp>

#include <cstddef>
#include <string>
#include <type_traits>

namespace sycl {

class handler;

namespace detail {

template <class T, class BinaryOperation>
using if_combiner = std::enable_if_t<
    is_callable_v<const BinaryOperation &, const T &, const T &>, int>;

inline bool discards_original(const property_list &properties) noexcept {
  return properties.has_property<property::reduction::initialize_to_identity>();
}

template <class T, int Dimensions, class Allocator>
T *require_variable(buffer<T, Dimensions, Allocator> &variable, handler &cgh,
                    const property_list &properties) {
  if (variable.size() != 1)
    throw_error(errc::invalid,
                ("a reduction's buffer must hold exactly one element, not " +
                 std::to_string(variable.size()) +
                 "; reduce an array through a sycl::span of USM")
                    .c_str());
  return accessor(variable, cgh, read_write,
                  discards_original(properties) ? property_list(no_init)
                                                : property_list())
      .template get_multi_ptr<access::decorated::no>()
      .get();
}

} // namespace detail

template <class T, class BinaryOperation,
          detail::if_combiner<T, BinaryOperation> = 0>
auto reduction(T *variable, const detail::non_deduced_t<T> &identity,
               BinaryOperation combiner, const property_list &properties = {}) {
  return detail::reduction_variable<T, BinaryOperation, true>{
      variable, identity, combiner, detail::discards_original(properties)};
}

template <class T, class BinaryOperation,
          detail::if_combiner<T, BinaryOperation> = 0>
auto reduction(T *variable, BinaryOperation combiner,
               const property_list &properties = {}) {
  if constexpr (has_known_identity_v<BinaryOperation, T>) {
    return sycl::reduction(variable, known_identity_v<BinaryOperation, T>,
                           combiner, properties);
  } else {
    if (detail::discards_original(properties))
      detail::throw_error(
          errc::invalid,
          "initialize_to_identity was given to a reduction whose operation has "
          "no known identity; pass the identity to sycl::reduction");
    return detail::reduction_variable<T, BinaryOperation, false>{
        variable, {}, combiner, false};
  }
}

template <class T, std::size_t Extent, class BinaryOperation,
          std::enable_if_t<Extent != dynamic_extent, int> = 0,
          detail::if_combiner<T, BinaryOperation> = 0>
auto reduction(span<T, Extent> variables,
               const detail::non_deduced_t<T> &identity,
               BinaryOperation combiner, const property_list &properties = {}) {
  return detail::make_span_reduction<Extent>(
      sycl::reduction(variables.data(), identity, combiner, properties));
}

template <class T, std::size_t Extent, class BinaryOperation,
          std::enable_if_t<Extent != dynamic_extent, int> = 0,
          detail::if_combiner<T, BinaryOperation> = 0>
auto reduction(span<T, Extent> variables, BinaryOperation combiner,
               const property_list &properties = {}) {
  return detail::make_span_reduction<Extent>(
      sycl::reduction(variables.data(), combiner, properties));
}

template <class T, int Dimensions, class Allocator, class BinaryOperation,
          detail::if_combiner<T, BinaryOperation> = 0>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler &cgh,
               const detail::non_deduced_t<T> &identity,
               BinaryOperation combiner, const property_list &properties = {}) {
  return sycl::reduction(detail::require_variable(variable, cgh, properties),
                         identity, combiner, properties);
}

template <class T, int Dimensions, class Allocator, class BinaryOperation,
          detail::if_combiner<T, BinaryOperation> = 0>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler &cgh,
               BinaryOperation combiner, const property_list &properties = {}) {
  return sycl::reduction(detail::require_variable(variable, cgh, properties),
                         combiner, properties);
}

} // namespace sycl

#endif
