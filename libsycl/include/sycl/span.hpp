// C++20's view of contiguous elements, for C++17 too.

#ifndef SYCL_SPAN_HPP
#define SYCL_SPAN_HPP

#include <version>

#ifdef __cpp_lib_span

#include <span>

// One template, so that the name is not ambiguous with both namespaces open.
namespace sycl {
using std::as_bytes;
using std::as_writable_bytes;
using std::dynamic_extent;
using std::span;
} // namespace sycl

#else

#include <array>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace sycl {

inline constexpr std::size_t dynamic_extent = static_cast<std::size_t>(-1);

template <class T, std::size_t Extent = dynamic_extent>
class span;

namespace detail {

/// The extent that a range's type fixes.
template <class Range>
inline constexpr std::size_t extent_of = dynamic_extent;
template <class T, std::size_t N>
inline constexpr std::size_t extent_of<T[N]> = N;
template <class T, std::size_t N>
inline constexpr std::size_t extent_of<std::array<T, N>> = N;
template <class T, std::size_t N>
inline constexpr std::size_t extent_of<span<T, N>> = N;

template <class Range>
inline constexpr std::size_t range_extent =
    extent_of<std::remove_const_t<std::remove_reference_t<Range>>>;

template <class Range, class = decltype(std::size(std::declval<Range &>()))>
using range_element_t =
    std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;

template <class Range>
inline constexpr bool is_span = false;
template <class T, std::size_t N>
inline constexpr bool is_span<span<T, N>> = true;

/// Takes no room when the extent is fixed.
template <std::size_t Extent>
struct span_size {
  constexpr explicit span_size(std::size_t) noexcept {}
  constexpr std::size_t size() const noexcept { return Extent; }
};
template <>
struct span_size<dynamic_extent> {
  constexpr explicit span_size(std::size_t size) noexcept : size_(size) {}
  constexpr std::size_t size() const noexcept { return size_; }

private:
  std::size_t size_;
};

} // namespace detail

template <class T, std::size_t Extent>
class span : detail::span_size<Extent> {
  using base = detail::span_size<Extent>;

  /// Only a view of constants may be made of a temporary that owns them.
  template <class Range>
  static constexpr bool can_view =
      std::is_convertible_v<detail::range_element_t<Range> (*)[], T (*)[]> &&
      (std::is_const_v<T> || std::is_lvalue_reference_v<Range> ||
       detail::is_span<std::decay_t<Range>>);

public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using const_pointer = const T *;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using reverse_iterator = std::reverse_iterator<iterator>;

  static constexpr size_type extent = Extent;

  template <size_type E = Extent,
            std::enable_if_t<E == 0 || E == dynamic_extent, int> = 0>
  constexpr span() noexcept : base(0), data_(nullptr) {}
  constexpr span(pointer first, size_type count) : base(count), data_(first) {}

  /// C++17 cannot tell whether an iterator is contiguous; this one must be.
  template <class Iterator,
            class Pointer = decltype(std::declval<Iterator>().operator->()),
            std::enable_if_t<std::is_convertible_v<Pointer, pointer>, int> = 0>
  constexpr span(Iterator first, size_type count)
      : span(first.operator->(), count) {}

  /// A template, so that a count of 0 is not taken for a null pointer.
  template <class Iterator, class End,
            std::enable_if_t<!std::is_convertible_v<End, size_type> &&
                                 std::is_convertible_v<Iterator, End>,
                             int> = 0>
  constexpr span(Iterator first, End last)
      : span(first, static_cast<size_type>(last - first)) {}

  template <class Range, class = detail::range_element_t<Range>,
            std::enable_if_t<can_view<Range> &&
                                 (Extent == dynamic_extent ||
                                  Extent == detail::range_extent<Range>),
                             int> = 0>
  constexpr span(Range &&range) : span(std::data(range), std::size(range)) {}
  template <class Range, class = detail::range_element_t<Range>,
            std::enable_if_t<can_view<Range> && Extent != dynamic_extent &&
                                 detail::range_extent<Range> == dynamic_extent,
                             int> = 0>
  constexpr explicit span(Range &&range) : span(std::data(range), Extent) {}

  using base::size;
  constexpr size_type size_bytes() const noexcept { return size() * sizeof(T); }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }

  constexpr pointer data() const noexcept { return data_; }
  constexpr reference operator[](size_type index) const { return data_[index]; }
  constexpr reference front() const { return data_[0]; }
  constexpr reference back() const { return data_[size() - 1]; }

  constexpr iterator begin() const noexcept { return data_; }
  constexpr iterator end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept {
    return reverse_iterator(end());
  }
  constexpr reverse_iterator rend() const noexcept {
    return reverse_iterator(begin());
  }

  template <size_type Count>
  constexpr span<T, Count> first() const {
    return subspan<0, Count>();
  }
  template <size_type Count>
  constexpr span<T, Count> last() const {
    static_assert(Count <= Extent, "the span has fewer elements than that");
    return {end() - Count, Count};
  }
  template <size_type Offset, size_type Count = dynamic_extent>
  constexpr auto subspan() const {
    static_assert(Offset <= Extent &&
                      (Count == dynamic_extent || Count <= Extent - Offset),
                  "the span has fewer elements than that");
    constexpr bool is_rest_of_fixed =
        Count == dynamic_extent && Extent != dynamic_extent;
    return span<T, (is_rest_of_fixed ? Extent - Offset : Count)>(
        subspan(Offset, Count));
  }

  constexpr span<T> first(size_type count) const { return {data_, count}; }
  constexpr span<T> last(size_type count) const {
    return {end() - count, count};
  }
  constexpr span<T> subspan(size_type offset,
                            size_type count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }

private:
  pointer data_;
};

template <class Iterator, class EndOrCount>
span(Iterator first, EndOrCount)
    -> span<std::remove_reference_t<decltype(*first)>>;
template <class Range>
span(Range &&)
    -> span<detail::range_element_t<Range>, detail::range_extent<Range>>;

template <class T, std::size_t N>
span<const std::byte, N == dynamic_extent ? N : N * sizeof(T)>
as_bytes(span<T, N> view) noexcept {
  return {reinterpret_cast<const std::byte *>(view.data()), view.size_bytes()};
}

template <class T, std::size_t N,
          std::enable_if_t<!std::is_const_v<T>, int> = 0>
span<std::byte, N == dynamic_extent ? N : N * sizeof(T)>
as_writable_bytes(span<T, N> view) noexcept {
  return {reinterpret_cast<std::byte *>(view.data()), view.size_bytes()};
}

} // namespace sycl

#endif

#endif
