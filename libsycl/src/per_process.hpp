// A forked process inherits the library's state, but none of its threads.

#ifndef LIBSYCL_SRC_PER_PROCESS_HPP
#define LIBSYCL_SRC_PER_PROCESS_HPP

#include "src/os.hpp"

#include <atomic>

namespace sycl::detail {

/// Remembers the process that made it.
class process_stamp {
public:
  bool is_inherited() const { return depth_ != os::fork_depth; }

private:
  unsigned depth_ = os::fork_depth;
};

/// As immortal(), but a forked process gets a new one. It takes no lock, which
/// a fork could leave locked, so a T may be made in vain.
template <class T>
T &per_process() {
  struct instance {
    /// Leak checkers find it here.
    const instance *of_parent;
    process_stamp made = {};
    T value{};
  };
  static std::atomic<instance *> current = nullptr;
  instance *known = current.load(std::memory_order_acquire);
  if (known && !known->made.is_inherited())
    return known->value;
  auto *fresh = new instance{known};
  if (current.compare_exchange_strong(known, fresh))
    return fresh->value;
  delete fresh;
  return known->value;
}

} // namespace sycl::detail

#endif
