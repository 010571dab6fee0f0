// A cl_mem, and copies between it and any pointer that a stream can copy.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_MEMORY_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_MEMORY_HPP

#include "backends/opencl/opencl_driver.hpp"
#include "src/backend.hpp"

namespace sycl::detail::opencl {

/// Commands that are in flight when it is destroyed still end.
class memory_object {
public:
  memory_object(handle context, size_t bytes);
  /// Retains the user's object.
  explicit memory_object(handle existing);

  handle native() const { return object_.get(); }
  size_t bytes() const { return bytes_; }

  void write(stream &target, const void *source) const;
  void read(stream &target, void *destination) const;

private:
  template <class Copy>
  void while_mapped(stream &target, bitfield access, Copy copy) const;

  owned object_;
  size_t bytes_;
};

} // namespace sycl::detail::opencl

#endif
