// Which bytes of a buffer one of its copies holds.

#ifndef LIBSYCL_SRC_BYTE_RANGES_HPP
#define LIBSYCL_SRC_BYTE_RANGES_HPP

#include "src/timeline.hpp"

#include <cstddef>
#include <vector>

namespace sycl::detail {

struct byte_range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool overlaps(byte_range other) const {
    return begin < other.end && other.begin < end;
  }
  bool contains(byte_range other) const {
    return begin <= other.begin && other.end <= end;
  }
};

/// A set of bytes, each with a command after which it has its contents.
/// Neighbours from one timeline merge, so the set is usually one range.
class current_bytes {
public:
  struct run {
    byte_range bytes;
    /// Null if the set lacks the bytes. Valid until the set changes.
    const position *filled;
  };

  /// The longest start of \p bytes that lies in one range or in none.
  run first_run(byte_range bytes) const;

  /// Calls `visit(run)` for all of \p bytes. That may change the set.
  template <class Visit>
  void for_each_run(byte_range bytes, Visit visit) const {
    while (!bytes.empty()) {
      run next = first_run(bytes);
      bytes.begin = next.bytes.end;
      visit(next);
    }
  }

  void add(byte_range bytes, const position &filled);
  void remove(byte_range bytes);

private:
  struct piece {
    byte_range bytes;
    position filled;
  };

  /// The index of the first piece that ends after \p offset.
  std::size_t find(std::size_t offset) const;
  void merge_with_next(std::size_t index);

  /// In order, and none is empty.
  std::vector<piece> pieces_;
};

} // namespace sycl::detail

#endif
