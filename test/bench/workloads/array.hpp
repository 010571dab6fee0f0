// Arrays in a device's memory. Their contents and the expected results are
// functions of the index, so the host needs no copy of a large array.

#ifndef SCYTHE_BENCH_ARRAY_HPP
#define SCYTHE_BENCH_ARRAY_HPP

#include "measure.hpp"

#include <cmath>
#include <cstdint>

namespace bench {

BENCH_SHARED std::uint32_t scramble(std::size_t index) {
  std::uint32_t bits = static_cast<std::uint32_t>(index) * 2654435761U;
  return (bits ^ bits >> 15) * 2246822519U;
}

/// Whole numbers of `Bits` bits, so that their sums are exact in any order.
/// It can stand for the array that it fills.
template <class T, int Bits>
struct whole_numbers {
  std::size_t seed = 0;

  BENCH_SHARED T operator[](std::size_t index) const {
    return static_cast<int>(scramble(index + seed) >> (32 - Bits));
  }
  T operator()(std::size_t index) const { return (*this)[index]; }
};

inline float between(float low, float high, std::size_t index) {
  return low + (high - low) * whole_numbers<float, 16>()(index) / 65536;
}

inline bool is_near(float value, float expected) {
  return std::fabs(value - expected) <= 1e-3F * (1 + std::fabs(expected));
}

[[noreturn]] inline void fail_at(const char *workload, std::size_t index) {
  fail(workload + (" is wrong at element " + std::to_string(index)));
}

template <class T, class Device>
class array {
public:
  array(Device &device, std::size_t rows, std::size_t columns = 1)
      : device_(device), size_(rows * columns),
        data_(static_cast<T *>(device.allocate(bytes()))) {
    clear();
  }
  array(const array &) = delete;
  array &operator=(const array &) = delete;
  ~array() { device_.release(data_); }

  operator T *() const { return data_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  void clear() { device_.clear(data_, bytes()); }

  /// Stores `value(i)` at each index, in ascending order.
  template <class Value>
  void fill(Value value) {
    in_pieces([&](T *piece, std::size_t first, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i)
        piece[i] = value(first + i);
      device_.transfer(data_ + first, piece, count * sizeof(T));
    });
  }

  /// Asks `is_right(i, element)` of every `step`th element, in ascending order.
  template <class Predicate>
  void check(const char *workload, Predicate is_right, std::size_t step = 1) {
    in_pieces([&](T *piece, std::size_t first, std::size_t count) {
      device_.transfer(piece, data_ + first, count * sizeof(T));
      for (std::size_t i = 0; i < count; i += step)
        if (!is_right(first + i, piece[i]))
          fail_at(workload, first + i);
    });
  }

private:
  template <class Visit>
  void in_pieces(const Visit &visit) {
    std::vector<T> piece(std::min<std::size_t>(size_, 1 << 20));
    for (std::size_t first = 0; first < size_; first += piece.size())
      visit(piece.data(), first, std::min(piece.size(), size_ - first));
  }

  Device &device_;
  std::size_t size_;
  T *data_;
};

} // namespace bench

#endif
