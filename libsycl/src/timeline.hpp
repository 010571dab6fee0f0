// A stream whose commands are numbered. A number stands for a command wherever
// other runtimes keep a native event, and gets a marker only on demand.

#ifndef LIBSYCL_SRC_TIMELINE_HPP
#define LIBSYCL_SRC_TIMELINE_HPP

#include "src/backend.hpp"
#include "src/os.hpp"

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

namespace sycl::detail {

class timeline;

/// A command that has been issued. Without a timeline, one that has ended.
struct position {
  std::shared_ptr<timeline> line;
  std::uint64_t ticket = 0;

  void wait() const;
  /// Asks the driver if need be.
  bool has_ended() const;
};

class timeline {
public:
  timeline(device_impl &dev, bool timed)
      : device_(dev), stream_(dev.make_stream(timed)) {}

  device_impl &device() const { return device_; }

  /// Calls `commands(stream)`, and gives the ticket of what it enqueued.
  template <class Commands>
  std::uint64_t enqueue(Commands &&commands) {
    std::lock_guard lock(mutex_);
    // First, so that waits cover what ran before an exception.
    std::uint64_t ticket = ++last_issued_;
    commands(*stream_);
    if (device_.properties.runs_on_host)
      last_ended_.store(ticket, std::memory_order_release);
    return ticket;
  }

  std::uint64_t last_ticket();

  /// Later commands start after \p earlier ends. Across platforms there is no
  /// native way to say so, and the caller waits.
  void order_after(const position &earlier);

  void wait(std::uint64_t ticket);
  bool has_ended(std::uint64_t ticket);

  /// The user holds the last command's event, and another command follows. Most
  /// never use such events; this marks it once the program has shown it does.
  void keep_last_observable();

private:
  struct checkpoint {
    std::uint64_t ticket;
    std::shared_ptr<marker> point;
  };

  bool is_known_ended(std::uint64_t ticket) const {
    return last_ended_.load(std::memory_order_acquire) >= ticket;
  }
  void note_ended(std::uint64_t ticket);

  // These need the mutex.
  const checkpoint *find_checkpoint(std::uint64_t ticket);
  const checkpoint &mark_last();

  checkpoint checkpoint_covering(std::uint64_t ticket);

  device_impl &device_;
  const std::unique_ptr<stream> stream_;
  std::atomic<std::uint64_t> last_ended_ = 0;
  /// Set when a wait had to cover later commands too, for lack of a marker.
  std::atomic<bool> observes_old_commands_ = false;

  os::mutex mutex_;
  std::uint64_t last_issued_ = 0;
  std::deque<checkpoint> checkpoints_;
};

} // namespace sycl::detail

#endif
