// The subscripts, sizes and iterators that all accessors share.

#ifndef SYCL_DETAIL_ARRAY_VIEW_HPP
#define SYCL_DETAIL_ARRAY_VIEW_HPP

#include <sycl/access.hpp>
#include <sycl/atomic.hpp>
#include <sycl/detail/light_traits.hpp>
#include <sycl/detail/strided_iterator.hpp>
#include <sycl/id.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/properties.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

namespace sycl::detail {

/// An accessor of no dimensions is stored as one of a single element.
template <int Dimensions>
inline constexpr int stored_dimensions = Dimensions == 0 ? 1 : Dimensions;

/// What a subscript makes of an element's address.
template <class T, access_mode Mode, access::address_space Space>
struct element_access {
  using result = T &;
  static result at(T *address) noexcept { return *address; }
};
template <class T, access::address_space Space>
struct element_access<T, access_mode::atomic, Space> {
  using result = atomic<T, Space>;
  static result at(T *address) noexcept {
    return result(multi_ptr<T, Space, access::decorated::legacy>(address));
  }
};

/// What `a[i]` gives on the way to `a[i][j]`: Given subscripts are in `linear`.
template <class T, class Element, int Dimensions, int Given>
struct partial_subscript {
  T *origin;
  range<Dimensions> array;
  std::size_t linear;

  decltype(auto) operator[](std::size_t index) const {
    std::size_t next = linear * array[Given] + index;
    if constexpr (Given + 1 == Dimensions)
      return Element::at(origin + next);
    else
      return partial_subscript<T, Element, Dimensions, Given + 1>{origin, array,
                                                                  next};
  }
};

/// Derived provides origin(), the address of the first element that it covers,
/// and array_range(), the size of the array that those elements lie in.
template <class Derived, class T, int Dimensions, class Element>
class array_view : public accessor_base {
  static constexpr int rank = stored_dimensions<Dimensions>;
  using element_result = typename Element::result;

  template <int D>
  using if_assignable =
      std::enable_if_t<D == 0 && std::is_reference_v<element_result> &&
                           !std::is_const_v<T>,
                       int>;

  template <class U>
  using iterator_of =
      std::conditional_t<rank == 1, U *, strided_iterator<U, rank>>;

  /// Integers, but not the ids and items that also convert to one.
  template <class Index>
  static constexpr bool is_subscript =
      Dimensions != 0 && converts_to_v<Index, std::size_t> &&
      !(std::is_class_v<Index> && converts_to_v<Index, id<1>>);

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using iterator = iterator_of<T>;
  using const_iterator = iterator_of<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  range<rank> get_range() const noexcept { return range_; }
  size_type size() const noexcept { return range_.size(); }
  size_type byte_size() const noexcept { return size() * sizeof(T); }
  size_type max_size() const noexcept { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const noexcept { return size() == 0; }
  size_type get_count() const noexcept { return size(); }
  size_type get_size() const noexcept { return byte_size(); }

  element_result operator[](id<rank> index) const {
    return Element::at(derived().origin() +
                       linearize(index, derived().array_range()));
  }

  template <class Index, std::enable_if_t<is_subscript<Index>, int> = 0>
  decltype(auto) operator[](const Index &index) const {
    return partial_subscript<T, Element, rank, 0>{
        derived().origin(), derived().array_range(),
        0}[static_cast<std::size_t>(index)];
  }

  operator std::conditional_t<Dimensions == 0, element_result, unavailable &>()
      const {
    return Element::at(derived().origin());
  }

  template <int D = Dimensions, if_assignable<D> = 0>
  const Derived &operator=(const T &value) const {
    *derived().origin() = value;
    return derived();
  }
  template <int D = Dimensions, if_assignable<D> = 0>
  const Derived &operator=(T &&value) const {
    *derived().origin() = std::move(value);
    return derived();
  }

  void swap(Derived &other) { std::swap(static_cast<Derived &>(*this), other); }

  iterator begin() const noexcept {
    if constexpr (rank == 1)
      return derived().origin();
    else
      return {derived().origin(), range_, derived().array_range()};
  }
  iterator end() const noexcept { return begin() + size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

protected:
  // Another base stands between this class and Derived.
  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility)
  array_view() = default;
  explicit array_view(range<rank> covered) noexcept : range_(covered) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

private:
  const Derived &derived() const noexcept {
    return static_cast<const Derived &>(*this);
  }

  range<rank> range_;
};

} // namespace sycl::detail

#endif
