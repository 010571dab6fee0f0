#include "src/buffer_impl.hpp"
#include "src/deferral.hpp"
#include "src/support.hpp"

#include <sycl/buffer.hpp>
#include <sycl/host_accessor.hpp>

#include <cstdint>

namespace sycl::detail {
namespace {

/// Shared by the copies of one host accessor.
class host_access {
public:
  explicit host_access(std::shared_ptr<buffer_impl> source)
      : source_(std::move(source)) {
    life_->maker = std::this_thread::get_id();
  }
  host_access(const host_access &) = delete;
  host_access &operator=(const host_access &) = delete;
  ~host_access() { release(*life_); }

  void *begin(access_intent intent) {
    return source_->begin_host_access(intent, life_);
  }

private:
  std::shared_ptr<buffer_impl> source_;
  std::shared_ptr<event_impl> life_ =
      std::make_shared<event_impl>(/*is_held_back=*/true);
};

} // namespace

std::shared_ptr<buffer_impl>
buffer_base::create(const std::size_t *extents, int dimensions,
                    std::size_t element_size, std::size_t alignment,
                    host_data data, property_set properties) {
  std::ptrdiff_t bytes = static_cast<std::ptrdiff_t>(element_size);
  for (int d = 0; d < dimensions; ++d)
    if (__builtin_mul_overflow(bytes, extents[d], &bytes))
      fail(errc::memory_allocation, "a buffer of ",
           join(std::vector(extents, extents + dimensions), " x "),
           " elements of ", element_size, " bytes exceeds the address space");

  auto storage = std::make_shared<buffer_impl>(
      bytes, alignment, std::move(data),
      (properties & property::buffer::use_host_ptr::bit) != 0);
  return {storage.get(), [storage](buffer_impl *last) mutable {
            last->detach();
            storage.reset();
          }};
}

void buffer_base::set_write_back(bool enabled) {
  std::lock_guard lock(impl_->mutex);
  impl_->write_back_enabled = enabled;
}

void buffer_base::use_host_allocator(
    std::function<std::shared_ptr<void>()> allocate) {
  std::lock_guard lock(impl_->mutex);
  impl_->host_allocator = std::move(allocate);
}

void *buffer_base::initial_contents() {
  std::lock_guard lock(impl_->mutex);
  return impl_->overwrite_on_host();
}

void buffer_base::write_back_to(void *destination) {
  std::lock_guard lock(impl_->mutex);
  impl_->final_address = destination;
  impl_->final_writer = nullptr;
}

void buffer_base::write_back_with(std::function<void(const void *)> write) {
  std::lock_guard lock(impl_->mutex);
  impl_->final_address = nullptr;
  impl_->final_writer = std::move(write);
}

std::shared_ptr<void> access_on_host(const buffer_base &source,
                                     const access_request &request) {
  access_intent intent = check_access(request);
  auto access = std::make_shared<host_access>(impl_access::get(source));
  return {access, access->begin(intent)};
}

} // namespace sycl::detail
