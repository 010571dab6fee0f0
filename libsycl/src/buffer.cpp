#include "src/buffer_impl.hpp"
#include "src/support.hpp"

#include <sycl/buffer.hpp>
#include <sycl/detail/buffer_view.hpp>

#include <cstdint>
#include <optional>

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
  ~host_access() { buffer_impl::end_host_access(std::move(source_), *life_); }

  void *begin(const access_request &request) {
    return source_->begin_host_access(source_->check_access(request), life_);
  }

private:
  std::shared_ptr<buffer_impl> source_;
  std::shared_ptr<event_impl> life_ =
      std::make_shared<event_impl>(/*is_held_back=*/true);
};

struct array_shape {
  const std::size_t *extents;
  int dimensions;
  std::size_t element_size;

  /// Nothing if the array exceeds the address space.
  std::optional<std::size_t> bytes() const {
    auto product = static_cast<std::ptrdiff_t>(element_size);
    for (int d = 0; d < dimensions; ++d)
      if (__builtin_mul_overflow(product, extents[d], &product))
        return std::nullopt;
    return product;
  }

  std::string text() const {
    return concat(join(std::vector(extents, extents + dimensions), " x "),
                  " elements of ", element_size, " bytes");
  }
};

} // namespace

std::shared_ptr<buffer_impl>
buffer_base::create(const std::size_t *extents, int dimensions,
                    std::size_t element_size, std::size_t alignment,
                    host_data data, property_set properties) {
  array_shape shape{extents, dimensions, element_size};
  std::optional<std::size_t> bytes = shape.bytes();
  if (!bytes)
    fail(errc::memory_allocation, "a buffer of ", shape.text(),
         " exceeds the address space");

  auto made = std::make_shared<buffer_impl>(*bytes, alignment, std::move(data));
  made->storage().must_use_user_data =
      made->storage().user_data.is_writable &&
      (properties & property::buffer::use_host_ptr::bit) != 0;
  using property::buffer::use_mutex;
  if ((properties & use_mutex::bit) != 0)
    made->storage().user_mutex =
        use_mutex::read_from(properties).get_mutex_ptr();
  return made;
}

std::shared_ptr<buffer_impl>
buffer_base::create_sub_buffer(const access_request &block) const {
  return std::make_shared<buffer_impl>(impl_, block);
}

bool buffer_base::is_sub_buffer() const noexcept {
  return impl_->is_sub_buffer();
}

void buffer_base::require_same_size(const std::size_t *extents, int dimensions,
                                    std::size_t element_size) const {
  array_shape shape{extents, dimensions, element_size};
  if (shape.bytes() != impl_->extent().size())
    fail(errc::invalid, "cannot reinterpret a buffer of ",
         impl_->extent().size(), " bytes as ", shape.text(),
         "; the sizes must be equal");
}

void buffer_base::declare_read_only() {
  impl_->storage().must_use_user_data = true;
}

void buffer_base::use_host_allocator(
    std::function<std::shared_ptr<void>()> allocate) {
  impl_->storage().host_allocator = std::move(allocate);
}

void *buffer_base::initial_contents() {
  void *address = impl_->host_address();
  std::lock_guard lock(impl_->storage().mutex);
  impl_->storage().note_host_write(impl_->extent());
  return address;
}

void buffer_base::set_write_back(bool enabled) {
  impl_->set_write_back(enabled);
}

void buffer_base::write_back_to(void *destination) {
  impl_->set_final_data(destination, nullptr);
}

void buffer_base::write_back_with(std::function<void(const void *)> write) {
  impl_->set_final_data(nullptr, std::move(write));
}

std::shared_ptr<void> access_on_host(const buffer_base &source,
                                     const access_request &request) {
  auto access = std::make_shared<host_access>(impl_access::get(source));
  return {access, access->begin(request)};
}

} // namespace sycl::detail
