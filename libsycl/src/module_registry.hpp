// The modules that are loaded, and the way from a launch site to its kernel.

#ifndef LIBSYCL_SRC_MODULE_REGISTRY_HPP
#define LIBSYCL_SRC_MODULE_REGISTRY_HPP

#include "src/device_module.hpp"

#include <atomic>

namespace sycl::detail {

/// KernelDescriptor::Cache starts a list of these, with one for each device
/// that has launched the kernel.
struct kernel_slot {
  kernel_slot(const device_impl &dev, kernel_slot *next)
      : device(&dev), next(next) {}

  const device_impl *const device;
  kernel_slot *const next;
  std::atomic<const ready_kernel *> kernel = nullptr;
};

inline kernel_slot *first_slot(const format::KernelDescriptor &descriptor) {
  return static_cast<kernel_slot *>(
      __atomic_load_n(&descriptor.Cache, __ATOMIC_ACQUIRE));
}

inline kernel_slot *find_slot(const format::KernelDescriptor &descriptor,
                              const device_impl &dev) {
  kernel_slot *slot = first_slot(descriptor);
  while (slot && slot->device != &dev)
    slot = slot->next;
  return slot;
}

/// What a kernel_id refers to. It outlives the kernel's modules, so that one
/// that is loaded again has the same ids.
struct kernel_identity {
  std::string key;
  /// What kernel_id::get_name() returns.
  std::string symbol;
  /// For messages.
  std::string name;
  bool is_free_function;
  std::vector<format::ParameterRecord> parameters;
  /// The keys of the specialization constants that it uses, in order.
  std::vector<std::uint64_t> constants;
};

/// Of any kernel. There is no obstacle if no image fits the device at all.
kernel_outlook outlook_of_program(const device_impl &dev);
bool program_has_image(format::ImageKind kind);

const kernel_identity &identity_of(const format::KernelDescriptor &descriptor);
std::vector<const kernel_identity *> all_kernels();
kernel_outlook outlook_of(const kernel_identity &kernel,
                          const device_impl &dev);
inline bool is_compatible(const kernel_identity &kernel,
                          const device_impl &dev) {
  return outlook_of(kernel, dev).image.has_value();
}
std::shared_ptr<const ready_kernel>
resolve_kernel(const kernel_identity &kernel, device_impl &dev);

const ready_kernel &resolve_kernel(format::KernelDescriptor &descriptor,
                                   device_impl &dev);

inline const ready_kernel &find_kernel(format::KernelDescriptor &descriptor,
                                       device_impl &dev) {
  if (const kernel_slot *slot = find_slot(descriptor, dev))
    if (const ready_kernel *cached =
            slot->kernel.load(std::memory_order_acquire))
      return *cached;
  return resolve_kernel(descriptor, dev);
}

} // namespace sycl::detail

#endif
