// The value of ONEAPI_DEVICE_SELECTOR.

#ifndef LIBSYCL_SRC_DEVICE_FILTER_HPP
#define LIBSYCL_SRC_DEVICE_FILTER_HPP

#include <sycl/backend.hpp>
#include <sycl/info.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sycl::detail {

class device_filter {
public:
  /// Null lets every device through. Throws errc::invalid if it is malformed.
  explicit device_filter(const char *value);

  /// False if no device of the back end can pass, so its driver need not load.
  bool may_allow(backend id) const;
  /// \p index counts the devices of the back end.
  bool allows(backend id, info::device_type type, std::size_t index) const;

  /// The variable and its value, for messages.
  std::string quoted() const;

private:
  /// One device item of one term.
  struct pattern {
    std::string backend_name;
    info::device_type type = info::device_type::all;
    std::optional<std::size_t> index;

    bool covers(backend id) const;
  };

  void parse_term(std::string_view term);
  pattern parse_item(std::string_view term, std::string_view item) const;
  [[noreturn]] void reject(std::string_view term, const std::string &why) const;

  std::string value_;
  std::vector<pattern> accepted_;
  std::vector<pattern> discarded_;
};

} // namespace sycl::detail

#endif
