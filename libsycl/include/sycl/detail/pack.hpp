// A tuple that is trivially copyable if its elements are, and cheap to compile.

#ifndef SYCL_DETAIL_PACK_HPP
#define SYCL_DETAIL_PACK_HPP

#include <cstddef>
#include <utility>

namespace sycl::detail {

template <std::size_t Index, class T>
struct pack_element {
  T value;
};

template <class Indices, class... Ts>
struct indexed_pack;
template <std::size_t... Index, class... Ts>
struct indexed_pack<std::index_sequence<Index...>, Ts...>
    : pack_element<Index, Ts>... {};

template <class... Ts>
using pack = indexed_pack<std::index_sequence_for<Ts...>, Ts...>;

template <std::size_t Index, class T>
constexpr T &element_of(pack_element<Index, T> &element) noexcept {
  return element.value;
}
template <std::size_t Index, class T>
constexpr const T &element_of(const pack_element<Index, T> &element) noexcept {
  return element.value;
}

} // namespace sycl::detail

#endif
