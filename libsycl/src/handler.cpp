#include "src/command_group.hpp"
#include "src/kernel_impl.hpp"
#include "src/placeholders.hpp"
#include "src/support.hpp"

#include <sycl/handler.hpp>
#include <sycl/kernel.hpp>

#include <algorithm>

namespace sycl {

/// The kernel's own work-group size, or a usual one that divides the range.
static void choose_groups(detail::kernel_launch &launch,
                          const detail::ready_kernel &kernel) {
  const auto &required = kernel.variant.RequiredGroupSize;
  if (required[0] != 0) {
    std::copy(std::begin(required), std::end(required), launch.local_size);
    return;
  }
  std::size_t size = std::min<std::size_t>(256, kernel.native->max_group_size);
  while (launch.global_size[0] % size != 0)
    --size;
  launch.local_size[0] = size;
}

detail::accessor_reference detail::bind_accessor(handler *cgh,
                                                 const buffer_base &source,
                                                 const access_request &request,
                                                 bool on_host) {
  const std::shared_ptr<buffer_impl> &buffer = impl_access::get(source);
  if (cgh) {
    std::uint64_t identity = new_accessor_identity();
    return {identity, cgh->group_->require(buffer, request, identity, on_host)};
  }
  buffer->check_access(request);
  // The host's copy never moves, so only a device's address comes later.
  return {new_placeholder_identity(buffer),
          on_host ? buffer->host_address() : unbound_start()};
}

void handler::depends_on(detail::event_span events) {
  group_->depend_on(events);
}

void handler::prefetch(const void *pointer, std::size_t bytes) {
  group_->set_prefetch(pointer, bytes);
}

void *handler::require_buffer(const detail::buffer_base &source,
                              const detail::access_request &request) {
  return detail::bind_accessor(this, source, request, /*on_host=*/false).start;
}

void *handler::require_placeholder(std::uint64_t identity,
                                   const detail::access_request &request,
                                   bool on_host) {
  std::shared_ptr<detail::buffer_impl> buffer =
      detail::buffer_of_placeholder(identity);
  if (!buffer)
    detail::fail(errc::invalid,
                 "the buffer of a placeholder accessor has been destroyed; "
                 "keep the buffer until the command has been submitted");
  // A read-only accessor has no_init only if it was converted from another.
  detail::access_request converted = request;
  converted.no_init = request.no_init && request.writes;
  return group_->require(buffer, converted, identity & ~property::no_init::bit,
                         on_host);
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

void handler::set_kernel_over_range(const kernel &object, int dimensions,
                                    const detail::kernel_launch &geometry) {
  detail::kernel_impl &impl = *detail::impl_access::get(object);
  if (impl.foreign)
    return group_->set_foreign_kernel(impl, dimensions, geometry,
                                      /*has_groups=*/false);
  impl.bundle.context->require_member(group_->device());
  detail::kernel_launch launch = geometry;
  choose_groups(launch, impl.on(group_->device()));
  group_->set_kernel(impl, dimensions, launch);
}

void handler::set_argument(int index, const void *value, std::size_t bytes,
                           const detail::native_argument &meaning) {
  group_->set_argument(
      {index, {static_cast<const char *>(value), bytes}, meaning});
}

void handler::set_argument(int index, const void *value, std::size_t bytes) {
  set_argument(index, value, bytes, {});
}

void handler::set_copy(const detail::memory_region &destination,
                       const detail::memory_region &source) {
  group_->set_copy(destination, source);
}

void handler::set_fill(const detail::memory_region &destination,
                       const void *pattern, std::size_t pattern_size) {
  group_->set_fill(destination, pattern, pattern_size);
}

void handler::set_host_update() { group_->set_host_update(); }

} // namespace sycl
