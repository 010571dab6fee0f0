// The commands and host accessors that a buffer's next user may have to follow.

#ifndef LIBSYCL_SRC_BUFFER_USERS_HPP
#define LIBSYCL_SRC_BUFFER_USERS_HPP

#include "src/byte_ranges.hpp"
#include "src/event_impl.hpp"

#include <cstddef>
#include <thread>
#include <vector>

namespace sycl::detail {

/// What orders one use of a buffer against another.
struct buffer_claim {
  /// The whole buffer or sub-buffer, even for a ranged accessor.
  byte_range bytes;
  bool writes;

  bool conflicts_with(const buffer_claim &other) const {
    // The second test is for a buffer of no bytes.
    return (writes || other.writes) &&
           (bytes.overlaps(other.bytes) || bytes.contains(other.bytes));
  }
};

class buffer_users {
public:
  void list_conflicts(const buffer_claim &claim,
                      dependency_list &conflicts) const;
  /// \p work must depend on all that list_conflicts() gave. If it \p
  /// is_in_order, it follows its queue's earlier commands even while it is held
  /// back.
  void add_command(const dependency &work, const buffer_claim &claim,
                   bool is_in_order = false);
  /// What the calling thread must wait for, to use the bytes itself.
  dependency_list awaited_by_host(const buffer_claim &claim) const;
  /// Gives awaited_by_host().
  dependency_list add_host_access(dependency access, const buffer_claim &claim);
  /// Call once those waits have ended. If one throws, the next user needs them.
  void forget_superseded_by(const event_impl &access);

  /// False if that leaves any.
  bool wait_for_issued();

private:
  struct user {
    dependency work;
    buffer_claim claim;
    /// Set for host accessors.
    std::thread::id thread;
  };

  /// Fewer users than this are not worth a question to the driver.
  static constexpr std::size_t min_sweep_size = 16;

  void forget_ended();

  std::vector<user> users_;
  std::size_t next_sweep_size_ = min_sweep_size;
};

} // namespace sycl::detail

#endif
