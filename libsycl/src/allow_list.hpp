// The value of SYCL_DEVICE_ALLOWLIST.

#ifndef LIBSYCL_SRC_ALLOW_LIST_HPP
#define LIBSYCL_SRC_ALLOW_LIST_HPP

#include "src/backend.hpp"
#include "src/filter_names.hpp"
#include "src/settings.hpp"

#include <cstdint>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sycl::detail {

class allow_list {
public:
  /// Throws errc::runtime if the value is malformed.
  explicit allow_list(const settings &variables);

  /// False if no device of the back end can pass, so its driver need not load.
  bool may_allow(backend id) const;
  bool allows(const platform_impl &platform, const device_impl &dev) const;

  /// For messages. Empty if there is no list.
  const std::string &quoted() const { return quoted_; }

private:
  /// Picks the text that a key's regular expression must match.
  using subject = const std::string &(*)(const platform_impl &,
                                         const device_properties &);

  struct entry {
    backend_set backends = all_backends;
    info::device_type type = info::device_type::all;
    std::optional<std::uint32_t> vendor_id;
    std::vector<std::pair<subject, std::string>> patterns;
  };

  /// These take what they read from \p rest.
  entry parse_entry(std::string_view &rest) const;
  std::string parse_pattern(std::string_view key, std::string_view &rest) const;
  void parse_word(std::string_view key, std::string_view &rest,
                  entry &into) const;

  template <class... Parts>
  [[noreturn]] void reject(const Parts &...why) const;

  std::string quoted_;
  std::vector<entry> entries_;
};

} // namespace sycl::detail

#endif
