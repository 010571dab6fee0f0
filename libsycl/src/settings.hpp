// The variables that filter devices. The environment sets them, or else the
// file that SYCL_CONFIG_FILE_NAME names.

#ifndef LIBSYCL_SRC_SETTINGS_HPP
#define LIBSYCL_SRC_SETTINGS_HPP

#include <optional>
#include <string>

namespace sycl::detail {

inline constexpr char selector_variable[] = "ONEAPI_DEVICE_SELECTOR";
inline constexpr char old_filter_variable[] = "SYCL_DEVICE_FILTER";
inline constexpr char allow_list_variable[] = "SYCL_DEVICE_ALLOWLIST";
inline constexpr char config_file_variable[] = "SYCL_CONFIG_FILE_NAME";

struct setting {
  std::string value;
  /// For messages: the variable, its value and the file that sets it.
  std::string quoted;
};

/// Throws errc::invalid if the file is unreadable or malformed, or if the value
/// is too long.
std::optional<setting> find_setting(const char *variable);

} // namespace sycl::detail

#endif
