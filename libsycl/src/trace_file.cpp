#include "src/trace_file.hpp"

#include "src/support.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace sycl::detail {
namespace {

constexpr char opening[] = R"({"displayTimeUnit":"ns","traceEvents":[)";
constexpr char closing[] = "\n]}\n";

/// The placeholders are those of Nsight and Valgrind.
std::string expand_path(const setting &variable) {
  std::string path;
  std::string_view rest = variable.value;
  while (!rest.empty()) {
    if (consume(rest, "%p")) {
      path += concat(os::process_id());
    } else if (rest.find('}') != std::string_view::npos &&
               consume(rest, "%q{")) {
      std::string name(rest.substr(0, rest.find('}')));
      const char *value = std::getenv(name.c_str());
      if (!value)
        fail(errc::invalid, variable.quoted, " uses the variable '", name,
             "', which is not set; set it, or use %p for the process's id");
      path += value;
      rest.remove_prefix(name.size() + 1);
    } else if (consume(rest, "%%")) {
      path += '%';
    } else if (rest.front() != '%') {
      path += rest.front();
      rest.remove_prefix(1);
    } else {
      fail(errc::invalid, variable.quoted,
           " has an unknown placeholder; use %p for the process's id, "
           "%q{NAME} for a variable, or %% for a percent sign");
    }
  }
  return path;
}

/// "trace.json" becomes "trace.123.json".
std::string with_number(std::string path, unsigned number) {
  std::size_t dot = path.find_last_of("./\\");
  if (dot == std::string::npos || path[dot] != '.')
    dot = path.size();
  return path.insert(dot, concat(".", number));
}

} // namespace

std::string json_string(std::string_view text) {
  constexpr char digits[] = "0123456789abcdef";
  std::string result = "\"";
  for (char each : text) {
    auto byte = static_cast<unsigned char>(each);
    if (byte < ' ' || each == '"' || each == '\\')
      result += {'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 15]};
    else
      result += each;
  }
  return result + '"';
}

trace_file::trace_file(const setting &variable) : path_(expand_path(variable)) {
  const std::string wanted = path_;
  // Processes on several machines may share an id.
  while (!open(variable))
    path_ = with_number(path_, process_);
  if (path_ != wanted)
    warn("another process is writing '", wanted, "', so this one's trace is '",
         path_, "'; put %p in SYCL_TRACE to give each a file");
}

bool trace_file::open(const setting &variable) {
  int error = file_.open(path_.c_str()) ? 0 : errno;
  if (error == EWOULDBLOCK)
    return false;
  std::string start =
      concat(opening, "\n", R"({"ph":"M","name":"process_name","pid":)",
             process_, R"(,"args":{"name":"SYCL"}})");
  if (error == 0 && !(file_.cut_at(0) && file_.write_at(0, start + closing)))
    error = errno;
  if (error != 0)
    fail(errc::invalid, "cannot write '", path_, "' for ", variable.quoted,
         ": ", std::strerror(error),
         "; name a regular file in a folder that you may write to");
  end_ = start.size();
  return true;
}

void trace_file::add(unsigned track, const std::string &members) {
  std::string event =
      concat(",\n{", members, R"(,"pid":)", process_, R"(,"tid":)", track, "}");
  std::lock_guard lock(mutex_);
  if (has_failed_)
    return;
  if (file_.write_at(end_, event + closing)) {
    end_ += event.size();
    return;
  }
  has_failed_ = true;
  warn("the trace in '", path_, "' ends here: ", std::strerror(errno));
  if (file_.write_at(end_, closing))
    file_.cut_at(end_ + std::strlen(closing));
}

} // namespace sycl::detail
