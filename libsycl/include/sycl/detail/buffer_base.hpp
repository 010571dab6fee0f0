// The part of a buffer that does not depend on its element type.

#ifndef SYCL_DETAIL_BUFFER_BASE_HPP
#define SYCL_DETAIL_BUFFER_BASE_HPP

#include <sycl/buffer_properties.hpp>
#include <sycl/context.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/property_list.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

namespace sycl::detail {

class buffer_impl;

/// The user's memory, which a buffer starts from.
struct host_data {
  const void *address = nullptr;
  bool is_writable = false;
  std::shared_ptr<const void> owner;
};

/// A request to read the elements of \p block at \p offset in \p whole.
template <int Dimensions>
access_request describe_block(const range<Dimensions> &whole,
                              const range<Dimensions> &block,
                              const id<Dimensions> &offset) noexcept {
  access_request result{false, false, Dimensions, {}, {}, {}};
  for (int d = 0; d < Dimensions; ++d) {
    result.buffer_range[d] = whole[d];
    result.access_range[d] = block[d];
    result.access_offset[d] = offset[d];
  }
  return result;
}

class SCYTHE_EXPORT buffer_base
    : public handle<buffer_base, std::shared_ptr<buffer_impl>>,
      public property_owner {
public:
  void set_write_back(bool enabled = true);
  bool is_sub_buffer() const noexcept;

protected:
  buffer_base(const std::size_t *extents, int dimensions,
              std::size_t element_size, std::size_t alignment, host_data data,
              const property_list &properties)
      : handle(create(extents, dimensions, element_size, alignment,
                      std::move(data), properties.bits())),
        property_owner(properties) {}
  buffer_base(const buffer_base &whole, const access_request &block)
      : handle(whole.create_sub_buffer(block)), property_owner(whole) {}

  /// The elements are const, so the user's memory can serve as it is.
  void declare_read_only();
  /// \p allocate is called if and when the buffer needs memory on the host.
  void use_host_allocator(std::function<std::shared_ptr<void>()> allocate);
  /// Memory that the constructor fills with the buffer's first contents.
  void *initial_contents();
  void write_back_to(void *destination);
  void write_back_with(std::function<void(const void *)> write);
  /// Throws unless such an array has as many bytes as the buffer.
  void require_same_size(const std::size_t *extents, int dimensions,
                         std::size_t element_size) const;

private:
  static std::shared_ptr<buffer_impl>
  create(const std::size_t *extents, int dimensions, std::size_t element_size,
         std::size_t alignment, host_data data, property_set properties);
  std::shared_ptr<buffer_impl>
  create_sub_buffer(const access_request &block) const;
};

} // namespace sycl::detail

#endif
