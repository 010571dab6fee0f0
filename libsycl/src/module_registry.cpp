#include "src/module_registry.hpp"

#include "src/discovery.hpp"
#include "src/support.hpp"

#include <sycl/detail/export.hpp>

#include <algorithm>
#include <list>

namespace sycl::detail {
namespace {

struct registration {
  std::shared_ptr<device_module> code;
  /// Of the module's own descriptors.
  std::map<format::KernelDescriptor *, std::vector<kernel_slot>> caches;
};

struct kernel_source {
  std::shared_ptr<device_module> code;
  std::uint64_t kernel;
};

/// No driver is called under the mutex: drivers load libraries, and modules
/// register while the loader's lock is held.
class registry {
public:
  void add(format::ModuleRecord &record) {
    std::lock_guard lock(mutex_);
    registration_of(record);
  }

  void remove(format::ModuleRecord &record) {
    std::shared_ptr<device_module> unloaded_after_unlocking;
    std::lock_guard lock(mutex_);
    auto *gone = static_cast<registration *>(record.State);
    if (!gone)
      return;
    record.State = nullptr;
    unloaded_after_unlocking = gone->code;
    for (auto &[descriptor, slots] : gone->caches)
      __atomic_store_n(&descriptor->Cache, nullptr, __ATOMIC_RELEASE);
    modules_.remove_if([&](const registration &each) { return &each == gone; });
    forget_kernels_of(*unloaded_after_unlocking);
  }

  bool has_image_for(const device_impl &dev) {
    std::lock_guard lock(mutex_);
    return std::any_of(modules_.begin(), modules_.end(), [&](auto &each) {
      return each.code->has_image_for(dev);
    });
  }

  /// ELF may bind a library's template to another module's copy, which was
  /// built for other targets. Any module's kernel of equal identity then
  /// serves.
  kernel_source find_source(const format::KernelDescriptor &descriptor,
                            const device_impl &dev) {
    std::lock_guard lock(mutex_);
    kernel_source own{registration_of(*descriptor.Module).code,
                      descriptor.Kernel};
    own.code->require_readable();
    if (own.code->has_image_for(dev, own.kernel))
      return own;
    for (const registration &other : modules_)
      if (auto twin = other.code->find_kernel(own.code->identity(own.kernel));
          twin && other.code->has_image_for(dev, *twin))
        return {other.code, *twin};
    return own;
  }

  void cache(format::KernelDescriptor &descriptor, const device_impl &dev,
             const ready_kernel &kernel) {
    std::size_t device_count = visible_devices().size();
    std::lock_guard lock(mutex_);
    std::vector<kernel_slot> &slots =
        registration_of(*descriptor.Module)
            .caches.try_emplace(&descriptor, device_count)
            .first->second;
    slots[dev.ordinal].store(&kernel, std::memory_order_release);
    __atomic_store_n(&descriptor.Cache, slots.data(), __ATOMIC_RELEASE);
  }

private:
  /// Registers on demand: another module's constructor or destructor may launch
  /// this one's kernel.
  registration &registration_of(format::ModuleRecord &record) {
    if (!record.State)
      record.State = &modules_.emplace_back(
          registration{std::make_shared<device_module>(record), {}});
    return *static_cast<registration *>(record.State);
  }

  void forget_kernels_of(const device_module &provider) {
    for (registration &each : modules_)
      for (auto &[descriptor, slots] : each.caches)
        for (kernel_slot &slot : slots)
          if (const ready_kernel *kernel = slot;
              kernel && kernel->provider == &provider)
            slot = nullptr;
  }

  std::mutex mutex_;
  std::list<registration> modules_;
};

} // namespace

bool program_has_image_for(const device_impl &dev) {
  return immortal<registry>().has_image_for(dev);
}

const ready_kernel &resolve_kernel(format::KernelDescriptor &descriptor,
                                   device_impl &dev) {
  auto &modules = immortal<registry>();
  kernel_source source = modules.find_source(descriptor, dev);
  const ready_kernel &kernel = source.code->prepare(dev, source.kernel);
  modules.cache(descriptor, dev, kernel);
  return kernel;
}

extern "C" SCYTHE_EXPORT void
__scythe_register_module(format::ModuleRecord *record) {
  immortal<registry>().add(*record);
}

extern "C" SCYTHE_EXPORT void
__scythe_unregister_module(format::ModuleRecord *record) {
  immortal<registry>().remove(*record);
}

} // namespace sycl::detail
