#include "src/loader_guard.hpp"

#include "src/os.hpp"
#include "src/support.hpp"

#include <atomic>
#include <functional>
#include <utility>

namespace sycl::detail {
namespace {

class postponed_releases {
public:
  void add(std::function<void()> release) {
    std::lock_guard lock(mutex_);
    releases_.push_back(std::move(release));
    has_any_ = true;
  }

  void run() {
    if (!has_any_)
      return;
    std::unique_lock lock(mutex_);
    auto taken = std::exchange(releases_, {});
    has_any_ = false;
    lock.unlock();
    for (const auto &release : taken)
      release();
  }

private:
  os::mutex mutex_;
  std::vector<std::function<void()>> releases_;
  std::atomic<bool> has_any_ = false;
};

template <class Release>
void release_when_safe(Release release) {
  if (!os::is_in_loader())
    release();
  else if (!os::process_is_ending())
    immortal<postponed_releases>().add(release);
}

void enter_driver() {
  if (os::process_is_ending())
    fail(errc::runtime, driver_has_shut_down);
  if (!os::is_in_loader())
    immortal<postponed_releases>().run();
}

/// Stands in for a back end's object, and owns it.
template <class Interface>
class guarded : public Interface {
public:
  explicit guarded(std::unique_ptr<Interface> object)
      : inner_(std::move(object)) {}
  ~guarded() override {
    release_when_safe([object = inner_.release()] { delete object; });
  }

  /// The back end's object, for a call that may reach the driver.
  static Interface &enter(const Interface &stand_in) {
    enter_driver();
    return *static_cast<const guarded &>(stand_in).inner_;
  }

protected:
  std::unique_ptr<Interface> inner_;
};

template <class Guarded, class Interface>
std::unique_ptr<Interface> guard(std::unique_ptr<Interface> object) {
  return object ? std::make_unique<Guarded>(std::move(object)) : nullptr;
}

struct guarded_marker final : guarded<marker> {
  using guarded::guarded;

  bool is_reached() override {
    return os::process_is_ending() || inner_->is_reached();
  }
  void wait() override {
    if (!os::process_is_ending())
      inner_->wait();
  }
  std::int64_t nanoseconds_since(marker &earlier) override {
    return enter(*this).nanoseconds_since(enter(earlier));
  }
  std::vector<void *> natives() const override { return inner_->natives(); }
};

struct guarded_kernel final : guarded<native_kernel> {
  explicit guarded_kernel(std::unique_ptr<native_kernel> kernel)
      : guarded(std::move(kernel)) {
    native_kernel::operator=(*inner_);
  }

  std::uint64_t resident_groups(std::uint32_t group_size,
                                std::size_t local_bytes) const override {
    return enter(*this).resident_groups(group_size, local_bytes);
  }
};

struct guarded_program final : guarded<program> {
  using guarded::guarded;

  std::unique_ptr<native_kernel>
  find_kernel(const char *symbol,
              const format::VariantRecord &variant) override {
    return std::make_unique<guarded_kernel>(
        enter(*this).find_kernel(symbol, variant));
  }
};

struct guarded_stream final : guarded<stream> {
  using guarded::guarded;

  void launch(const native_kernel &kernel, const dispatch &work) override {
    enter(*this).launch(guarded_kernel::enter(kernel), work);
  }
  void copy(void *destination, const void *source, std::size_t bytes) override {
    enter(*this).copy(destination, source, bytes);
  }
  void fill(void *destination, const void *pattern, std::size_t pattern_size,
            std::size_t bytes) override {
    enter(*this).fill(destination, pattern, pattern_size, bytes);
  }
  void prefetch(const void *pointer, std::size_t bytes) override {
    enter(*this).prefetch(pointer, bytes);
  }
  std::unique_ptr<marker> record(bool timed) override {
    return std::make_unique<guarded_marker>(enter(*this).record(timed));
  }
  void wait_for(marker &point) override {
    enter(*this).wait_for(guarded_marker::enter(point));
  }
  void synchronize() override {
    if (!os::process_is_ending())
      inner_->synchronize();
  }
  void *native() const override { return inner_->native(); }
};

struct guarded_device final : guarded<device_impl> {
  explicit guarded_device(std::unique_ptr<device_impl> dev)
      : guarded(std::move(dev)) {
    properties = inner_->properties;
  }

  void *allocate(usm::alloc kind, std::size_t bytes) override {
    return enter(*this).allocate(kind, bytes);
  }
  void deallocate(usm::alloc kind, void *pointer) noexcept override {
    release_when_safe([=] { inner_->deallocate(kind, pointer); });
  }
  void deallocate_idle(void *pointer) noexcept override {
    release_when_safe([=] { inner_->deallocate_idle(pointer); });
  }
  std::uint64_t free_bytes() override { return enter(*this).free_bytes(); }
  std::unique_ptr<stream> make_stream(bool timed,
                                      stream_priority priority) override {
    return std::make_unique<guarded_stream>(
        enter(*this).make_stream(timed, priority));
  }
  unsigned rank(const device_image &image) const override {
    return inner_->rank(image);
  }
  std::string objection_to(const device_image &image) const override {
    return inner_->objection_to(image);
  }
  std::unique_ptr<program> load(const device_image &image) override {
    device_impl &dev = enter(*this);
    // Even in the loader, or a DLL that works only there would pile them up.
    immortal<postponed_releases>().run();
    return std::make_unique<guarded_program>(dev.load(image));
  }

  bool can_access(std::uintptr_t peer, bool atomically) override {
    return enter(*this).can_access(peer, atomically);
  }
  bool set_access(std::uintptr_t peer, bool enabled) override {
    return enter(*this).set_access(peer, enabled);
  }

  std::uintptr_t native_device() const override {
    return inner_->native_device();
  }
  void *native_function(const native_kernel &kernel) override {
    return enter(*this).native_function(guarded_kernel::enter(kernel));
  }
  void *native_context() override { return enter(*this).native_context(); }
  void direct_thread() override { enter(*this).direct_thread(); }
  bool is_in(void *context) override { return enter(*this).is_in(context); }
  std::unique_ptr<device_impl> copy_into(void *context) override {
    return guard<guarded_device>(enter(*this).copy_into(context));
  }
  std::unique_ptr<stream> adopt_stream(void *native) override {
    return guard<guarded_stream>(enter(*this).adopt_stream(native));
  }
  std::unique_ptr<marker>
  adopt_marker(const std::vector<void *> &natives) override {
    return guard<guarded_marker>(enter(*this).adopt_marker(natives));
  }
};

} // namespace

std::unique_ptr<device_impl>
guard_from_loader(std::unique_ptr<device_impl> dev) {
  if (!os::is_windows || dev->properties.runs_on_host)
    return dev;
  return std::make_unique<guarded_device>(std::move(dev));
}

} // namespace sycl::detail
