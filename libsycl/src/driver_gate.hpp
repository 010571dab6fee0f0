// Decides whether a driver may be called: see driver_guard.hpp.

#ifndef LIBSYCL_SRC_DRIVER_GATE_HPP
#define LIBSYCL_SRC_DRIVER_GATE_HPP

#include "src/backend.hpp"
#include "src/os.hpp"
#include "src/stream_progress.hpp"

#include <atomic>
#include <climits>
#include <functional>
#include <map>

namespace sycl::detail {

/// What the stand-ins of one driver share. It is never destroyed.
class driver_gate {
public:
  static driver_gate &for_gpu_driver();
  static driver_gate &for_opencl_driver(bool is_for_cpus);

  /// Whether this process was forked while an OpenCL driver may have had work
  /// in flight. The driver's shutdown would wait for it for ever.
  static bool any_has_inherited_work();

  /// For a call that may reach the driver.
  void enter() {
    if (used_at_depth_.load(std::memory_order_relaxed) != os::fork_depth)
      claim();
    if (os::process_is_ending())
      fail(errc::runtime, driver_has_shut_down);
    if (os::is_windows && !os::is_in_loader())
      run_postponed_releases();
  }

  template <class Release>
  void release_when_safe(Release release) const {
    if (is_left_behind() || os::process_is_ending())
      return;
    if (os::is_in_loader())
      postpone(release);
    else
      release();
  }
  static void run_postponed_releases();

  /// Null if the driver's work is not counted.
  std::shared_ptr<stream_progress> track(stream &added);
  /// Before a stream that has a progress is destroyed.
  void untrack(stream &leaving);

private:
  static constexpr unsigned never = UINT_MAX;

  driver_gate() = default;

  static void postpone(std::function<void()> release);

  bool has_inherited_work() const;
  bool is_left_behind() const;
  void claim();
  void await_inherited_work();

  std::atomic<unsigned> used_at_depth_ = never;

  // For OpenCL drivers.
  const driver_gate *next_ = nullptr;
  bool survives_if_idle_ = false;
  std::shared_ptr<stream_progress::counter> unfinished_;
  os::table_mutex streams_mutex_;
  std::map<stream *, std::shared_ptr<stream_progress>> streams_;
  os::mutex awaiting_;
  unsigned awaited_at_depth_ = never;
};

} // namespace sycl::detail

#endif
