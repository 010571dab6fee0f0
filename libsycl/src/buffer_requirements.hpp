// The accessors of one command, and what they need before and after it.

#ifndef LIBSYCL_SRC_BUFFER_REQUIREMENTS_HPP
#define LIBSYCL_SRC_BUFFER_REQUIREMENTS_HPP

#include "src/buffer_impl.hpp"

#include <sycl/detail/memory_region.hpp>

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <vector>

namespace sycl::detail {

using user_locks = std::vector<std::unique_lock<std::mutex>>;

class buffer_requirements {
public:
  explicit buffer_requirements(std::pmr::memory_resource &arena)
      : list_(&arena) {}

  /// Keeps the memory of the original's buffers, but not the user's handles:
  /// their destructors must be able to wait for the command.
  void retain(const buffer_requirements &original);

  bool empty() const { return list_.empty(); }
  bool any_on_device() const;

  /// Gives the start of the buffer on \p dev, or on the host if that is null.
  void *add(const std::shared_ptr<buffer_impl> &buffer,
            const access_request &request, std::uint64_t identity,
            device_impl *dev);
  /// The buffer on the device. Its start is null if it is not required there.
  memory_region find(accessor_reference view) const;
  /// Turns every requirement into one to read on the host.
  void read_on_host();
  /// Moves every requirement to the host, and with it the accessors that a
  /// function object holds.
  void move_to_host(char *object, std::size_t size);

  /// A worker issues a command that has any, and holds them until it has ended.
  bool has_user_mutexes() const;
  user_locks lock_user_mutexes() const;

  // The steps of a submission, in their order. All need the lock, which comes
  // before any queue's.
  void lock() const;
  /// Adds the commands and host accessors that the command must follow.
  void list_conflicts(dependency_list &conflicts) const;
  /// Copies what is stale to where the accessors point. The conflicts must have
  /// been issued.
  void fetch(const std::shared_ptr<timeline> &line, bool may_discard) const;
  /// Copies the host's data to the memory that the buffers were given.
  void update_user_data() const;
  /// \p writer is the command, which is in the timeline given above.
  void note_writes(const position &writer) const;
  /// Makes later commands wait for \p work. A command that is held back does
  /// this before it fetches.
  void add_user(const dependency &work, bool is_in_order) const;
  void unlock() const;

private:
  struct requirement {
    std::shared_ptr<buffer_storage> storage;
    access_intent intent;
    std::uint64_t identity;
    void *start;
    bool on_host;
  };

  /// Calls `visit` with each mutex once, in the order of locking.
  template <class Visit>
  void for_each_mutex(Visit visit) const;

  /// In order of the storage's address.
  std::pmr::vector<requirement> list_;
};

} // namespace sycl::detail

#endif
