// Work that can never end, because the program is exiting or because it belongs
// to the process that this one was forked from.

#ifndef LIBSYCL_SRC_ABANDONED_WORK_HPP
#define LIBSYCL_SRC_ABANDONED_WORK_HPP

#include "src/os.hpp"
#include "src/support.hpp"

namespace sycl::detail {

class abandoned_work : public exception {
public:
  explicit abandoned_work(const std::string &message)
      : sycl::exception(errc::runtime, message) {}
};

/// \p what completes "this process was forked ...".
[[noreturn, gnu::cold]] inline void refuse_in_child(const std::string &what) {
  throw abandoned_work(
      concat("this process was forked ", what,
             "; fork before the first use of SYCL, or call exec in the child"));
}

/// Calls `wait()`. During exit the caller is a destructor, which an exception
/// would turn into a crash that hides the program's status.
template <class Wait>
void wait_unless_abandoned_at_exit(Wait wait) {
  try {
    wait();
  } catch (const abandoned_work &error) {
    if (!os::is_in_exit())
      throw;
    warn("a wait is cut short: ", error.what());
  }
}

} // namespace sycl::detail

#endif
