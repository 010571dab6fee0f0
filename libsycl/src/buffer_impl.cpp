#include "src/buffer_impl.hpp"

#include "src/abandoned_work.hpp"
#include "src/deferral.hpp"
#include "src/exit_rescue.hpp"
#include "src/placeholders.hpp"
#include "src/support.hpp"

#include <utility>
#include <vector>

namespace sycl::detail {
namespace {

/// If its accessor is a buffer's last owner, the destructor would wait for it.
thread_local event_impl *ending_access = nullptr;

void release_ending_access() {
  if (event_impl *access = std::exchange(ending_access, nullptr))
    release(*access);
}

struct block_bytes {
  /// From the first element to the last.
  byte_range span;
  bool is_contiguous;
};

/// Where a block lies in the buffer that takes up \p whole.
block_bytes locate(const access_request &block, byte_range whole,
                   const char *what) {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t count = 1;
  std::size_t total = 1;
  for (int d = 0; d < block.dimensions; ++d) {
    std::size_t size = block.access_range[d];
    std::size_t offset = block.access_offset[d];
    std::size_t limit = block.buffer_range[d];
    if (size > limit || offset > limit - size)
      fail(errc::invalid, "the ", what, " covers ", size,
           " elements from offset ", offset, " in dimension ", d,
           ", where the buffer has ", limit);
    first = first * limit + offset;
    last = last * limit + offset + size - 1;
    count *= size;
    total *= limit;
  }
  if (count == total)
    return {whole, true};
  if (count == 0)
    return {{whole.begin, whole.begin}, true};
  std::size_t element_size = whole.size() / total;
  return {{whole.begin + first * element_size,
           whole.begin + (last + 1) * element_size},
          last + 1 - first == count};
}

std::string show(const std::size_t *sizes, int dimensions) {
  return concat("{", join(std::vector(sizes, sizes + dimensions), ", "), "}");
}

byte_range sub_buffer_extent(const buffer_impl &parent,
                             const access_request &block) {
  if (parent.is_sub_buffer())
    fail(errc::invalid, "a sub-buffer cannot have sub-buffers; make this one "
                        "from the original buffer");
  block_bytes found = locate(block, parent.extent(), "sub-buffer");
  if (!found.is_contiguous)
    fail(errc::invalid, "a sub-buffer of ",
         show(block.access_range, block.dimensions),
         " is not contiguous in a buffer of ",
         show(block.buffer_range, block.dimensions),
         "; take whole rows, or use a ranged accessor");
  return found.span;
}

void wait_for_all(dependency_list &work) {
  for (dependency &each : work) {
    each.wait_until_issued();
    each.where().wait();
  }
}

} // namespace

buffer_impl::buffer_impl(std::size_t bytes, std::size_t alignment,
                         host_data data)
    : storage_(
          std::make_shared<buffer_storage>(bytes, alignment, std::move(data))),
      extent_{0, bytes} {
  if (storage_->user_data.is_writable)
    final_address_ = const_cast<void *>(storage_->user_data.address);
  enrol_for_rescue(*this);
}

buffer_impl::buffer_impl(std::shared_ptr<buffer_impl> parent,
                         const access_request &block)
    : parent_(std::move(parent)), storage_(parent_->storage_),
      extent_(sub_buffer_extent(*parent_, block)) {
  enrol_for_rescue(*this);
}

buffer_impl::~buffer_impl() {
  // Otherwise this waits for nothing, and has yet to let go of its parent.
  if (!parent_ || has_destination())
    release_ending_access();
  try {
    withdraw_from_rescue(*this);
    forget_placeholders(*this);
    write_back();
  } catch (const std::exception &error) {
    warn("cannot write a buffer back to the host: ", error.what());
  }
}

access_intent buffer_impl::check_access(const access_request &request) const {
  if (request.no_init && !request.writes)
    fail(errc::invalid,
         "a read-only accessor cannot have the no_init property");
  block_bytes found = locate(request, extent_, "accessor");
  return {{extent_, request.writes},
          found.span,
          request.no_init && found.is_contiguous};
}

void *buffer_impl::host_address() {
  std::lock_guard lock(storage_->mutex);
  return storage_->host_address() + extent_.begin;
}

void *buffer_impl::address_on(device_impl &dev) {
  if (extent_.begin % allocation_alignment != 0)
    fail(errc::invalid, "a sub-buffer starts ", extent_.begin,
         " bytes into its buffer, and '", dev.properties.name,
         "' needs a multiple of ", allocation_alignment,
         " (info::device::mem_base_addr_align); move it, or use a ranged "
         "accessor");
  std::lock_guard lock(storage_->mutex);
  return storage_->address_on(dev) + extent_.begin;
}

void *
buffer_impl::begin_host_access(const access_intent &intent,
                               const std::shared_ptr<event_impl> &access) {
  void *address = host_address();

  std::unique_lock lock(storage_->mutex);
  dependency_list conflicts =
      storage_->users.add_host_access(dependency(access), intent.claim);
  lock.unlock();

  for (dependency &each : conflicts)
    each.wait_until_issued();

  lock.lock();
  if (!intent.discards)
    storage_->fetch_to_host(intent.span);
  if (intent.claim.writes)
    storage_->note_host_write(intent.span);
  lock.unlock();

  wait_for_all(conflicts);
  if (!conflicts.empty()) {
    lock.lock();
    storage_->users.forget_superseded_by(*access);
  }
  return address;
}

void buffer_impl::note_destination() {
  if (!parent_)
    storage_->results_go_to_user_data =
        storage_->user_data.is_writable &&
        write_back_ != write_back_mode::never &&
        final_address_ == storage_->user_data.address;
}

void buffer_impl::end_host_access(std::shared_ptr<buffer_impl> buffer,
                                  event_impl &access) {
  ending_access = &access;
  buffer.reset();
  release_ending_access();
}

void buffer_impl::set_write_back(bool enabled) {
  std::lock_guard lock(storage_->mutex);
  write_back_ = enabled ? write_back_mode::always : write_back_mode::never;
  note_destination();
}

void buffer_impl::set_final_data(void *address,
                                 std::function<void(const void *)> writer) {
  std::lock_guard lock(storage_->mutex);
  has_chosen_destination_ = true;
  final_address_ = address;
  final_writer_ = std::move(writer);
  note_destination();
}

bool buffer_impl::has_destination() const {
  const host_data &data = storage_->user_data;
  bool is_abandoned = !has_chosen_destination_ &&
                      final_address_ == data.address &&
                      data.owner.use_count() == 1;
  return final_writer_ || (final_address_ && !is_abandoned);
}

bool buffer_impl::owes_write_back() const {
  bool may_differ = storage_->was_written || storage_->shares_user_data();
  return has_destination() &&
         (write_back_ == write_back_mode::always ||
          (write_back_ == write_back_mode::if_written && may_differ));
}

void buffer_impl::write_back() {
  const host_data &data = storage_->user_data;
  bool borrows_memory = !parent_ && data.address && data.owner.use_count() != 1;
  if (!borrows_memory && !has_destination())
    return;

  std::unique_lock lock(storage_->mutex);
  dependency_list users =
      storage_->users.awaited_by_host({extent_, /*writes=*/true});
  lock.unlock();
  wait_for_all(users);

  // Shared memory is up to date after every command.
  std::unique_lock<std::mutex> shared;
  if (storage_->shares_user_data() && has_destination() &&
      final_address_ != data.address)
    shared = std::unique_lock(*storage_->user_mutex);
  lock.lock();
  if (!owes_write_back())
    return;
  if (final_address_)
    return storage_->read(extent_, static_cast<char *>(final_address_));
  storage_->fetch_to_host(extent_);
  final_writer_(storage_->host_address() + extent_.begin);
}

void buffer_impl::rescue() noexcept {
  // Another thread may be using the buffer while this one exits.
  std::unique_lock lock(storage_->mutex, std::try_to_lock);
  if (!lock || !owes_write_back())
    return;
  try {
    storage_->rescue(extent_);
  } catch (const abandoned_work &) {
    // The data is the parent's. The buffer's destructor says so, if it runs.
    return;
  } catch (const std::exception &error) {
    warn("cannot fetch a buffer's data before exit: ", error.what());
  }
}

} // namespace sycl::detail
