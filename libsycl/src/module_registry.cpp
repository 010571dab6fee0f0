#include "src/module_registry.hpp"

#include "src/abandoned_work.hpp"
#include "src/device_globals.hpp"
#include "src/discovery.hpp"
#include "src/immortal.hpp"
#include "src/listing.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <sycl/detail/export.hpp>

#include <algorithm>
#include <forward_list>
#include <list>
#include <set>

namespace sycl::detail {
namespace {

struct registration {
  std::shared_ptr<device_module> code;
  /// Of the module's own descriptors.
  std::map<format::KernelDescriptor *, std::forward_list<kernel_slot>> caches;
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

  void remove(format::ModuleRecord &record, bool keeps_memory) {
    std::shared_ptr<device_module> unloaded_after_unlocking;
    std::lock_guard lock(mutex_);
    auto *gone = static_cast<registration *>(record.State);
    if (!gone)
      return;
    record.State = nullptr;
    unloaded_after_unlocking = gone->code;
    for (auto &[descriptor, slots] : gone->caches)
      __atomic_store_n(&descriptor->Cache, nullptr, __ATOMIC_RELEASE);
    auto place =
        std::find_if(modules_.begin(), modules_.end(),
                     [&](const registration &each) { return &each == gone; });
    if (keeps_memory)
      retired_.splice(retired_.end(), modules_, place);
    else
      modules_.erase(place);
    forget_kernels_of(*unloaded_after_unlocking);
  }

  kernel_outlook outlook(const device_impl &dev) {
    std::lock_guard lock(mutex_);
    kernel_outlook best;
    for (const registration &each : modules_)
      if (!best.image)
        if (auto own = each.code->outlook(dev);
            own.image || best.obstacle.empty())
          best = std::move(own);
    return best;
  }

  bool has_image(format::ImageKind kind) {
    std::lock_guard lock(mutex_);
    for (const registration &each : modules_) {
      if (each.code->kernel_count() == 0)
        continue;
      const format::BundleReader &bundle = each.code->bundle();
      for (std::uint64_t i = 0; i < bundle.header().Images.Count; ++i)
        if (bundle.image(i).Kind == kind)
          return true;
    }
    return false;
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

  /// One that has an image for the device, if any has.
  std::optional<kernel_source> find_source(const kernel_identity &wanted,
                                           const device_impl &dev) {
    std::lock_guard lock(mutex_);
    std::optional<kernel_source> found;
    for (const registration &each : modules_)
      if (auto kernel = each.code->find_kernel(wanted.key);
          kernel && (!found || !found->code->has_image_for(dev, found->kernel)))
        found = {each.code, *kernel};
    return found;
  }

  const kernel_identity &
  identity_of(const format::KernelDescriptor &descriptor) {
    std::lock_guard lock(mutex_);
    const device_module &code = *registration_of(*descriptor.Module).code;
    code.require_readable();
    return intern(code, descriptor.Kernel);
  }

  std::vector<const kernel_identity *> all_kernels() {
    std::lock_guard lock(mutex_);
    std::vector<const kernel_identity *> all;
    std::set<const kernel_identity *> seen;
    for (const registration &each : modules_)
      for (std::uint64_t i = 0; i < each.code->kernel_count(); ++i)
        if (const kernel_identity *kernel = &intern(*each.code, i);
            seen.insert(kernel).second)
          all.push_back(kernel);
    return all;
  }

  void cache(format::KernelDescriptor &descriptor, const device_impl &dev,
             const ready_kernel &kernel) {
    std::lock_guard lock(mutex_);
    kernel_slot *slot = find_slot(descriptor, dev);
    if (!slot) {
      slot = &registration_of(*descriptor.Module)
                  .caches[&descriptor]
                  .emplace_front(dev, first_slot(descriptor));
      __atomic_store_n(&descriptor.Cache, slot, __ATOMIC_RELEASE);
    }
    slot->kernel.store(&kernel, std::memory_order_release);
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

  const kernel_identity &intern(const device_module &code,
                                std::uint64_t kernel) {
    const format::BundleReader &bundle = code.bundle();
    format::KernelRecord record = bundle.kernel(kernel);
    std::string key(bundle.text(record.Identity));
    auto [known, is_new] = identities_.try_emplace(key);
    // Version 1 has no other name.
    if (is_new)
      known->second = {
          key,
          std::string(bundle.text(record.Name.Count != 0 ? record.Name
                                                         : record.DisplayName)),
          std::string(bundle.text(record.DisplayName)),
          (record.Flags & format::FreeFunction) != 0,
          bundle.readAll(record.Parameters),
          bundle.readAll(record.Constants)};
    return known->second;
  }

  void forget_kernels_of(const device_module &provider) {
    for (registration &each : modules_)
      for (auto &[descriptor, slots] : each.caches)
        for (kernel_slot &slot : slots)
          if (const ready_kernel *kernel = slot.kernel;
              kernel && kernel->provider == &provider)
            slot.kernel = nullptr;
  }

  os::table_mutex mutex_;
  std::list<registration> modules_;
  /// Those that were removed and keep their memory.
  std::list<registration> retired_;
  std::map<std::string, kernel_identity> identities_;
};

} // namespace

kernel_outlook outlook_of_program(const device_impl &dev) {
  return immortal<registry>().outlook(dev);
}

bool program_has_image(format::ImageKind kind) {
  return immortal<registry>().has_image(kind);
}

const kernel_identity &identity_of(const format::KernelDescriptor &descriptor) {
  return immortal<registry>().identity_of(descriptor);
}

std::vector<const kernel_identity *> all_kernels() {
  return immortal<registry>().all_kernels();
}

kernel_outlook outlook_of(const kernel_identity &kernel,
                          const device_impl &dev) {
  std::optional<kernel_source> source =
      immortal<registry>().find_source(kernel, dev);
  return source ? source->code->outlook(dev, source->kernel) : kernel_outlook{};
}

std::shared_ptr<const ready_kernel>
resolve_kernel(const kernel_identity &kernel, device_impl &dev) {
  std::optional<kernel_source> source =
      immortal<registry>().find_source(kernel, dev);
  if (!source)
    fail(errc::invalid, "the library that holds kernel '", kernel.name,
         "' has been unloaded");
  return source->code->prepare(dev, source->kernel).shared_from_this();
}

const ready_kernel &resolve_kernel(format::KernelDescriptor &descriptor,
                                   device_impl &dev) {
  auto &modules = immortal<registry>();
  kernel_source source = modules.find_source(descriptor, dev);
  const ready_kernel &kernel = source.code->prepare(dev, source.kernel);
  modules.cache(descriptor, dev, kernel);
  return kernel;
}

std::vector<listing::forecast> listing::forecast_kernels(const device &dev) {
  std::vector<forecast> all;
  for (const kernel_identity *kernel : all_kernels()) {
    auto [image, obstacle] = outlook_of(*kernel, *impl_access::get(dev));
    all.push_back({kernel->name, image ? image->target : "",
                   image ? image->kind : format::ImageKind{}, obstacle});
  }
  return all;
}

extern "C" SCYTHE_EXPORT void
__scythe_register_module(format::ModuleRecord *record) {
  if (record->Bundle->Version < 4)
    open_drivers_together();
  immortal<registry>().add(*record);
}

extern "C" SCYTHE_EXPORT void
__scythe_unregister_module(format::ModuleRecord *record) {
  if (os::process_is_ending())
    return;
  // Other threads run on during exit, and may be using what would be freed.
  const bool is_exiting = os::is_in_exit();
  try {
    immortal<registry>().remove(*record, /*keeps_memory=*/is_exiting);
    if (!is_exiting)
      forget_variables_beside(record);
  } catch (const abandoned_work &) {
    // A fork has left the table locked, so nothing can find the module in it.
    return;
  }
}

} // namespace sycl::detail
