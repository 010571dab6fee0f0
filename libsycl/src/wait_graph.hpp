// Who waits for whom, to tell what can never end at an exit or after a fork.

#ifndef LIBSYCL_SRC_WAIT_GRAPH_HPP
#define LIBSYCL_SRC_WAIT_GRAPH_HPP

#include <map>
#include <set>
#include <thread>
#include <variant>
#include <vector>

namespace sycl::detail {

struct event_impl;

class wait_graph {
public:
  using node = std::variant<const event_impl *, std::thread::id>;

  void add(node waiter, node blocker) { waiters_.emplace(blocker, waiter); }

  /// The \p blockers, and all that wait for one of them, directly or not.
  std::set<node> held_up_by(std::vector<node> blockers) const {
    std::set<node> found;
    while (!blockers.empty()) {
      const node next = blockers.back();
      blockers.pop_back();
      if (!found.insert(next).second)
        continue;
      for (auto [each, end] = waiters_.equal_range(next); each != end; ++each)
        blockers.push_back(each->second);
    }
    return found;
  }

private:
  std::multimap<node, node> waiters_;
};

} // namespace sycl::detail

#endif
