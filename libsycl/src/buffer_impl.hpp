// A buffer's copies, which of them are current, and who is using them.

#ifndef LIBSYCL_SRC_BUFFER_IMPL_HPP
#define LIBSYCL_SRC_BUFFER_IMPL_HPP

#include "src/device_memory.hpp"
#include "src/event_impl.hpp"
#include "src/os.hpp"

#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>

#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace sycl::detail {

struct access_intent {
  bool writes;
  /// The whole buffer's old contents are unwanted.
  bool discards;
};

/// Throws errc::invalid if the request is at fault.
access_intent check_access(const access_request &request);

/// The user's handles end with detach(). Deferred commands may keep the object,
/// and so the memory, for longer.
class buffer_impl : public std::enable_shared_from_this<buffer_impl> {
public:
  buffer_impl(std::size_t bytes, std::size_t alignment, host_data data,
              bool must_use_host_data);
  ~buffer_impl();

  /// Waits for the commands that use the user's memory, and writes back.
  void detach() noexcept;
  /// Fetches the data that detach() will need. See exit_rescue.hpp.
  void rescue() noexcept;

  /// Waits for conflicting commands. Later ones wait until \p access is
  /// released.
  void *begin_host_access(access_intent intent,
                          const std::shared_ptr<event_impl> &access);

  /// Guards all that follows. Buffers are locked in order of address, and
  /// before any queue.
  os::mutex mutex;

  void *address_on(device_impl &dev);
  /// Host memory whose contents the caller is about to define.
  void *overwrite_on_host();

  void list_conflicts(bool writes, dependency_list &conflicts) const;
  /// \p work must depend on all that list_conflicts() gave.
  void add_user(dependency work, bool writes);

  /// Brings the copy on the timeline's device up to date, in that timeline.
  void make_current(const std::shared_ptr<timeline> &line);
  void note_write(const position &writer);

  std::function<std::shared_ptr<void>()> host_allocator;
  bool write_back_enabled = true;
  /// At most one of these two is set.
  void *final_address;
  std::function<void(const void *)> final_writer;

private:
  struct device_copy {
    device_impl *device;
    device_memory memory;
    void *address;
    bool is_current = false;
    /// What gave it its contents.
    position filled;
  };

  struct user {
    dependency work;
    bool writes;
    /// Set for host accessors.
    std::thread::id thread;
  };

  device_copy &copy_on(device_impl &dev);
  void *host_address();
  std::shared_ptr<void> allocate_on_host();
  void make_host_current();
  void note_host_write();
  void forget_ended_users();
  bool owes_write_back() const;
  void write_back();

  const std::size_t bytes_;
  const std::size_t alignment_;
  const host_data user_data_;
  const bool must_use_user_data_;
  bool was_written_ = false;

  /// Null until it is needed. Until then the host's copy is in user_data_.
  void *host_ = nullptr;
  std::shared_ptr<void> host_storage_;
  bool host_is_current_;

  std::vector<device_copy> copies_;
  std::vector<user> users_;
};

} // namespace sycl::detail

#endif
