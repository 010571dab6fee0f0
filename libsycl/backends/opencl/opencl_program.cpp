#include "backends/opencl/opencl_program.hpp"

#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail::opencl {

opencl_program::opencl_program(handle context, handle device,
                               const device_properties &facts,
                               const device_image &image)
    : device_(device), facts_(facts) {
  // The driver's compiler is the first part of it to go.
  if (is_exiting())
    fail(errc::runtime, driver_has_shut_down);
  result outcome = cl::success;
  program_ = owned(api().create_program(context, image.bytes.data(),
                                        image.bytes.size(), &outcome),
                   {api().release_program});
  if (outcome != cl::success)
    fail(errc::build,
         "the driver refuses the SPIR-V image: ", describe(outcome));

  outcome = api().build_program(program_.get(), 1, &device, image.build_options,
                                nullptr, nullptr);
  guard_exit();
  if (outcome != cl::success)
    fail(errc::build,
         "the driver cannot build the SPIR-V image: ", describe(outcome), "\n",
         query_text(api().build_info, program_.get(), device, cl::build_log));
}

std::unique_ptr<native_kernel>
opencl_program::find_kernel(const char *symbol, const format::VariantRecord &) {
  if (has_shut_down())
    fail(errc::runtime, driver_has_shut_down);
  result outcome = cl::success;
  handle kernel = api().create_kernel(program_.get(), symbol, &outcome);
  check(outcome, "find the kernel in its image");
  auto found = std::make_unique<opencl_kernel>();
  found->kernel = owned(kernel, {api().release_kernel});

  // Pointers arrive inside the function object, where the driver cannot see.
  const uint enabled = 1;
  for (int memory :
       {cl::indirect_host, cl::indirect_device, cl::indirect_shared})
    check(api().set_execution_info(kernel, memory, sizeof enabled, &enabled),
          "let the kernel use USM");

  found->max_group_size = query_value<size_t>(api().kernel_info, kernel,
                                              device_, cl::kernel_group_size);
  auto static_bytes = query_value<std::uint64_t>(
      api().kernel_info, kernel, device_, cl::kernel_local_size);
  found->max_local_bytes = facts_.local_memory_bytes -
                           std::min(static_bytes, facts_.local_memory_bytes);
  return found;
}

} // namespace sycl::detail::opencl
