#include "backends/gpu/gpu_program.hpp"

#include "src/support.hpp"

#include <iterator>

namespace sycl::detail::gpu {

gpu_kernel::gpu_kernel(gpu_device &dev, handle function, bool awaits_earlier)
    : awaits_earlier_kernels(awaits_earlier), device_(dev),
      function_(function) {
  auto attribute = [&](int which) {
    int value = 0;
    dev.check(
        dev.call(&module_api::get_function_attribute, &value, which, function),
        "query a kernel");
    return static_cast<std::size_t>(value);
  };
  std::size_t static_bytes = attribute(function_static_shared);
  max_group_size = attribute(function_max_threads);
  max_local_bytes = dev.properties.local_memory_bytes - static_bytes;
  allowed_local_bytes_ = dev.default_local_bytes - static_bytes;
}

void gpu_kernel::allow_all_local_memory() const {
  device_.check(
      device_.raise_local_limit(function_, static_cast<int>(max_local_bytes)),
      "raise a kernel's limit on local memory");
  allowed_local_bytes_.store(max_local_bytes, std::memory_order_release);
}

std::uint64_t gpu_kernel::resident_groups(std::uint32_t group_size,
                                          std::size_t local_bytes) const {
  constexpr std::uint64_t answer_mask = 0xffff;
  std::uint64_t question = (local_bytes << 16 | group_size) << 16;
  auto &slot =
      last_occupancy_[__builtin_ctz(group_size) % std::size(last_occupancy_)];
  std::uint64_t last = slot.load(std::memory_order_relaxed);
  if ((last & ~answer_mask) == question)
    return last & answer_mask;

  int groups = 0;
  device_.check(device_.call(&module_api::occupancy, &groups,
                             function_for(local_bytes),
                             static_cast<int>(group_size), local_bytes),
                "query a kernel's occupancy");
  slot.store(question | groups, std::memory_order_relaxed);
  return groups;
}

gpu_program::gpu_program(gpu_device &dev, const device_image &image)
    : device_(dev) {
  dev.direct_thread();
  char log[4096] = "";
  int options[] = {jit_error_log, jit_error_log_size};
  // The driver wants the size in the pointer itself.
  void *values[] = {log, reinterpret_cast<void *>(sizeof log - 1)};
  const void *code = image.bytes.data();
  result outcome = dev.call(&module_api::load_module, &module_, code,
                            std::size(options), options, values);
  // Neither is the image's fault. After a kernel's, every call fails.
  if (outcome == out_of_memory || outcome >= first_device_fault)
    dev.fail_to("load an image", outcome);
  if (outcome != success)
    fail(errc::build, "the driver (", dev.properties.driver_version,
         ") refuses the image for ", image.arch, ": ", dev.describe(outcome),
         *log ? "\n" : "", log);
}

gpu_program::~gpu_program() {
  if (device_.call(&module_api::synchronize_device) == success)
    device_.claim(device_.api.unload_module(module_));
}

std::unique_ptr<native_kernel>
gpu_program::find_kernel(const char *symbol,
                         const format::VariantRecord &variant) {
  handle function = nullptr;
  device_.check(
      device_.call(&module_api::get_function, &function, module_, symbol),
      "find the kernel in its image");
  return std::make_unique<gpu_kernel>(
      device_, function, (variant.Flags & format::AwaitsEarlierKernels) != 0);
}

} // namespace sycl::detail::gpu
