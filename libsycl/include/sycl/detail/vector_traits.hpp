// Tells scalars, vectors and arrays apart without needing their definitions.

#ifndef SYCL_DETAIL_VECTOR_TRAITS_HPP
#define SYCL_DETAIL_VECTOR_TRAITS_HPP

#include <cstddef>

namespace sycl {

class half;
template <class T, int N>
class vec;
template <class T, std::size_t N>
class marray;

namespace detail {

/// T is const in a view that cannot be written through.
template <class T, int... Indices>
class swizzled_vec;

template <class T>
struct vector_traits {
  static constexpr bool is_vec = false;
  static constexpr bool is_marray = false;
  static constexpr std::size_t size = 1;
  using element = T;
  template <class U>
  using rebind = U;
};

template <class T, int N>
struct vector_traits<vec<T, N>> {
  static constexpr bool is_vec = true;
  static constexpr bool is_marray = false;
  static constexpr std::size_t size = N;
  using element = T;
  template <class U>
  using rebind = vec<U, N>;
};

template <class T, std::size_t N>
struct vector_traits<marray<T, N>> {
  static constexpr bool is_vec = false;
  static constexpr bool is_marray = true;
  static constexpr std::size_t size = N;
  using element = T;
  template <class U>
  using rebind = marray<U, N>;
};

template <class T, int... Indices>
struct vector_traits<swizzled_vec<T, Indices...>>
    : vector_traits<vec<T, sizeof...(Indices)>> {};
template <class T, int... Indices>
struct vector_traits<swizzled_vec<const T, Indices...>>
    : vector_traits<vec<T, sizeof...(Indices)>> {};
template <class T>
struct vector_traits<const T> : vector_traits<T> {};

} // namespace detail
} // namespace sycl

#endif
