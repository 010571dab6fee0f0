// Commands that cannot enter a stream yet, because they depend on a live host
// accessor or a host task. The thread that ends the last such dependency issues
// them, or hands them to a worker.

#ifndef LIBSYCL_SRC_DEFERRAL_HPP
#define LIBSYCL_SRC_DEFERRAL_HPP

#include "src/event_impl.hpp"

#include <memory>

namespace sycl::detail {

struct task_source;

class deferred_command {
public:
  virtual ~deferred_command() = default;

  virtual dependency_list &dependencies() = 0;
  /// Set for a command that a worker runs, such as a host task.
  virtual task_source *source() const = 0;
  /// Called once the dependencies are issued, before a hand-over to a worker.
  virtual void prepare() noexcept = 0;
  /// Fills in the event, and reports a failure as an asynchronous error.
  virtual void issue(event_impl &event) noexcept = 0;
};

// No buffer or queue may be locked during these calls.

/// \p event is held back until the command has been issued and destroyed, so
/// that nothing of the user's outlives a wait on another thread.
void defer(std::unique_ptr<deferred_command> command,
           std::shared_ptr<event_impl> event);

/// Ends the holding back, and issues the commands that were waiting for that.
void release(event_impl &event);
void mark_started(event_impl &event);

/// Throws abandoned_work if the event was held back when this process was
/// forked, and by something that the forking thread could not end: the work is
/// then the parent's.
void refuse_if_inherited(const event_impl &event);

/// The jobs that wait, directly or not, for a host accessor that this thread
/// has made, or for the task that it is in.
unsigned count_jobs_held_up_here();

/// Throws abandoned_work, too, if this thread is exiting and holds the event up
/// in that way.
void wait_for_release(const event_impl &event);
/// Also returns when a host task has started.
void wait_for_start(const event_impl &event);
/// A command is released early if a destructor of its captures waits. This
/// waits for those destructors, unless it is called from one.
void wait_for_captures(const timeline &line);

} // namespace sycl::detail

#endif
