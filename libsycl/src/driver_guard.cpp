#include "src/driver_guard.hpp"

#include "src/driver_gate.hpp"

#include <algorithm>

namespace sycl::detail {
namespace {

/// Stands in for a back end's object, and owns it.
template <class Interface>
class guarded : public Interface {
public:
  guarded(driver_gate &gate, std::unique_ptr<Interface> object)
      : gate_(gate), inner_(std::move(object)) {}
  ~guarded() override {
    gate_.release_when_safe([object = inner_.release()] { delete object; });
  }

  /// The back end's object, for a call that may reach the driver.
  static Interface &enter(const Interface &stand_in) {
    const auto &self = static_cast<const guarded &>(stand_in);
    self.gate_.enter();
    return *self.inner_;
  }

protected:
  template <class Guarded, class Other>
  std::unique_ptr<Other> guard(std::unique_ptr<Other> object) const {
    return object ? std::make_unique<Guarded>(gate_, std::move(object))
                  : nullptr;
  }

  driver_gate &gate_;
  std::unique_ptr<Interface> inner_;
};

struct guarded_marker final : guarded<marker> {
  using guarded::guarded;

  bool is_reached() override {
    if (!os::process_is_ending() && !enter(*this).is_reached())
      return false;
    place.note_reached();
    return true;
  }
  void wait() override {
    if (!os::process_is_ending())
      enter(*this).wait();
    place.note_reached();
  }
  std::int64_t nanoseconds_since(marker &earlier) override {
    return enter(*this).nanoseconds_since(enter(earlier));
  }
  std::vector<void *> natives() const override { return inner_->natives(); }

  stream_progress::mark place;
};

struct guarded_kernel final : guarded<native_kernel> {
  guarded_kernel(driver_gate &gate, std::unique_ptr<native_kernel> kernel)
      : guarded(gate, std::move(kernel)) {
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
    return guard<guarded_kernel>(enter(*this).find_kernel(symbol, variant));
  }
};

class guarded_stream final : public guarded<stream> {
public:
  using guarded::guarded;
  ~guarded_stream() override {
    // An OpenCL stream waits for its commands as it goes.
    gate_.release_when_safe(
        [&gate = gate_, object = inner_.release(), progress = progress_] {
          if (progress)
            gate.untrack(*object);
          delete object;
          if (progress)
            progress->now().note_reached();
        });
  }

  void launch(const native_kernel &kernel, const dispatch &work) override {
    add([&](stream &own) { own.launch(guarded_kernel::enter(kernel), work); });
  }
  void copy(void *destination, const void *source, std::size_t bytes) override {
    add([&](stream &own) { own.copy(destination, source, bytes); });
  }
  void fill(void *destination, const void *pattern, std::size_t pattern_size,
            std::size_t bytes) override {
    add([&](stream &own) {
      own.fill(destination, pattern, pattern_size, bytes);
    });
  }
  void prefetch(const void *pointer, std::size_t bytes) override {
    enter(*this).prefetch(pointer, bytes);
  }
  std::unique_ptr<marker> record(bool timed) override {
    auto point =
        std::make_unique<guarded_marker>(gate_, enter(*this).record(timed));
    point->place = now();
    return point;
  }
  void wait_for(marker &point) override {
    add([&](stream &own) { own.wait_for(guarded_marker::enter(point)); });
    if (progress_)
      progress_->follow(static_cast<guarded_marker &>(point).place);
  }
  void synchronize() override {
    const stream_progress::mark end = now();
    if (!os::process_is_ending())
      enter(*this).synchronize();
    end.note_reached();
  }
  void *native() const override { return inner_->native(); }

private:
  template <class Command>
  void add(Command command) {
    stream &own = enter(*this);
    const stream_progress::new_command counted(progress_.get());
    command(own);
  }

  stream_progress::mark now() const {
    return progress_ ? progress_->now() : stream_progress::mark{};
  }

  const std::shared_ptr<stream_progress> progress_ = gate_.track(*inner_);
};

struct guarded_device final : guarded<device_impl> {
  guarded_device(driver_gate &gate, std::unique_ptr<device_impl> dev)
      : guarded(gate, std::move(dev)) {
    properties = inner_->properties;
  }

  void *allocate(usm::alloc kind, std::size_t bytes) override {
    return enter(*this).allocate(kind, bytes);
  }
  void deallocate(usm::alloc kind, void *pointer) noexcept override {
    gate_.release_when_safe([=] { inner_->deallocate(kind, pointer); });
  }
  void deallocate_idle(void *pointer) noexcept override {
    gate_.release_when_safe([=] { inner_->deallocate_idle(pointer); });
  }
  std::uint64_t free_bytes() override { return enter(*this).free_bytes(); }
  std::unique_ptr<stream> make_stream(bool timed,
                                      stream_priority priority) override {
    return guard<guarded_stream>(enter(*this).make_stream(timed, priority));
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
    driver_gate::run_postponed_releases();
    return guard<guarded_program>(dev.load(image));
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

bool is_cpu(const std::unique_ptr<device_impl> &dev) {
  return dev->properties.type == info::device_type::cpu;
}

} // namespace

void guard_driver(probe_result &found) {
  driver_gate *gate = nullptr;
  for (const auto &platform : found.platforms) {
    auto &devices = platform->devices;
    // Each platform of OpenCL is a driver of its own.
    if (platform->id == backend::opencl)
      gate = &driver_gate::for_opencl_driver(
          std::all_of(devices.begin(), devices.end(), is_cpu));
    for (std::unique_ptr<device_impl> &dev : devices) {
      if (dev->properties.runs_on_host)
        continue;
      if (!gate)
        gate = &driver_gate::for_gpu_driver();
      dev = std::make_unique<guarded_device>(*gate, std::move(dev));
    }
  }
}

} // namespace sycl::detail
