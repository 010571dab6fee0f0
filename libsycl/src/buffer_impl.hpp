// What a sycl::buffer refers to: some bytes of a storage, and where they go in
// the end. A reinterpreted buffer refers to the same object as its original.

#ifndef LIBSYCL_SRC_BUFFER_IMPL_HPP
#define LIBSYCL_SRC_BUFFER_IMPL_HPP

#include "src/buffer_storage.hpp"

#include <sycl/detail/accessor_fwd.hpp>

#include <cstdint>
#include <functional>
#include <memory>

namespace sycl::detail {

/// What one accessor asks of a storage.
struct access_intent {
  buffer_claim claim;
  /// From the accessor's first element to its last.
  byte_range span;
  /// The old contents of all the span are unwanted.
  bool discards;
};

class buffer_impl {
public:
  buffer_impl(std::size_t bytes, std::size_t alignment, host_data data);
  /// A sub-buffer. Throws errc::invalid if the block is at fault.
  buffer_impl(std::shared_ptr<buffer_impl> parent, const access_request &block);
  buffer_impl(const buffer_impl &) = delete;
  buffer_impl &operator=(const buffer_impl &) = delete;
  /// Waits for the commands that use the user's memory, and writes back.
  ~buffer_impl();

  buffer_storage &storage() const { return *storage_; }
  byte_range extent() const { return extent_; }
  bool is_sub_buffer() const { return parent_ != nullptr; }

  /// Throws errc::invalid if the request is at fault.
  access_intent check_access(const access_request &request) const;

  // These give the start of the extent, which they do not make current.
  void *host_address();
  void *address_on(device_impl &dev);

  /// Waits for conflicting commands. Later ones wait until \p access is
  /// released.
  void *begin_host_access(const access_intent &intent,
                          const std::shared_ptr<event_impl> &access);
  /// Lets go of \p buffer first, so that a thread that sees the end of \p
  /// access and destroys its own copy gets the write-back.
  static void end_host_access(std::shared_ptr<buffer_impl> buffer,
                              event_impl &access);

  void set_write_back(bool enabled);
  /// At most one of the two is set.
  void set_final_data(void *address, std::function<void(const void *)> writer);

  /// Fetches the data that the destructor will need. See exit_rescue.hpp.
  void rescue() noexcept;

  /// Not 0 once the buffer has a placeholder. See placeholders.hpp.
  std::uint32_t serial = 0;

private:
  enum class write_back_mode { never, if_written, always };

  bool has_destination() const;
  bool owes_write_back() const;
  void write_back();
  void note_destination();

  const std::shared_ptr<buffer_impl> parent_;
  const std::shared_ptr<buffer_storage> storage_;
  const byte_range extent_;

  // The storage's mutex guards these.
  write_back_mode write_back_ = write_back_mode::if_written;
  bool has_chosen_destination_ = false;
  void *final_address_ = nullptr;
  std::function<void(const void *)> final_writer_;
};

} // namespace sycl::detail

#endif
