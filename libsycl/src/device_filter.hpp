// The value of ONEAPI_DEVICE_SELECTOR, or of the older SYCL_DEVICE_FILTER.

#ifndef LIBSYCL_SRC_DEVICE_FILTER_HPP
#define LIBSYCL_SRC_DEVICE_FILTER_HPP

#include "src/filter_names.hpp"
#include "src/settings.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sycl::detail {

class device_filter {
public:
  /// Throws errc::invalid if the value is malformed.
  explicit device_filter(const settings &variables);

  /// False if no such device can pass, so the driver need not load.
  bool may_allow(backend id,
                 info::device_type type = info::device_type::all) const;
  /// \p index counts the devices of the back end.
  bool allows(backend id, info::device_type type, std::size_t index) const;
  /// Whether a term asks for sub-devices of this device, by its number.
  bool splits(backend id, std::size_t index) const;

  /// For messages. Empty if neither variable is set.
  const std::string &quoted() const { return quoted_; }

private:
  /// One device item of one term.
  struct pattern {
    backend_set backends = all_backends;
    info::device_type type = info::device_type::all;
    std::optional<std::size_t> index;
    /// No device has any, so it matches nothing.
    bool names_sub_devices = false;
  };

  void parse_selector(const setting &selector);
  void parse_term(std::string_view term);
  pattern parse_item(std::string_view term, std::string_view item) const;
  pattern parse_old_term(std::string_view term) const;
  [[noreturn]] void reject(std::string_view term, const std::string &why) const;

  std::string quoted_;
  std::vector<pattern> accepted_;
  std::vector<pattern> discarded_;
};

} // namespace sycl::detail

#endif
