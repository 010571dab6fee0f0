// The answers to a device's descriptors. Each function throws what the
// specification wants thrown for one that does not apply.

#ifndef LIBSYCL_SRC_DEVICE_INFO_HPP
#define LIBSYCL_SRC_DEVICE_INFO_HPP

#include "src/backend.hpp"

#include <numeric>
#include <string>
#include <vector>

namespace sycl::detail {

std::uint64_t number_about(device_impl &dev, info_id id);
const std::string &text_about(const device_impl &dev, info_id id);
std::vector<std::size_t> list_about(const device_impl &dev, info_id id);

/// As a list that answers a descriptor.
template <class Enumeration>
std::vector<std::size_t> enumerators(Enumeration first, Enumeration last) {
  auto start = static_cast<std::size_t>(first);
  std::vector<std::size_t> values(static_cast<std::size_t>(last) + 1 - start);
  std::iota(values.begin(), values.end(), start);
  return values;
}

} // namespace sycl::detail

#endif
