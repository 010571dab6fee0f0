#include "src/command_group.hpp"

#include <sycl/handler.hpp>
#include <sycl/kernel.hpp>

namespace sycl {

void handler::depends_on(detail::event_span events) {
  group_->depend_on(events);
}

void handler::prefetch(const void *pointer, std::size_t bytes) {
  group_->set_prefetch(pointer, bytes);
}

void *handler::require_buffer(const detail::buffer_base &source,
                              const detail::access_request &request) {
  return group_->require(detail::impl_access::get(source), request);
}

std::size_t handler::reserve_local(std::size_t count, std::size_t element_size,
                                   std::size_t alignment) {
  return group_->reserve_local(count, element_size, alignment);
}

std::size_t handler::local_bytes() const noexcept {
  return group_->local_bytes();
}

void handler::keep_alive(std::shared_ptr<const void> owner) {
  group_->owners.push_back(std::move(owner));
}

void handler::set_kernel(const detail::kernel_launch &launch) {
  group_->set_kernel(launch);
}

void handler::set_kernel(const kernel &object, int dimensions,
                         const detail::kernel_launch &geometry) {
  group_->set_kernel(*detail::impl_access::get(object), dimensions, geometry);
}

void handler::set_argument(int index, const void *value, std::size_t bytes) {
  group_->set_argument(index, {static_cast<const char *>(value), bytes});
}

void handler::set_copy(const detail::memory_region &destination,
                       const detail::memory_region &source) {
  group_->set_copy(destination, source);
}

void handler::set_fill(const detail::memory_region &destination,
                       const void *pattern, std::size_t pattern_size) {
  group_->set_fill(destination, pattern, pattern_size);
}

} // namespace sycl
