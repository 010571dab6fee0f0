// Commands that cannot enter a stream yet, because they depend on a live host
// accessor. The thread that ends the last such dependency issues them.

#ifndef LIBSYCL_SRC_DEFERRAL_HPP
#define LIBSYCL_SRC_DEFERRAL_HPP

#include "src/event_impl.hpp"

#include <memory>

namespace sycl::detail {

class deferred_command {
public:
  virtual ~deferred_command() = default;

  virtual bool is_ready() = 0;
  /// Fills in the event, and reports a failure as an asynchronous error.
  virtual void issue(event_impl &event) = 0;
};

// No buffer or queue may be locked during these calls.

/// \p event is held back until the command has been issued.
void defer(std::unique_ptr<deferred_command> command,
           std::shared_ptr<event_impl> event);

/// Ends the holding back, and issues the commands that were waiting for that.
void release(event_impl &event);

void wait_for_release(const event_impl &event);

} // namespace sycl::detail

#endif
