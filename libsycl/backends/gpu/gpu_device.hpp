// A device behind a module API. A vendor adds its properties, its choice of
// images and the few calls in which the APIs differ.

#ifndef LIBSYCL_BACKENDS_GPU_GPU_DEVICE_HPP
#define LIBSYCL_BACKENDS_GPU_GPU_DEVICE_HPP

#include "backends/gpu/memory_pool.hpp"
#include "backends/gpu/module_api.hpp"
#include "src/backend.hpp"
#include "src/os.hpp"

#include <string>
#include <vector>

namespace sycl::detail::gpu {

class gpu_device : public device_impl {
public:
  gpu_device(const module_api &entry_points, int number)
      : api(entry_points), native_id(number) {}

  void *allocate(usm::alloc kind, std::size_t bytes) final;
  void deallocate(usm::alloc kind, void *pointer) noexcept final;
  void deallocate_idle(void *pointer) noexcept final;
  std::uint64_t free_bytes() final;
  std::unique_ptr<stream> make_stream(bool timed,
                                      stream_priority priority) final;
  std::unique_ptr<program> load(const device_image &image) final;

  bool can_access(std::uintptr_t peer, bool atomically) final;
  bool set_access(std::uintptr_t peer, bool enabled) final;

  std::uintptr_t native_device() const final { return native_id; }
  void direct_thread() final { check(make_current(), "create a context"); }
  std::unique_ptr<stream> adopt_stream(void *native) final;
  std::unique_ptr<marker>
  adopt_marker(const std::vector<void *> &natives) final;

  virtual bool owns_stream(handle stream) = 0;
  /// Directs the calling thread to this device. The user's own CUDA or HIP
  /// calls may have directed it elsewhere.
  virtual result make_current() noexcept = 0;
  virtual result copy(void *destination, const void *source, std::size_t bytes,
                      handle stream) noexcept = 0;
  /// If it \p may_start_early, the function itself waits for earlier kernels.
  virtual result launch(handle function, const dispatch &work, handle stream,
                        void **parameters, bool may_start_early) noexcept;
  /// Lets \p function have more than default_local_bytes of dynamic local
  /// memory.
  virtual result raise_local_limit(handle function, int bytes) noexcept = 0;
  /// This device is current.
  virtual result set_peer_access(int peer, bool enabled) noexcept = 0;
  virtual std::string describe(result error) const = 0;

  /// Passes on the outcome of a call of the driver, and keeps a failure from
  /// being blamed on the user's own calls.
  result claim(result outcome) const noexcept {
    if (outcome != success && outcome != shut_down)
      clear_last_error(outcome);
    return outcome;
  }

  /// Calls an entry point on this device. If memory runs out, it gives back the
  /// pool's and tries again.
  template <class Entry, class... Args>
  result call(Entry module_api::*entry, Args... args) noexcept {
    return call(api.*entry, args...);
  }
  template <class... Parameters, class... Args>
  result call(result (*entry)(Parameters...), Args... args) noexcept {
    result outcome = make_current();
    if (outcome != success)
      return claim(outcome);
    outcome = claim(entry(args...));
    return outcome == out_of_memory && drain_pool() ? claim(entry(args...))
                                                    : outcome;
  }

  /// An event to record, which may have been recorded before.
  handle take_event(bool timed);
  /// The waits for it that streams already hold are not affected.
  void put_back_event(handle event, bool timed) noexcept;

  /// \p action completes "cannot ...".
  void check(result outcome, const char *action) const {
    if (outcome != success)
      fail_to(action, outcome);
  }
  [[noreturn]] void fail_to(const char *action, result outcome) const;

  const module_api &api;
  const int native_id;
  /// The local memory that a group may have without asking.
  std::size_t default_local_bytes = 0;
  /// Kernels reach system memory, but the driver does not fill it.
  bool needs_host_to_fill_system_memory = false;

protected:
  virtual void clear_last_error(result /*latest*/) const noexcept {}

  /// Like all queries, it needs no context.
  std::uint32_t attribute(int which) const;
  /// A driver refuses a question about what it is too old to offer.
  std::uint32_t attribute_or_zero(int which) const;
  void check_query(result outcome) const;

  /// The name, the limits and the kinds of USM.
  void read_common_properties();
  /// Takes the facts that the device table has.
  void adopt(const scythe::Device &record);

  unsigned host_memory_flags = host_portable | host_mapped;

private:
  void read_limits();
  void read_memory_aspects();
  void read_board();

  /// False if there was no block to free.
  bool drain_pool() noexcept;
  void free_blocks(const memory_pool::block_list &blocks) noexcept;

  memory_pool pool_;
  os::mutex events_mutex_;
  /// Untimed and timed ones.
  std::vector<handle> idle_events_[2];
};

} // namespace sycl::detail::gpu

#endif
