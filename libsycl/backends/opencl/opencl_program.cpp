#include "backends/opencl/opencl_program.hpp"

#include "src/immortal.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <array>

namespace sycl::detail::opencl {

namespace {

owned build(shared_context &context, handle device, const device_image &image) {
  result outcome = cl::success;
  owned program(context.create_program(context.get(), image.bytes.data(),
                                       image.bytes.size(), &outcome),
                {api().release_program});
  if (outcome != cl::success)
    fail(errc::build,
         "the driver refuses the SPIR-V image: ", describe(outcome));

  outcome = api().build_program(program.get(), 1, &device, image.build_options,
                                nullptr, nullptr);
  guard_exit();
  if (outcome != cl::success)
    fail(errc::build,
         "the driver cannot build the SPIR-V image: ", describe(outcome), "\n",
         query_text(api().build_info, program.get(), device, cl::build_log));
  return program;
}

/// The latest builds, for a library that is loaded again. A build is slow, and
/// a driver's compiler may keep some memory from each for good.
class recent_builds {
public:
  std::shared_ptr<const owned> find_or_build(shared_context &context,
                                             handle device,
                                             const device_image &image) {
    std::unique_lock lock(mutex_);
    for (const entry &each : entries_)
      if (each.context == &context && each.device == device &&
          each.bytes == image.bytes && each.options == image.build_options)
        return each.program;
    // No driver is called under the mutex.
    lock.unlock();
    entry fresh = {&context, device, std::string(image.bytes),
                   image.build_options,
                   std::make_shared<owned>(build(context, device, image))};
    std::shared_ptr<const owned> program = fresh.program;
    lock.lock();
    std::swap(fresh, entries_[builds_++ % entries_.size()]);
    lock.unlock();
    return program;
  }

private:
  struct entry {
    const shared_context *context = nullptr;
    handle device = nullptr;
    std::string bytes;
    std::string options;
    std::shared_ptr<const owned> program;
  };

  std::mutex mutex_;
  std::array<entry, 64> entries_;
  std::size_t builds_ = 0;
};

} // namespace

opencl_program::opencl_program(shared_context &context, handle device,
                               const device_properties &facts,
                               const device_image &image)
    : device_(device), facts_(facts) {
  // The driver's compiler is the first part of it to go.
  if (is_exiting())
    fail(errc::runtime, driver_has_shut_down);
  program_ = immortal<recent_builds>().find_or_build(context, device, image);
}

std::unique_ptr<native_kernel>
opencl_program::find_kernel(const char *symbol, const format::VariantRecord &) {
  if (has_shut_down())
    fail(errc::runtime, driver_has_shut_down);
  result outcome = cl::success;
  handle kernel = api().create_kernel(program_->get(), symbol, &outcome);
  check(outcome, "find the kernel in its image");
  auto found = std::make_unique<opencl_kernel>();
  found->kernel = owned(kernel, {api().release_kernel});

  // Pointers arrive inside the function object, where the driver cannot see.
  const uint enabled = 1;
  for (int memory :
       {cl::indirect_host, cl::indirect_device, cl::indirect_shared}) {
    outcome =
        api().set_execution_info(kernel, memory, sizeof enabled, &enabled);
    // That is the answer for a kind of USM that no device has.
    if (outcome != cl::invalid_operation)
      check(outcome, "let the kernel use USM");
  }

  found->max_group_size = query_value<size_t>(api().kernel_info, kernel,
                                              device_, cl::kernel_group_size);
  auto static_bytes = query_value<std::uint64_t>(
      api().kernel_info, kernel, device_, cl::kernel_local_size);
  found->max_local_bytes = facts_.local_memory_bytes -
                           std::min(static_bytes, facts_.local_memory_bytes);
  return found;
}

} // namespace sycl::detail::opencl
