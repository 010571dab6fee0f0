// sycl_ext_oneapi_sub_group_mask: a bit for each work-item of a sub-group.

#ifndef SYCL_EXT_ONEAPI_SUB_GROUP_MASK_HPP
#define SYCL_EXT_ONEAPI_SUB_GROUP_MASK_HPP

#include <sycl/detail/primitives.hpp>
#include <sycl/id.hpp>
#include <sycl/marray.hpp>
#include <sycl/sub_group.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#define SYCL_EXT_ONEAPI_SUB_GROUP_MASK 2

namespace sycl::ext::oneapi {

struct sub_group_mask {
  static constexpr std::size_t max_bits = 64;

  struct reference {
    reference(const reference &) = default;
    reference &operator=(bool value) noexcept {
      mask_.set(index_, value);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
    reference &operator=(const reference &other) noexcept {
      mask_.set(index_, other);
      return *this;
    }
    operator bool() const noexcept { return mask_.test(index_); }
    bool operator~() const noexcept { return !mask_.test(index_); }
    reference &flip() noexcept { return *this = ~*this; }

  private:
    friend sub_group_mask;
    reference(sub_group_mask &mask, id<1> index) noexcept
        : mask_(mask), index_(index) {}

    sub_group_mask &mask_;
    id<1> index_;
  };

  sub_group_mask() noexcept = default;
  sub_group_mask(unsigned long long bits) noexcept : bits_(bits & lanes()) {}
  template <class T, std::size_t N,
            std::enable_if_t<std::is_integral_v<T>, int> = 0>
  sub_group_mask(const marray<T, N> &bits) noexcept {
    insert_bits(bits);
  }

  bool operator[](id<1> index) const noexcept { return test(index); }
  reference operator[](id<1> index) noexcept { return {*this, index}; }
  bool test(id<1> index) const noexcept { return (bits_ & bit(index)) != 0; }
  bool all() const noexcept { return bits_ == lanes(); }
  bool any() const noexcept { return bits_ != 0; }
  bool none() const noexcept { return bits_ == 0; }
  std::uint32_t count() const noexcept { return __builtin_popcountll(bits_); }
  std::uint32_t size() const noexcept { return size_; }
  id<1> find_low() const noexcept {
    return any() ? __builtin_ctzll(bits_) : size_;
  }
  id<1> find_high() const noexcept {
    return any() ? max_bits - 1 - __builtin_clzll(bits_) : size_;
  }

  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  void insert_bits(const T &bits, id<1> position = 0) noexcept {
    const word field = shifted_up(low_bits(8 * sizeof(T)), position[0]);
    const word inserted = shifted_up(static_cast<word>(bits), position[0]);
    bits_ = ((bits_ & ~field) | (inserted & field)) & lanes();
  }
  template <class T, std::size_t N>
  void insert_bits(const marray<T, N> &bits, id<1> position = 0) noexcept {
    for (std::size_t i = 0; i < N; ++i)
      insert_bits(bits[i], position[0] + i * 8 * sizeof(T));
  }
  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  void extract_bits(T &out, id<1> position = 0) const noexcept {
    out = static_cast<T>(shifted_down(bits_, position[0]) &
                         low_bits(8 * sizeof(T)));
  }
  template <class T, std::size_t N>
  void extract_bits(marray<T, N> &out, id<1> position = 0) const noexcept {
    for (std::size_t i = 0; i < N; ++i)
      extract_bits(out[i], position[0] + i * 8 * sizeof(T));
  }

  void set() noexcept { bits_ = lanes(); }
  void set(id<1> index, bool value = true) noexcept {
    bits_ = value ? bits_ | bit(index) : bits_ & ~bit(index);
  }
  void reset() noexcept { bits_ = 0; }
  void reset(id<1> index) noexcept { set(index, false); }
  void reset_low() noexcept { bits_ &= bits_ - 1; }
  void reset_high() noexcept { reset(find_high()); }
  void flip() noexcept { bits_ ^= lanes(); }
  void flip(id<1> index) noexcept { bits_ ^= bit(index); }

  bool operator==(const sub_group_mask &rhs) const noexcept {
    return bits_ == rhs.bits_;
  }
  bool operator!=(const sub_group_mask &rhs) const noexcept {
    return bits_ != rhs.bits_;
  }

#define SCYTHE_BITWISE(op)                                                     \
  sub_group_mask &operator op## = (const sub_group_mask &rhs) noexcept {       \
    bits_ = bits_ op rhs.bits_;                                                \
    return *this;                                                              \
  }                                                                            \
  friend sub_group_mask operator op(sub_group_mask lhs,                        \
                                    const sub_group_mask &rhs) noexcept {      \
    return lhs op## = rhs;                                                     \
  }
#define SCYTHE_SHIFT(op, shifted)                                              \
  sub_group_mask &operator op## = (std::size_t distance) noexcept {            \
    bits_ = shifted(bits_, distance) & lanes();                                \
    return *this;                                                              \
  }                                                                            \
  sub_group_mask operator op(std::size_t distance) const noexcept {            \
    return sub_group_mask(*this) op## = distance;                              \
  }
  SCYTHE_BITWISE(&)
  SCYTHE_BITWISE(|)
  SCYTHE_BITWISE(^)
  SCYTHE_SHIFT(<<, shifted_up)
  SCYTHE_SHIFT(>>, shifted_down)
#undef SCYTHE_SHIFT
#undef SCYTHE_BITWISE

  sub_group_mask operator~() const noexcept {
    sub_group_mask flipped = *this;
    flipped.flip();
    return flipped;
  }

private:
  using word = std::uint64_t;

  static word shifted_up(word bits, std::size_t distance) noexcept {
    return distance < max_bits ? bits << distance : 0;
  }
  static word shifted_down(word bits, std::size_t distance) noexcept {
    return distance < max_bits ? bits >> distance : 0;
  }
  static word low_bits(std::size_t count) noexcept {
    return shifted_up(1, count) - 1;
  }
  word lanes() const noexcept { return low_bits(size_); }
  word bit(id<1> index) const noexcept {
    return shifted_up(1, index[0]) & lanes();
  }

#ifdef __SYCL_DEVICE_ONLY__
  std::uint32_t size_ = __scythe_sub_group_max_size();
#else
  std::uint32_t size_ = max_bits;
#endif
  word bits_ = 0;
};

template <class Group>
std::enable_if_t<std::is_same_v<Group, sub_group>, sub_group_mask>
group_ballot(Group, bool predicate = true) noexcept {
  return __scythe_ballot(predicate);
}

} // namespace sycl::ext::oneapi

#endif
