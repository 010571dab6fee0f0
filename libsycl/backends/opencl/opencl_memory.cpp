#include "backends/opencl/opencl_memory.hpp"

#include "backends/opencl/opencl_stream.hpp"

#include <algorithm>

namespace sycl::detail::opencl {

memory_object::memory_object(handle context, size_t bytes) : bytes_(bytes) {
  result outcome = cl::success;
  object_ =
      owned(api().create_buffer(context, cl::read_write,
                                std::max<size_t>(bytes, 1), nullptr, &outcome),
            {api().release_memory});
  check(outcome, "create a cl_mem");
}

memory_object::memory_object(handle existing)
    : object_(retained(existing, api().retain_memory, api().release_memory)),
      bytes_(query_value<size_t>(api().memory_info, existing,
                                 cl::memory_object_size)) {}

// No command takes both a cl_mem and USM. A mapping's address is known at once,
// so nothing here waits.
template <class Copy>
void memory_object::while_mapped(stream &target, bitfield access,
                                 Copy copy) const {
  if (bytes_ == 0)
    return;
  handle queue = target.native();
  result outcome = cl::success;
  void *mapped = api().map_buffer(queue, native(), /*blocking=*/0, access, 0,
                                  bytes_, 0, nullptr, nullptr, &outcome);
  check(outcome, "map a cl_mem");
  auto unmap = [&] {
    start(queue, api().unmap(queue, native(), mapped, 0, nullptr, nullptr),
          "unmap a cl_mem");
  };
  try {
    copy(mapped);
  } catch (const exception &) {
    unmap();
    throw;
  }
  unmap();
}

void memory_object::write(stream &target, const void *source) const {
  while_mapped(target, cl::map_to_overwrite,
               [&](void *mapped) { target.copy(mapped, source, bytes_); });
}

void memory_object::read(stream &target, void *destination) const {
  while_mapped(target, cl::map_to_read,
               [&](void *mapped) { target.copy(destination, mapped, bytes_); });
}

} // namespace sycl::detail::opencl
