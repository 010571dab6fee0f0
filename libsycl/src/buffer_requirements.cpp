#include "src/buffer_requirements.hpp"

#include "src/placeholders.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sycl::detail {

/// A vector that grows in an arena leaves its old blocks behind.
constexpr std::size_t usual_accessor_count = 8;

void buffer_requirements::retain(const buffer_requirements &original) {
  list_ = original.list_;
  for (requirement &each : list_)
    each.storage = each.storage->shared_from_this();
}

void *buffer_requirements::add(const std::shared_ptr<buffer_impl> &buffer,
                               const access_request &request,
                               std::uint64_t identity, device_impl *dev) {
  access_intent intent = buffer->check_access(request);
  void *start = dev ? buffer->address_on(*dev) : buffer->host_address();
  // It shares the user's handle, so that no write-back precedes the submission.
  std::shared_ptr<buffer_storage> storage(buffer, &buffer->storage());
  list_.reserve(usual_accessor_count);
  auto place =
      std::partition_point(list_.begin(), list_.end(), [&](const auto &each) {
        return each.storage <= storage;
      });
  list_.insert(place, {std::move(storage), intent, identity, start, !dev});
  return start;
}

bool buffer_requirements::any_on_device() const {
  return std::any_of(list_.begin(), list_.end(),
                     [](const requirement &each) { return !each.on_host; });
}

memory_region buffer_requirements::find(accessor_reference view) const {
  // The accessors of older programs have no identity.
  std::uint64_t identity = view.identity & ~property::no_init::bit;
  for (const requirement &each : list_)
    if (!each.on_host &&
        (identity != 0 ? each.identity == identity : each.start == view.start))
      return {each.start, each.intent.claim.bytes.size()};
  return {};
}

void buffer_requirements::read_on_host() {
  for (requirement &each : list_) {
    each.on_host = true;
    each.intent.claim.writes = false;
    each.intent.discards = false;
  }
}

void buffer_requirements::move_to_host(char *object, std::size_t size) {
  for (requirement &each : list_) {
    if (std::exchange(each.on_host, true))
      continue;
    byte_range extent = each.intent.claim.bytes;
    std::lock_guard lock(each.storage->mutex);
    void *before =
        std::exchange(each.start, each.storage->host_address() + extent.begin);
    repoint_accessor(object, size, each.identity, {before, extent.size()},
                     each.start);
  }
}

bool buffer_requirements::has_user_mutexes() const {
  return std::any_of(list_.begin(), list_.end(), [](const requirement &each) {
    return each.storage->shares_user_data();
  });
}

user_locks buffer_requirements::lock_user_mutexes() const {
  // Several buffers may have been given one mutex.
  std::set<std::mutex *> mutexes;
  for (const requirement &each : list_)
    if (each.storage->shares_user_data())
      mutexes.insert(each.storage->user_mutex);
  user_locks held;
  for (std::mutex *each : mutexes)
    held.emplace_back(*each);
  return held;
}

template <class Visit>
void buffer_requirements::for_each_mutex(Visit visit) const {
  const buffer_storage *previous = nullptr;
  for (const requirement &each : list_) {
    if (each.storage.get() != previous)
      visit(each.storage->mutex);
    previous = each.storage.get();
  }
}

void buffer_requirements::lock() const {
  int locked = 0;
  try {
    for_each_mutex([&](auto &mutex) {
      mutex.lock();
      ++locked;
    });
  } catch (const exception &) {
    for_each_mutex([&](auto &mutex) {
      if (locked-- > 0)
        mutex.unlock();
    });
    throw;
  }
}

void buffer_requirements::unlock() const {
  for_each_mutex([](auto &mutex) { mutex.unlock(); });
}

void buffer_requirements::list_conflicts(dependency_list &conflicts) const {
  conflicts.reserve(conflicts.size() + list_.size());
  for (const requirement &each : list_)
    each.storage->users.list_conflicts(each.intent.claim, conflicts);
}

void buffer_requirements::fetch(const std::shared_ptr<timeline> &line,
                                bool may_discard) const {
  // The program may have changed such memory since the last command.
  for (const requirement &each : list_)
    if (each.storage->shares_user_data())
      each.storage->note_host_write(each.intent.span);

  for (const requirement &each : list_) {
    if (each.intent.discards && may_discard)
      continue;
    if (each.on_host)
      each.storage->fetch_to_host(each.intent.span);
    else
      each.storage->fetch(each.intent.span, line);
  }
}

void buffer_requirements::update_user_data() const {
  for (const requirement &each : list_)
    if (const host_data &data = each.storage->user_data; data.is_writable)
      each.storage->read(each.intent.span,
                         static_cast<char *>(const_cast<void *>(data.address)) +
                             each.intent.span.begin);
}

void buffer_requirements::note_writes(const position &writer) const {
  for (const requirement &each : list_) {
    if (each.intent.claim.writes && each.on_host)
      each.storage->note_host_write(each.intent.span);
    else if (each.intent.claim.writes)
      each.storage->note_write(each.intent.span, writer);

    // Such memory must be current, and idle, when its mutex is released.
    if (each.storage->shares_user_data() && !each.on_host) {
      writer.wait();
      each.storage->fetch_to_host(each.intent.span);
    }
  }
}

void buffer_requirements::add_user(const dependency &work,
                                   bool is_in_order) const {
  for (const requirement &each : list_)
    each.storage->users.add_command(work, each.intent.claim, is_in_order);
}

} // namespace sycl::detail
