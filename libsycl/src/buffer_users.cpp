#include "src/buffer_users.hpp"

#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail {

/// A wait reports a failure. Here it would leave a submission half done.
static bool has_surely_ended(const position &command) {
  try {
    return command.has_ended();
  } catch (const exception &) {
    return false;
  }
}

void buffer_users::list_conflicts(const buffer_claim &claim,
                                  dependency_list &conflicts) const {
  for (const user &each : users_)
    if (claim.conflicts_with(each.claim))
      conflicts.push_back(each.work);
}

void buffer_users::forget_ended() {
  bool ask_driver = users_.size() > next_sweep_size_;
  erase_where(users_, [&](user &each) {
    return each.work.is_issued() &&
           (!each.work.where().line ||
            (ask_driver && has_surely_ended(each.work.where())));
  });
  // Doubling keeps the questions few while many commands are in flight.
  if (ask_driver)
    next_sweep_size_ = std::max(min_sweep_size, 2 * users_.size());
}

void buffer_users::add_command(const dependency &work,
                               const buffer_claim &claim, bool is_in_order) {
  user added{work, claim, {}};
  // Whoever waits for the new command thereby waits for those that it follows.
  auto is_superseded = [&](user &each) {
    if (!claim.bytes.contains(each.claim.bytes))
      return false;
    return claim.writes ||
           (!each.claim.writes && each.work.line() == work.line() &&
            (is_in_order || (each.work.is_issued() && added.work.is_issued())));
  };
  erase_where(users_, is_superseded);
  users_.push_back(std::move(added));
  forget_ended();
}

dependency_list buffer_users::awaited_by_host(const buffer_claim &claim) const {
  // A thread would wait for ever for its own host accessors.
  std::thread::id self = std::this_thread::get_id();
  dependency_list conflicts;
  for (const user &each : users_)
    if (claim.conflicts_with(each.claim) && each.thread != self)
      conflicts.push_back(each.work);
  return conflicts;
}

dependency_list buffer_users::add_host_access(dependency access,
                                              const buffer_claim &claim) {
  forget_ended();
  dependency_list conflicts = awaited_by_host(claim);
  users_.push_back({std::move(access), claim, std::this_thread::get_id()});
  return conflicts;
}

void buffer_users::forget_superseded_by(const event_impl &access) {
  auto own = std::find_if(users_.begin(), users_.end(), [&](user &each) {
    return !each.work.is_issued() && &each.work.pending() == &access;
  });
  if (own == users_.end() || !own->claim.writes)
    return;
  auto is_superseded = [&](const user &each) {
    return own->claim.bytes.contains(each.claim.bytes) &&
           each.thread != own->thread;
  };
  users_.erase(std::remove_if(users_.begin(), own, is_superseded), own);
}

bool buffer_users::wait_for_issued() {
  bool is_idle = true;
  for (user &each : users_)
    if (each.work.is_issued())
      each.work.where().wait();
    else
      is_idle = false;
  return is_idle;
}

} // namespace sycl::detail
