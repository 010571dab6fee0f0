// A property_list is eight bytes that are copied freely, and objects of every
// release pass it to each other. So the members of its properties are kept
// here, once for each combination, until the program ends.

#include "src/context_impl.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <sycl/buffer_properties.hpp>

#include <map>
#include <tuple>
#include <vector>

namespace sycl {
namespace detail {
namespace {

struct members {
  std::mutex *mutex = nullptr;
  std::shared_ptr<context_impl> context;

  bool operator<(const members &other) const {
    return std::tie(mutex, context) < std::tie(other.mutex, other.context);
  }
};

class member_table {
public:
  members of(property_set properties) {
    std::lock_guard lock(mutex_);
    return by_number_[properties >> number_shift];
  }

  template <class Member>
  property_set with(property_set properties, Member members::*which,
                    const Member &value) {
    members wanted = of(properties);
    wanted.*which = value;
    std::lock_guard lock(mutex_);
    auto [entry, is_new] = numbers_.try_emplace(wanted, by_number_.size());
    if (is_new)
      by_number_.push_back(wanted);
    return entry->second << number_shift |
           static_cast<std::uint32_t>(properties);
  }

private:
  static constexpr int number_shift = 32;

  os::table_mutex mutex_;
  std::vector<members> by_number_ = {{}};
  std::map<members, property_set> numbers_;
};

member_table &table() { return immortal<member_table>(); }

} // namespace
} // namespace detail

namespace property::buffer {

using detail::impl_access;
using detail::members;
using detail::property_set;
using detail::table;

property_set use_mutex::add_to(property_set others) const {
  return table().with(others, &members::mutex, mutex_);
}

use_mutex use_mutex::read_from(property_set properties) {
  return *table().of(properties).mutex;
}

property_set context_bound::add_to(property_set others) const {
  return table().with(others, &members::context, impl_access::get(context_));
}

context_bound context_bound::read_from(property_set properties) {
  return impl_access::make<context>(table().of(properties).context);
}

} // namespace property::buffer
} // namespace sycl
