// The specialization constants that a command group or a bundle has set.

#ifndef LIBSYCL_SRC_CONSTANT_VALUES_HPP
#define LIBSYCL_SRC_CONSTANT_VALUES_HPP

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sycl::detail {

class constant_values {
public:
  void set(std::uint64_t key, const void *value, std::size_t bytes);
  /// Null if it is not set. Aligned for any type of its size.
  const void *find(std::uint64_t key) const;
  bool empty() const { return values_.empty(); }
  /// Takes those that this has not set.
  void merge(const constant_values &other);

  /// Those of \p keys that are set, as a kernel_handler reads them. Empty if
  /// none is.
  std::string table_of(const std::vector<std::uint64_t> &keys) const;

  bool operator==(const constant_values &other) const {
    return values_ == other.values_;
  }

private:
  struct alignas(128) block {
    char bytes[128];
    bool operator==(const block &other) const;
  };

  std::map<std::uint64_t, std::vector<block>> values_;
};

} // namespace sycl::detail

#endif
