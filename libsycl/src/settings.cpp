#include "src/settings.hpp"

#include "src/support.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace sycl::detail {
namespace {

constexpr std::size_t max_file_bytes = 64 * 1024;
constexpr std::size_t max_value_bytes = 4096;

template <class... Parts>
[[noreturn]] void reject_file(const char *path, const Parts &...why) {
  fail(errc::invalid, "cannot use '", path, "', which ", config_file_variable,
       " names: ", why...);
}

std::string read_file(const char *path) {
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(std::fopen(path, "rb"),
                                                        std::fclose);
  std::string text(max_file_bytes + 1, '\0');
  if (file)
    text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()))
    reject_file(path, std::strerror(errno), "; correct or unset the variable");
  if (text.size() > max_file_bytes)
    reject_file(path, "it is larger than ", max_file_bytes, " bytes");
  if (text.find('\0') != std::string::npos)
    reject_file(path, "it holds null bytes; save it as UTF-8 text");
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  return text.substr(
      text.rfind(byte_order_mark, 0) == 0 ? byte_order_mark.size() : 0);
}

/// A regular expression may hold a '#'.
std::string_view without_comment(std::string_view line) {
  bool is_in_pattern = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '#' && !is_in_pattern)
      return line.substr(0, i);
    if (line.substr(i, 2) == (is_in_pattern ? "}}" : "{{"))
      is_in_pattern = !is_in_pattern;
  }
  return line;
}

} // namespace

settings::settings() {
  const char *path = std::getenv(config_file_variable);
  if (!path || !*path)
    return;
  path_ = path;
  std::string text = read_file(path);
  for (std::string_view line : split(text, '\n')) {
    line = trim(without_comment(line));
    if (line.empty())
      continue;
    std::size_t equals = line.find('=');
    std::string name(trim(line.substr(0, equals)));
    if (equals == std::string_view::npos ||
        name.find_first_of(" \t") != std::string::npos)
      reject_file(path, "the line '", line, "' is not NAME=VALUE");
    in_file_[name] = trim(line.substr(equals + 1));
  }
}

std::optional<setting> settings::find(const char *variable) const {
  std::optional<std::string> value;
  std::string origin;
  if (const char *own = std::getenv(variable)) {
    value = own;
  } else if (auto line = in_file_.find(variable); line != in_file_.end()) {
    value = line->second;
    origin = concat(" (from '", path_, "')");
  }
  if (!value)
    return std::nullopt;
  if (value->size() > max_value_bytes)
    fail(errc::invalid, variable, origin, " is longer than ", max_value_bytes,
         " bytes; shorten it");
  return setting{*value, concat(variable, "='", *value, "'", origin)};
}

} // namespace sycl::detail
