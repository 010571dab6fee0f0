// The memory that a buffer and its sub-buffers share: a copy on the host and
// one on each device, and which bytes of each are current.

#ifndef LIBSYCL_SRC_BUFFER_STORAGE_HPP
#define LIBSYCL_SRC_BUFFER_STORAGE_HPP

#include "src/buffer_users.hpp"
#include "src/byte_ranges.hpp"
#include "src/device_memory.hpp"
#include "src/os.hpp"

#include <sycl/detail/buffer_base.hpp>

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace sycl::detail {

/// Commands that are held back keep it after the user's buffers are gone.
class buffer_storage : public std::enable_shared_from_this<buffer_storage> {
public:
  buffer_storage(std::size_t bytes, std::size_t alignment, host_data data);
  ~buffer_storage();

  // These are settled when the buffer's constructor returns.
  const host_data user_data;
  std::function<std::shared_ptr<void>()> host_allocator;
  bool must_use_user_data = false;
  std::mutex *user_mutex = nullptr;

  /// Whether the program may change its memory while it holds user_mutex.
  bool shares_user_data() const {
    return user_mutex && user_data.address && user_data.is_writable;
  }

  /// Guards all that follows. Locks are taken in this order: users' mutexes,
  /// buffers' and then a queue's; those of a kind in order of address.
  os::mutex mutex;

  buffer_users users;
  bool results_go_to_user_data;
  bool was_written = false;

  // Both allocate on first use.
  char *host_address();
  char *address_on(device_impl &dev);

  /// Returns once the host has the bytes.
  void fetch_to_host(byte_range bytes);
  /// Later commands of \p line find the bytes on its device.
  void fetch(byte_range bytes, const std::shared_ptr<timeline> &line);
  void note_host_write(byte_range bytes);
  void note_write(byte_range bytes, const position &writer);

  /// Copies from wherever the bytes are current, with no stop on the host.
  void read(byte_range bytes, char *destination);
  /// Makes the bytes independent of every driver. See exit_rescue.hpp.
  void rescue(byte_range bytes);

private:
  /// Any copy but the host's own.
  struct copy {
    /// Null for what rescue() has saved.
    device_impl *device;
    device_memory memory;
    char *address;
    current_bytes current;
  };

  std::shared_ptr<void> allocate_on_host();
  const char *host_contents() const;
  copy &copy_on(device_impl &dev);
  void upload(byte_range bytes, copy &destination,
              const std::shared_ptr<timeline> &line);
  /// Copies those of \p bytes that copies_[source] or a later one holds, and
  /// adds them to \p arrived.
  void download(byte_range bytes, char *destination, current_bytes &arrived,
                std::size_t source = 0);

  const std::size_t bytes_;
  const std::size_t alignment_;

  /// Null until it is needed. Until then the host's copy is in user_data.
  char *host_ = nullptr;
  std::shared_ptr<void> host_memory_;
  std::vector<std::shared_ptr<void>> rescued_memory_;
  current_bytes on_host_;
  std::vector<copy> copies_;
};

} // namespace sycl::detail

#endif
