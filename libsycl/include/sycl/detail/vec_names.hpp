// The named elements and named swizzles of a vec or a swizzle.
//
// The classes form one chain of bases, so that a type has just the names that
// its size allows, and stays as large as its elements under every ABI.

#ifndef SYCL_DETAIL_VEC_NAMES_HPP
#define SYCL_DETAIL_VEC_NAMES_HPP

#include <sycl/detail/elementwise_operators.hpp>

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4;
  static constexpr int s5 = 5, s6 = 6, s7 = 7, s8 = 8, s9 = 9;
  // NOLINTNEXTLINE(readability-identifier-naming)
  static constexpr int sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

namespace detail {

/// Defines `name()`, const and not, as a call of a member of Self.
#define SCYTHE_NAME(name, ...)                                                 \
  constexpr decltype(auto) name() {                                            \
    return static_cast<Self *>(this)->__VA_ARGS__;                             \
  }                                                                            \
  constexpr decltype(auto) name() const {                                      \
    return static_cast<const Self *>(this)->__VA_ARGS__;                       \
  }
#define SCYTHE_ELEMENT(name) SCYTHE_NAME(name, operator[](elem::name))

// NOLINTBEGIN(bugprone-crtp-constructor-accessibility): vec_interface guards.
template <class Self, int N>
struct simple_swizzles : elementwise_operators {};

#ifdef SYCL_SIMPLE_SWIZZLES
// Every word of two to four of the letters that are passed last.
#define SCYTHE_WORD(name, ...)                                                 \
  SCYTHE_NAME(name, template swizzle<__VA_ARGS__>())
#define SCYTHE_WORDS_FROM_4(i, j, k, l)                                        \
  SCYTHE_WORD(i##j##k##l, elem::i, elem::j, elem::k, elem::l)
#define SCYTHE_WORDS_FROM_3(i, j, k, p, q, r, s)                               \
  SCYTHE_WORD(i##j##k, elem::i, elem::j, elem::k)                              \
  SCYTHE_WORDS_FROM_4(i, j, k, p)                                              \
  SCYTHE_WORDS_FROM_4(i, j, k, q)                                              \
  SCYTHE_WORDS_FROM_4(i, j, k, r)                                              \
  SCYTHE_WORDS_FROM_4(i, j, k, s)
#define SCYTHE_WORDS_FROM_2(i, j, p, q, r, s)                                  \
  SCYTHE_WORD(i##j, elem::i, elem::j)                                          \
  SCYTHE_WORDS_FROM_3(i, j, p, p, q, r, s)                                     \
  SCYTHE_WORDS_FROM_3(i, j, q, p, q, r, s)                                     \
  SCYTHE_WORDS_FROM_3(i, j, r, p, q, r, s)                                     \
  SCYTHE_WORDS_FROM_3(i, j, s, p, q, r, s)
#define SCYTHE_WORDS_FROM_1(i, p, q, r, s)                                     \
  SCYTHE_WORDS_FROM_2(i, p, p, q, r, s)                                        \
  SCYTHE_WORDS_FROM_2(i, q, p, q, r, s)                                        \
  SCYTHE_WORDS_FROM_2(i, r, p, q, r, s)                                        \
  SCYTHE_WORDS_FROM_2(i, s, p, q, r, s)
#define SCYTHE_WORDS(p, q, r, s)                                               \
  SCYTHE_WORDS_FROM_1(p, p, q, r, s)                                           \
  SCYTHE_WORDS_FROM_1(q, p, q, r, s)                                           \
  SCYTHE_WORDS_FROM_1(r, p, q, r, s)                                           \
  SCYTHE_WORDS_FROM_1(s, p, q, r, s)

// Bodies are instantiated on use, and swizzle() then refuses a missing element.
template <class Self>
struct simple_swizzles<Self, 1> : elementwise_operators {
  SCYTHE_WORDS(x, y, z, w)
};
template <class Self>
struct simple_swizzles<Self, 2> : simple_swizzles<Self, 1> {};
template <class Self>
struct simple_swizzles<Self, 3> : simple_swizzles<Self, 1> {};
template <class Self>
struct simple_swizzles<Self, 4> : simple_swizzles<Self, 1> {
  SCYTHE_WORDS(r, g, b, a)
};

#undef SCYTHE_WORDS
#undef SCYTHE_WORDS_FROM_1
#undef SCYTHE_WORDS_FROM_2
#undef SCYTHE_WORDS_FROM_3
#undef SCYTHE_WORDS_FROM_4
#undef SCYTHE_WORD
#endif

/// The letters of the first Count of N elements.
template <class Self, int N, int Count = N>
struct lettered_elements : simple_swizzles<Self, N> {};
template <class Self, int N>
struct lettered_elements<Self, N, 1> : simple_swizzles<Self, N> {
  SCYTHE_ELEMENT(x)
};
template <class Self, int N>
struct lettered_elements<Self, N, 2> : lettered_elements<Self, N, 1> {
  SCYTHE_ELEMENT(y)
};
template <class Self, int N>
struct lettered_elements<Self, N, 3> : lettered_elements<Self, N, 2> {
  SCYTHE_ELEMENT(z)
};
template <class Self, int N>
struct lettered_elements<Self, N, 4> : lettered_elements<Self, N, 3> {
  SCYTHE_ELEMENT(w)
  SCYTHE_ELEMENT(r)
  SCYTHE_ELEMENT(g)
  SCYTHE_ELEMENT(b)
  SCYTHE_ELEMENT(a)
};

/// Every name of a type with N elements, once Count has reached N.
template <class Self, int N, int Count = N>
struct vec_names : lettered_elements<Self, N> {
  SCYTHE_ELEMENT(s0)
};
template <class Self, int N>
struct vec_names<Self, N, 2> : vec_names<Self, N, 1> {
  SCYTHE_ELEMENT(s1)

  constexpr auto lo() { return pick<0, 1>(self(), half_of()); }
  constexpr auto lo() const { return pick<0, 1>(self(), half_of()); }
  constexpr auto hi() { return pick<half_size, 1>(self(), half_of()); }
  constexpr auto hi() const { return pick<half_size, 1>(self(), half_of()); }
  constexpr auto even() { return pick<0, 2>(self(), half_of()); }
  constexpr auto even() const { return pick<0, 2>(self(), half_of()); }
  constexpr auto odd() { return pick<1, 2>(self(), half_of()); }
  constexpr auto odd() const { return pick<1, 2>(self(), half_of()); }

private:
  static constexpr int half_size = (N + 1) / 2;
  using half_of = std::make_integer_sequence<int, half_size>;

  constexpr Self &self() { return static_cast<Self &>(*this); }
  constexpr const Self &self() const {
    return static_cast<const Self &>(*this);
  }

  template <int First, int Step, class Source, int... Is>
  static constexpr auto pick(Source &source,
                             std::integer_sequence<int, Is...>) {
    return source.template view<(First + Step * Is)...>();
  }
};
template <class Self, int N>
struct vec_names<Self, N, 3> : vec_names<Self, N, 2> {
  SCYTHE_ELEMENT(s2)
};
template <class Self, int N>
struct vec_names<Self, N, 4> : vec_names<Self, N, 3> {
  SCYTHE_ELEMENT(s3)
};
template <class Self, int N>
struct vec_names<Self, N, 8> : vec_names<Self, N, 4> {
  SCYTHE_ELEMENT(s4)
  SCYTHE_ELEMENT(s5)
  SCYTHE_ELEMENT(s6)
  SCYTHE_ELEMENT(s7)
};
template <class Self, int N>
struct vec_names<Self, N, 16> : vec_names<Self, N, 8> {
  SCYTHE_ELEMENT(s8)
  SCYTHE_ELEMENT(s9)
  // NOLINTBEGIN(readability-identifier-naming)
  SCYTHE_ELEMENT(sA)
  SCYTHE_ELEMENT(sB)
  SCYTHE_ELEMENT(sC)
  SCYTHE_ELEMENT(sD)
  SCYTHE_ELEMENT(sE)
  SCYTHE_ELEMENT(sF)
  // NOLINTEND(readability-identifier-naming)
};
// NOLINTEND(bugprone-crtp-constructor-accessibility)

#undef SCYTHE_ELEMENT
#undef SCYTHE_NAME

} // namespace detail
} // namespace sycl

#endif
