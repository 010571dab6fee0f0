#include "src/deferral.hpp"

#include "src/abandoned_work.hpp"
#include "src/os.hpp"
#include "src/support.hpp"
#include "src/wait_graph.hpp"
#include "src/workers.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>
#include <utility>
#include <variant>

namespace sycl::detail {
namespace {

constexpr char held_back_at_exit[] =
    "the program is exiting, and a host_accessor or a host task that will "
    "never end holds a command back";

struct entry {
  std::unique_ptr<deferred_command> command;
  std::shared_ptr<event_impl> event;
  /// How many of its dependencies are known to be issued.
  std::size_t cleared = 0;
};
using entry_list = std::list<entry>;

bool is_held_back_by_this_thread(const event_impl &event) {
  return std::any_of(event.host_accesses.begin(), event.host_accesses.end(),
                     [](const auto &access) {
                       return access->held_back &&
                              access->maker == std::this_thread::get_id();
                     });
}

/// Each command waits for one event at a time, so that a release costs nothing
/// for the commands that it does not concern.
class waiting_room {
public:
  waiting_room() { os::watch_for_exit(); }

  static waiting_room &get() {
    auto &room = per_process<waiting_room>();
    if (!room.is_open_.load(std::memory_order_acquire))
      room.open();
    return room;
  }

  /// For an event that was held back when this process was forked.
  bool has_survived_fork(const event_impl &event) const {
    return event.maker == os::forking_thread || survivors_.count(&event) != 0;
  }

  unsigned count_jobs_held_up_here() {
    std::lock_guard lock(mutex_);
    const std::set<wait_graph::node> held_up = held_up_here();
    return std::count_if(waits_.begin(), waits_.end(), [&](const auto &each) {
      return each.second.is_in_job && held_up.count(each.first) != 0;
    });
  }

  /// Leaves in \p commands those that are ready.
  void admit(entry_list &commands) {
    std::lock_guard lock(mutex_);
    keep_unready(commands);
  }

  /// Appends the commands that this makes ready.
  void mark_released(event_impl &event, entry_list &ready) {
    std::lock_guard lock(mutex_);
    event.held_back.store(false, std::memory_order_release);
    runners_.erase(&event);
    if (!os::process_is_ending())
      changed_.notify_all();
    if (auto waiting = waiting_for_.extract(&event)) {
      keep_unready(waiting.mapped());
      ready.splice(ready.end(), waiting.mapped());
    }
  }

  void mark_started(event_impl &event) {
    std::lock_guard lock(mutex_);
    event.has_started = true;
    runners_[&event] = std::this_thread::get_id();
    if (event.times && !os::process_is_ending())
      changed_.notify_all();
  }

  template <class Condition>
  void wait(const event_impl &event, Condition is_met) {
    if (os::process_is_ending())
      fail(errc::runtime, held_back_at_exit);
    std::unique_lock lock(mutex_);
    while (os::is_in_loader() && !is_met()) {
      lock.unlock();
      run_jobs_in_loader();
      lock.lock();
      changed_.wait_for(lock, poll_interval, is_met);
    }
    wait_for(lock, &event, is_met);
  }

  void add_lingering(const timeline *line) {
    std::lock_guard lock(mutex_);
    lingering_.emplace(line, std::this_thread::get_id());
    has_lingering_ = true;
  }

  void remove_lingering(const timeline *line) {
    std::lock_guard lock(mutex_);
    lingering_.erase(lingering_.find({line, std::this_thread::get_id()}));
    has_lingering_ = !lingering_.empty();
  }

  void wait_for_lingering(const timeline *line) {
    if (!has_lingering_ || os::is_in_loader())
      return;
    std::unique_lock lock(mutex_);
    wait_for(lock, line, [&] { return threads_lingering_in(line).empty(); });
  }

private:
  /// An event, or the lingering commands of a timeline.
  using awaited = std::variant<const event_impl *, const timeline *>;
  struct long_wait {
    awaited object;
    bool is_in_job;
  };

  template <class Condition>
  void wait_for(std::unique_lock<os::mutex> &lock, awaited object,
                Condition is_met) {
    if (changed_.wait_for(lock, poll_interval, is_met))
      return;
    waits_[std::this_thread::get_id()] = {object, is_in_job()};
    if (os::is_in_exit())
      wait_during_exit(lock, object, is_met);
    else
      wait_with_warning(lock, object, is_met);
    waits_.erase(std::this_thread::get_id());
    if (!is_met())
      throw abandoned_work(held_back_at_exit);
  }

  template <class Condition>
  void wait_with_warning(std::unique_lock<os::mutex> &lock, awaited object,
                         Condition is_met) {
    if (!changed_.wait_for(lock, accessor_patience, is_met) &&
        (std::holds_alternative<const timeline *>(object)
             ? is_held_up_here(object)
             : is_held_back_by_this_thread(
                   *std::get<const event_impl *>(object))))
      warn(
          "a thread is waiting for a command that cannot start while the same "
          "thread's host_accessor lives; destroy the accessor before the wait");
    changed_.wait(lock, is_met);
  }

  /// exit destroys no local accessor, and does not return to its host task, so
  /// this gives up on what those hold up.
  template <class Condition>
  void wait_during_exit(std::unique_lock<os::mutex> &lock, awaited object,
                        Condition is_met) {
    if (has_given_up_ && is_held_up_here(object))
      return;
    while (!changed_.wait_for(lock, accessor_patience, is_met))
      if (is_held_up_here(object)) {
        has_given_up_ = true;
        return;
      }
  }

  std::vector<wait_graph::node>
  threads_lingering_in(const timeline *line) const {
    std::vector<wait_graph::node> threads;
    for (const auto &[each, thread] : lingering_)
      if (each == line)
        threads.emplace_back(thread);
    return threads;
  }

  bool is_held_up_here(awaited object) {
    const std::set<wait_graph::node> held_up = held_up_here();
    if (const auto *event = std::get_if<const event_impl *>(&object))
      return held_up.count(*event) != 0;
    const auto threads =
        threads_lingering_in(std::get<const timeline *>(object));
    return std::any_of(threads.begin(), threads.end(), [&](const auto &each) {
      return held_up.count(each) != 0;
    });
  }

  /// The thread that is to end a host accessor or a task, or else none.
  std::thread::id holder_of(const event_impl &event) const {
    auto running = runners_.find(&event);
    return running != runners_.end() ? running->second : event.maker;
  }

  /// Calls `visit(command, blocker)` with the events of each unmet dependency.
  template <class Visit>
  void for_each_blocker(Visit visit) {
    for (auto &waiting : waiting_for_)
      for (entry &each : waiting.second)
        // A copy, or the event that the entry is filed under could go.
        for (dependency need : each.command->dependencies())
          if (!need.is_issued())
            visit(*each.event, need.pending());
  }

  std::set<wait_graph::node> held_up_here() {
    wait_graph graph;
    auto add = [&](wait_graph::node waiter, const event_impl &blocker) {
      graph.add(waiter, &blocker);
      graph.add(&blocker, holder_of(blocker));
    };
    for_each_blocker([&](const event_impl &command, const event_impl &blocker) {
      add(&command, blocker);
    });
    for (const auto &[thread, each] : waits_)
      if (const auto *line = std::get_if<const timeline *>(&each.object))
        for (const wait_graph::node &other : threads_lingering_in(*line))
          graph.add(thread, other);
      else if (const auto *event = std::get<const event_impl *>(each.object);
               event->held_back)
        add(thread, *event);
    return graph.held_up_by({std::this_thread::get_id()});
  }

  void open() {
    static std::atomic<waiting_room *> latest = nullptr;
    std::lock_guard lock(mutex_);
    if (is_open_)
      return;
    // One that was locked at the fork may be half changed.
    if (waiting_room *parent = latest.exchange(this))
      if (std::unique_lock theirs{parent->mutex_, std::try_to_lock})
        inherit(*parent);
    is_open_.store(true, std::memory_order_release);
  }

  /// A forked process runs the commands that only its own thread holds back.
  void inherit(waiting_room &parent) {
    waiting_for_.swap(parent.waiting_for_);
    for (const auto &[task, thread] : parent.runners_)
      if (thread == os::forking_thread) {
        runners_[task] = thread;
        survivors_.insert(task);
      }
    for_each_blocker([&](const event_impl &command, const event_impl &) {
      survivors_.insert(&command);
    });

    wait_graph graph;
    std::vector<wait_graph::node> lost;
    for_each_blocker([&](const event_impl &command, const event_impl &blocker) {
      graph.add(&command, &blocker);
      if (!has_survived_fork(blocker))
        lost.emplace_back(&blocker);
    });
    for (const wait_graph::node &each : graph.held_up_by(std::move(lost)))
      survivors_.erase(std::get<const event_impl *>(each));
  }

  void keep_unready(entry_list &commands) {
    for (auto next = commands.begin(); next != commands.end();) {
      auto current = next++;
      dependency_list &needs = current->command->dependencies();
      std::size_t &cleared = current->cleared;
      while (cleared < needs.size() && needs[cleared].is_issued())
        ++cleared;
      if (cleared == needs.size())
        continue;
      entry_list &others = waiting_for_[&needs[cleared].pending()];
      others.splice(others.end(), commands, current);
    }
  }

  os::mutex mutex_;
  std::condition_variable_any changed_;
  std::unordered_map<const event_impl *, entry_list> waiting_for_;
  /// Of the host tasks that have started.
  std::map<const event_impl *, std::thread::id> runners_;
  std::map<std::thread::id, long_wait> waits_;
  /// Saves each of a program's destructors from waiting anew.
  bool has_given_up_ = false;
  std::atomic<bool> is_open_ = false;
  /// The inherited commands that can end here. Constant once the room is open.
  std::set<const event_impl *> survivors_;
  /// The commands that were released early, and the threads that destroy them.
  std::multiset<std::pair<const timeline *, std::thread::id>> lingering_;
  std::atomic<bool> has_lingering_ = false;
};

/// A command that has been issued, and that this thread is destroying.
struct conclusion {
  event_impl &event;
  entry_list &ready;
};
thread_local conclusion *current_conclusion = nullptr;

void issue_here(entry next, entry_list &ready) {
  next.command->issue(*next.event);
  conclusion ending{*next.event, ready};
  conclusion *outer = std::exchange(current_conclusion, &ending);
  next.command.reset();
  current_conclusion = outer;
  if (!next.event->held_back)
    waiting_room::get().remove_lingering(next.event->where.line.get());
  waiting_room::get().mark_released(*next.event, ready);
}

void issue_all(entry_list &ready);

class task_job final : public job {
public:
  explicit task_job(entry task) : task_(std::move(task)) {}

  void run() noexcept override {
    entry_list ready;
    issue_here(std::move(task_), ready);
    issue_all(ready);
  }

private:
  entry task_;
};

void issue_all(entry_list &ready) {
  while (!ready.empty()) {
    entry next = std::move(ready.front());
    ready.pop_front();
    next.command->prepare();
    task_source *source = next.command->source();
    if (source && can_use_workers(*source))
      run_on_worker(*source, std::make_unique<task_job>(std::move(next)));
    else
      issue_here(std::move(next), ready);
  }
}

template <class Condition>
void wait_until(const event_impl &event, Condition is_met) {
  if (is_met())
    return;
  refuse_if_inherited(event);
  // What a task has captured, a buffer for one, may wait in its destructor for
  // the task itself or for what follows it.
  auto &room = waiting_room::get();
  if (conclusion *ending = current_conclusion) {
    if (ending->event.held_back)
      room.add_lingering(ending->event.where.line.get());
    room.mark_released(ending->event, ending->ready);
    issue_all(ending->ready);
  }
  if (!is_met())
    room.wait(event, is_met);
}

} // namespace

bool is_being_released_here(const event_impl &event) {
  return current_conclusion && &current_conclusion->event == &event;
}

void defer(std::unique_ptr<deferred_command> command,
           std::shared_ptr<event_impl> event) {
  entry_list ready;
  ready.push_back({std::move(command), std::move(event)});
  waiting_room::get().admit(ready);
  issue_all(ready);
}

void release(event_impl &event) {
  entry_list ready;
  waiting_room::get().mark_released(event, ready);
  issue_all(ready);
}

void mark_started(event_impl &event) {
  waiting_room::get().mark_started(event);
}

void refuse_if_inherited(const event_impl &event) {
  if (event.made.is_inherited() && event.held_back &&
      !waiting_room::get().has_survived_fork(event))
    refuse_in_child("before a host task, or a command that was held back, had "
                    "ended, and only the parent runs it");
}

unsigned count_jobs_held_up_here() {
  return waiting_room::get().count_jobs_held_up_here();
}

void wait_for_release(const event_impl &event) {
  wait_until(event, [&] { return !event.held_back; });
}

void wait_for_captures(const timeline &line) {
  if (!current_conclusion)
    waiting_room::get().wait_for_lingering(&line);
}

void wait_for_start(const event_impl &event) {
  wait_until(event, [&] { return event.has_started || !event.held_back; });
}

} // namespace sycl::detail
