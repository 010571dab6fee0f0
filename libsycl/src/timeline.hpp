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

class async_errors;
class completion;
class stream_trace;
class timeline;

/// A command that has been issued. Without a timeline or with ticket 0, one
/// that has ended.
struct position {
  std::shared_ptr<timeline> line;
  std::uint64_t ticket = 0;

  void wait() const;
  /// Asks the driver if need be.
  bool has_ended() const;
  bool is_known_ended() const;
};

class timeline : public std::enable_shared_from_this<timeline> {
public:
  /// \p purpose names it in the trace.
  timeline(device_impl &dev, std::unique_ptr<stream> commands,
           const char *purpose);
  /// Has no stream, and one command: that which \p foreign follows.
  timeline(device_impl &dev, std::unique_ptr<marker> foreign);

  device_impl &device() const { return device_; }
  /// Null unless is_tracing().
  stream_trace *trace() const { return trace_.get(); }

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
  /// Call within enqueue(), after the commands that \p action is to follow.
  void on_end(std::shared_ptr<completion> action);
  /// Runs the oldest completions if they are due, so that none pile up.
  void poll_completions();
  bool has_completions() const { return has_completions_; }

  std::uint64_t last_ticket();
  /// Like last_ticket(), but covers the user's own commands in the stream too.
  std::uint64_t ticket_for_all();

  /// Later commands start after \p earlier ends. Across platforms there is no
  /// native way to say so, and the caller waits.
  void order_after(const position &earlier);

  void wait(std::uint64_t ticket);
  bool has_ended(std::uint64_t ticket);
  bool is_known_ended(std::uint64_t ticket) const {
    return last_ended_.load(std::memory_order_acquire) >= ticket;
  }

  /// The user holds the last command's event, and another command follows. Most
  /// never use such events; this marks it while the program shows that it does.
  void keep_last_observable();
  /// Reached no earlier than the command ends.
  std::shared_ptr<marker> marker_for(std::uint64_t ticket);

  void *native_stream() const { return stream_->native(); }
  /// From now on, the user may enqueue native commands at any time.
  void expose() { is_exposed_ = true; }
  bool is_exposed() const { return is_exposed_; }
  /// Lets every wait do without the stream, which its owner may destroy.
  void mark_end();

  /// Of the queue whose commands these are, if any. Set before the first.
  std::weak_ptr<async_errors> errors;

private:
  struct checkpoint {
    std::uint64_t ticket;
    std::shared_ptr<marker> point;
  };
  struct pending_completion {
    std::uint64_t ticket;
    std::shared_ptr<completion> action;
  };

  void note_ended(std::uint64_t ticket);
  void run_completions(std::uint64_t ticket);
  /// Gives `ask()`, which throws if the device has failed.
  template <class Ask>
  auto observe(std::uint64_t ticket, Ask ask);

  // These need the mutex.
  const checkpoint *find_checkpoint(std::uint64_t ticket);
  const checkpoint &mark_last();
  void add_completion(std::uint64_t ticket, std::shared_ptr<completion> action);

  checkpoint checkpoint_covering(std::uint64_t ticket);

  device_impl &device_;
  const std::unique_ptr<stream> stream_;
  const std::shared_ptr<stream_trace> trace_;
  std::atomic<std::uint64_t> last_ended_ = 0;
  /// How many more kept events get a marker in advance. Each look at a command
  /// that is not the last renews it. Changed under the mutex.
  std::atomic<std::size_t> advance_marks_left_ = 0;
  std::atomic<bool> has_completions_ = false;
  std::atomic<bool> is_exposed_ = false;
  /// Whether a command waits for a native event of the user's, which may depend
  /// on the host.
  std::atomic<bool> follows_foreign_ = false;

  os::mutex mutex_;
  std::uint64_t last_issued_ = 0;
  std::deque<checkpoint> checkpoints_;
  std::deque<pending_completion> completions_;
  bool is_listed_for_exit_ = false;
};

/// Waits for every command that has a completion yet to run.
void finish_completions();

} // namespace sycl::detail

#endif
