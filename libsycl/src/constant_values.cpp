#include "src/constant_values.hpp"

#include "src/support.hpp"

#include <sycl/specialization_id.hpp>

#include <cstring>

namespace sycl::detail {

/// Only the front end gives a constant its key.
static void require_key(std::uint64_t key) {
  if (key == 0)
    fail(errc::invalid, "a file that uses a specialization constant was "
                        "compiled without -fsycl; add that flag");
}

bool constant_values::block::operator==(const block &other) const {
  return std::memcmp(bytes, other.bytes, sizeof bytes) == 0;
}

void constant_values::set(std::uint64_t key, const void *value,
                          std::size_t bytes) {
  require_key(key);
  std::vector<block> &stored = values_[key];
  stored.resize(divide_up(bytes, sizeof(block)));
  std::memcpy(stored.data(), value, bytes);
}

const void *constant_values::find(std::uint64_t key) const {
  require_key(key);
  auto found = values_.find(key);
  return found == values_.end() ? nullptr : found->second.data();
}

void constant_values::merge(const constant_values &other) {
  values_.insert(other.values_.begin(), other.values_.end());
}

std::string
constant_values::table_of(const std::vector<std::uint64_t> &keys) const {
  const std::size_t index_bytes =
      align_up((keys.size() + 1) * sizeof(constant_entry), sizeof(block));
  std::string table(index_bytes, '\0');
  std::size_t count = 0;
  for (std::uint64_t key : keys) {
    auto found = values_.find(key);
    if (found == values_.end())
      continue;
    constant_entry entry{key, table.size()};
    std::memcpy(&table[count++ * sizeof entry], &entry, sizeof entry);
    for (const block &each : found->second)
      table.append(each.bytes, sizeof each.bytes);
  }
  return count == 0 ? std::string() : table;
}

} // namespace sycl::detail
