#include "src/byte_ranges.hpp"

#include <algorithm>

namespace sycl::detail {

std::size_t current_bytes::find(std::size_t offset) const {
  return std::partition_point(
             pieces_.begin(), pieces_.end(),
             [&](const piece &each) { return each.bytes.end <= offset; }) -
         pieces_.begin();
}

current_bytes::run current_bytes::first_run(byte_range bytes) const {
  std::size_t index = find(bytes.begin);
  if (index == pieces_.size())
    return {bytes, nullptr};
  const piece &next = pieces_[index];
  if (next.bytes.begin > bytes.begin)
    return {{bytes.begin, std::min(bytes.end, next.bytes.begin)}, nullptr};
  return {{bytes.begin, std::min(bytes.end, next.bytes.end)}, &next.filled};
}

void current_bytes::remove(byte_range bytes) {
  std::size_t first = find(bytes.begin);
  if (bytes.empty() || first == pieces_.size())
    return;
  if (pieces_[first].bytes.begin < bytes.begin) {
    piece rest = pieces_[first];
    pieces_[first++].bytes.end = bytes.begin;
    if (rest.bytes.end > bytes.end)
      pieces_.insert(pieces_.begin() + first, std::move(rest));
  }
  std::size_t last = find(bytes.end);
  if (last != pieces_.size())
    pieces_[last].bytes.begin = std::max(pieces_[last].bytes.begin, bytes.end);
  pieces_.erase(pieces_.begin() + first, pieces_.begin() + last);
}

void current_bytes::merge_with_next(std::size_t index) {
  if (index + 1 == pieces_.size())
    return;
  piece &low = pieces_[index];
  const piece &high = pieces_[index + 1];
  if (low.bytes.end != high.bytes.begin || low.filled.line != high.filled.line)
    return;
  low.bytes.end = high.bytes.end;
  low.filled.ticket = std::max(low.filled.ticket, high.filled.ticket);
  pieces_.erase(pieces_.begin() + index + 1);
}

void current_bytes::add(byte_range bytes, const position &filled) {
  if (bytes.empty())
    return;
  // The usual case: a loop of kernels that write the whole buffer.
  if (pieces_.size() == 1 && bytes.contains(pieces_[0].bytes)) {
    pieces_[0].bytes = bytes;
    pieces_[0].filled = filled;
    return;
  }
  remove(bytes);
  std::size_t index = find(bytes.begin);
  pieces_.insert(pieces_.begin() + index, {bytes, filled});
  merge_with_next(index);
  if (index != 0)
    merge_with_next(index - 1);
}

} // namespace sycl::detail
