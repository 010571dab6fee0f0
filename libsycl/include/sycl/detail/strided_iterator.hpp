// Walks a block of a larger array in row-major order.

#ifndef SYCL_DETAIL_STRIDED_ITERATOR_HPP
#define SYCL_DETAIL_STRIDED_ITERATOR_HPP

#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace sycl::detail {

template <class T, int Dimensions>
class strided_iterator {
  using self = strided_iterator;

public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using reference = T &;

  strided_iterator() = default;
  strided_iterator(T *origin, range<Dimensions> block, range<Dimensions> array)
      : origin_(origin), block_(block), array_(array) {}

  operator strided_iterator<const T, Dimensions>() const {
    return strided_iterator<const T, Dimensions>(origin_, block_, array_) + at_;
  }

  T &operator*() const {
    return origin_[linearize(delinearize(at_, block_), array_)];
  }
  T *operator->() const { return &**this; }
  T &operator[](difference_type n) const { return *(*this + n); }

  self &operator+=(difference_type n) {
    at_ += n;
    return *this;
  }
  self &operator-=(difference_type n) { return *this += -n; }
  self &operator++() { return *this += 1; }
  self &operator--() { return *this -= 1; }
  self operator++(int) { return ++*this - 1; }
  self operator--(int) { return --*this + 1; }

  friend self operator+(self it, difference_type n) { return it += n; }
  friend self operator+(difference_type n, self it) { return it += n; }
  friend self operator-(self it, difference_type n) { return it -= n; }
  friend difference_type operator-(const self &a, const self &b) {
    return a.at_ - b.at_;
  }
  friend bool operator==(const self &a, const self &b) { return a - b == 0; }
  friend bool operator!=(const self &a, const self &b) { return a - b != 0; }
  friend bool operator<(const self &a, const self &b) { return a - b < 0; }
  friend bool operator>(const self &a, const self &b) { return a - b > 0; }
  friend bool operator<=(const self &a, const self &b) { return a - b <= 0; }
  friend bool operator>=(const self &a, const self &b) { return a - b >= 0; }

private:
  T *origin_ = nullptr;
  range<Dimensions> block_;
  range<Dimensions> array_;
  difference_type at_ = 0;
};

} // namespace sycl::detail

#endif
