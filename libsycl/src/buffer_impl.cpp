#include "src/buffer_impl.hpp"

#include "src/exit_rescue.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <new>

namespace sycl::detail {
namespace {

/// Reads from more timelines than this make the buffer ask which have ended.
constexpr std::size_t max_idle_users = 16;

template <class T, class Predicate>
void erase_if(std::vector<T> &items, Predicate unwanted) {
  items.erase(std::remove_if(items.begin(), items.end(), unwanted),
              items.end());
}

/// For downloads that must not queue up behind the user's later commands.
std::shared_ptr<timeline> transfer_timeline(device_impl &dev) {
  struct transfer_timelines {
    os::mutex mutex;
    std::map<device_impl *, std::shared_ptr<timeline>> of;
  };
  auto &all = immortal<transfer_timelines>();
  std::lock_guard lock(all.mutex);
  std::shared_ptr<timeline> &line = all.of[&dev];
  if (!line)
    line = std::make_shared<timeline>(dev, /*timed=*/false);
  return line;
}

void wait_for_all(dependency_list &work) {
  for (dependency &each : work) {
    each.wait_until_issued();
    each.where().wait();
  }
}

} // namespace

access_intent check_access(const access_request &request) {
  if (request.no_init && !request.writes)
    fail(errc::invalid,
         "a read-only accessor cannot have the no_init property");
  bool covers_all = true;
  for (int d = 0; d < request.dimensions; ++d) {
    std::size_t size = request.access_range[d];
    std::size_t whole = request.buffer_range[d];
    if (size > whole || request.access_offset[d] > whole - size)
      fail(errc::invalid, "the accessor covers ", size,
           " elements from offset ", request.access_offset[d], " in dimension ",
           d, ", where the buffer has ", whole);
    covers_all = covers_all && size == whole;
  }
  return {request.writes, request.no_init && covers_all};
}

buffer_impl::buffer_impl(std::size_t bytes, std::size_t alignment,
                         host_data data, bool must_use_host_data)
    : final_address(data.is_writable ? const_cast<void *>(data.address)
                                     : nullptr),
      bytes_(bytes), alignment_(std::max(alignment, allocation_alignment)),
      user_data_(std::move(data)), must_use_user_data_(must_use_host_data),
      host_is_current_(user_data_.address != nullptr) {
  enrol_for_rescue(*this);
}

buffer_impl::~buffer_impl() {
  withdraw_from_rescue(*this);
  // In the loader, memory on a device is freed later.
  if (os::is_in_loader() && !host_)
    return;
  // Deferred commands own the buffer, so every user has been issued, or is the
  // one that is letting go of it.
  try {
    for (user &each : users_)
      if (each.work.is_issued())
        each.work.where().wait();
  } catch (const std::exception &error) {
    warn("a command that used a buffer failed: ", error.what());
  }
}

void buffer_impl::detach() noexcept {
  if (!user_data_.address && !final_address && !final_writer)
    return;
  try {
    write_back();
  } catch (const std::exception &error) {
    warn("cannot write a buffer back to the host: ", error.what());
  }
}

void buffer_impl::rescue() noexcept {
  // Another thread may be using the buffer while this one exits.
  std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock || host_is_current_ || !owes_write_back())
    return;
  try {
    // Not into the user's memory: a buffer that was leaked may have outlived
    // it.
    if (!host_storage_)
      host_storage_ = allocate_on_host();
    host_ = host_storage_.get();
    make_host_current();
  } catch (const std::exception &error) {
    warn("cannot fetch a buffer's data before exit: ", error.what());
  }
}

bool buffer_impl::owes_write_back() const {
  return write_back_enabled && was_written_ && (final_address || final_writer);
}

void buffer_impl::write_back() {
  dependency_list users;
  std::unique_lock lock(mutex);
  list_conflicts(/*writes=*/true, users);
  lock.unlock();
  wait_for_all(users);

  lock.lock();
  if (!owes_write_back())
    return;
  make_host_current();
  if (final_writer)
    final_writer(host_address());
  else if (final_address != host_address())
    std::memmove(final_address, host_address(), bytes_);
}

std::shared_ptr<void> buffer_impl::allocate_on_host() {
  std::align_val_t alignment{alignment_};
  try {
    if (host_allocator)
      return host_allocator();
    return {operator new(bytes_, alignment),
            [alignment](void *memory) { operator delete(memory, alignment); }};
  } catch (const std::bad_alloc &) {
    fail(errc::memory_allocation, "cannot allocate ", bytes_,
         " bytes for a buffer on the host");
  }
}

void *buffer_impl::host_address() {
  if (host_)
    return host_;
  // The user's memory serves if the results are to end up there anyway.
  bool receives_results =
      write_back_enabled && final_address == user_data_.address;
  if (user_data_.address && user_data_.is_writable &&
      (receives_results || must_use_user_data_))
    return host_ = const_cast<void *>(user_data_.address);

  host_storage_ = allocate_on_host();
  host_ = host_storage_.get();
  if (host_is_current_)
    std::memcpy(host_, user_data_.address, bytes_);
  return host_;
}

buffer_impl::device_copy &buffer_impl::copy_on(device_impl &dev) {
  for (device_copy &each : copies_)
    if (each.device == &dev)
      return each;
  std::size_t padding = alignment_ - allocation_alignment;
  device_memory memory =
      allocate_on(dev, std::max<std::size_t>(bytes_ + padding, 1), "a buffer");
  void *address = aligned_within(memory.get(), alignment_);
  return copies_.emplace_back(
      device_copy{&dev, std::move(memory), address, false, {}});
}

void *buffer_impl::address_on(device_impl &dev) {
  return dev.properties.runs_on_host ? host_address() : copy_on(dev).address;
}

void *buffer_impl::overwrite_on_host() {
  void *address = host_address();
  note_host_write();
  return address;
}

void buffer_impl::make_host_current() {
  auto source = std::find_if(copies_.begin(), copies_.end(),
                             [](auto &each) { return each.is_current; });
  if (host_is_current_ || source == copies_.end())
    return;
  // Straight after the writer if nothing follows it, which saves one wait.
  std::shared_ptr<timeline> line = source->filled.line;
  if (line->last_ticket() != source->filled.ticket) {
    line = transfer_timeline(*source->device);
    line->order_after(source->filled);
  }
  void *destination = host_address();
  if (bytes_ != 0)
    line->wait(line->enqueue([&](stream &target) {
      target.copy(destination, source->address, bytes_);
    }));
  host_is_current_ = true;
}

void buffer_impl::make_current(const std::shared_ptr<timeline> &line) {
  if (line->device().properties.runs_on_host)
    return make_host_current();
  device_copy &copy = copy_on(line->device());
  if (copy.is_current)
    return line->order_after(copy.filled);

  make_host_current();
  if (!host_is_current_ || bytes_ == 0)
    return;
  const void *source = host_ ? host_ : user_data_.address;
  copy.filled = {line, line->enqueue([&](stream &target) {
                   target.copy(copy.address, source, bytes_);
                 })};
  copy.is_current = true;
  // The upload reads the host's memory even if its command then fails.
  add_user(dependency(copy.filled), /*writes=*/false);
}

void buffer_impl::note_host_write() {
  was_written_ = true;
  host_is_current_ = true;
  for (device_copy &each : copies_)
    each.is_current = false;
}

void buffer_impl::note_write(const position &writer) {
  note_host_write();
  if (writer.line->device().properties.runs_on_host)
    return;
  host_is_current_ = false;
  device_copy &copy = copy_on(writer.line->device());
  copy.is_current = true;
  copy.filled = writer;
}

void buffer_impl::list_conflicts(bool writes,
                                 dependency_list &conflicts) const {
  for (const user &each : users_)
    if (writes || each.writes)
      conflicts.push_back(each.work);
}

void buffer_impl::forget_ended_users() {
  bool ask_driver = users_.size() > max_idle_users;
  erase_if(users_, [&](user &each) {
    return each.work.is_issued() &&
           (!each.work.where().line ||
            (ask_driver && each.work.where().has_ended()));
  });
}

void buffer_impl::add_user(dependency work, bool writes) {
  if (writes)
    users_.clear();
  else if (work.is_issued())
    erase_if(users_, [&](user &each) {
      return !each.writes && each.work.is_issued() &&
             each.work.where().line == work.where().line;
    });
  users_.push_back({std::move(work), writes, {}});
  forget_ended_users();
}

void *
buffer_impl::begin_host_access(access_intent intent,
                               const std::shared_ptr<event_impl> &access) {
  dependency_list conflicts;
  std::unique_lock lock(mutex);
  forget_ended_users();
  // A thread would wait for ever for its own host accessors.
  std::thread::id self = std::this_thread::get_id();
  for (const user &each : users_)
    if ((intent.writes || each.writes) && each.thread != self)
      conflicts.push_back(each.work);
  if (intent.writes)
    erase_if(users_, [&](const user &each) { return each.thread != self; });
  users_.push_back({dependency(access), intent.writes, self});
  lock.unlock();

  for (dependency &each : conflicts)
    each.wait_until_issued();

  lock.lock();
  void *address = host_address();
  if (!intent.discards)
    make_host_current();
  if (intent.writes)
    note_host_write();
  lock.unlock();

  wait_for_all(conflicts);
  return address;
}

} // namespace sycl::detail
