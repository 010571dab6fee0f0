// The copies that devices have of each device_global.

#ifndef LIBSYCL_SRC_DEVICE_GLOBALS_HPP
#define LIBSYCL_SRC_DEVICE_GLOBALS_HPP

#include "src/context_impl.hpp"
#include "src/device_module.hpp"

#include <cstring>
#include <memory>

namespace sycl::detail {

/// Makes the copy on first use. It lasts as long as both the context and the
/// module of the host's object.
void *device_address_of(const format::VariableRecord &variable,
                        const std::shared_ptr<context_impl> &ctx,
                        device_impl &dev);

/// Frees the copies of the variables of the module that holds \p address.
void forget_variables_beside(const void *address);

/// \p object has the kernel's object_size.
inline void place_implicit_arguments(char *object, const ready_kernel &kernel,
                                     const std::shared_ptr<context_impl> &ctx,
                                     device_impl &dev) {
  char *next = object + kernel.implicit_offset;
  for (const format::VariableRecord &variable : kernel.variables) {
    void *address = device_address_of(variable, ctx, dev);
    std::memcpy(next, static_cast<void *>(&address), sizeof address);
    next += sizeof address;
  }
  if (kernel.failures)
    std::memcpy(next, &*kernel.failures, sizeof *kernel.failures);
}

} // namespace sycl::detail

#endif
