#include "src/event_impl.hpp"

#include "src/deferral.hpp"
#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail {
namespace {

/// Guards every predecessor_list whose event has been handed out.
struct predecessor_mutex : os::mutex {};

} // namespace

void dependency::wait_until_issued() {
  while (!is_issued())
    wait_for_release(*pending_);
}

void dependency::list_host_accesses(
    std::vector<std::shared_ptr<const event_impl>> &accesses) const {
  auto add = [&](const std::shared_ptr<const event_impl> &access) {
    if (access->held_back &&
        std::count(accesses.begin(), accesses.end(), access) == 0)
      accesses.push_back(access);
  };
  if (!pending_)
    return;
  if (pending_->maker != std::thread::id())
    add(pending_);
  std::for_each(pending_->host_accesses.begin(), pending_->host_accesses.end(),
                add);
}

void predecessor_list::record(dependency_list &dependencies) {
  clear();
  for (dependency &each : dependencies)
    if (each.is_issued() ? !each.where_.is_known_ended()
                         : each.pending_->maker == std::thread::id())
      entries_.push_back({each.where_, each.event_, each.pending_});
}

void predecessor_list::update(dependency_list &dependencies) {
  predecessor_list current;
  current.record(dependencies);
  std::lock_guard<os::mutex> lock(per_process<predecessor_mutex>());
  entries_.swap(current.entries_);
}

std::vector<std::shared_ptr<event_impl>> predecessor_list::events() const {
  std::unique_lock<os::mutex> lock(per_process<predecessor_mutex>());
  std::vector<predecessor> entries = entries_;
  lock.unlock();

  std::vector<std::shared_ptr<event_impl>> found;
  for (const predecessor &each : entries) {
    std::shared_ptr<event_impl> event = each.event.lock();
    auto is_same = [&](const std::shared_ptr<event_impl> &known) {
      return event
                 ? known == event
                 : !known->held_back && known->where.line == each.where.line &&
                       known->where.ticket == each.where.ticket;
    };
    if (std::any_of(found.begin(), found.end(), is_same))
      continue;
    if (!event) {
      event = std::make_shared<event_impl>(/*is_held_back=*/false);
      event->where = each.where;
    }
    found.push_back(std::move(event));
  }
  return found;
}

} // namespace sycl::detail
