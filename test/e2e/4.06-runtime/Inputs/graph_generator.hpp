// Makes a random graph that has no race. A step names an event only where no
// rule of SYCL orders it already, so that each rule has to hold by itself.

#ifndef SCYTHE_TEST_GRAPH_GENERATOR_HPP
#define SCYTHE_TEST_GRAPH_GENERATOR_HPP

#include "graph.hpp"

#include <algorithm>
#include <bitset>
#include <random>

namespace graph {

class generator {
public:
  generator(unsigned seed, std::size_t devices) : random_(seed) {
    // The large ones take all the CPU's threads, and last a while on a GPU.
    rows_ = one_in(32) ? 512 : 2 + below(14);
    for (std::size_t left = 2 + below(4); left != 0; --left)
      graph_.queues.push_back(
          {below(devices), one_in(4), one_in(2), one_in(6)});
    for (std::size_t left = 1 + below(3); left != 0; --left)
      memory(add_memory(space::buffer, rows_ * columns)).backed_by =
          any<backing>();
    for (std::size_t left = 1 + below(3); left != 0; --left) {
      memory_spec &array = memory(add_memory(space::usm, rows_ * columns));
      array.kind = any<usm_kind>();
      array.queue = below(graph_.queues.size());
    }
    shared_memories_ = graph_.memories.size();
    barriers_.resize(graph_.queues.size());
    for (std::size_t length = 20 + below(max_steps - 24);
         graph_.steps.size() < length;)
      add_any_step();
    add({});
  }

  const program &result() const { return graph_; }

private:
  static constexpr std::size_t max_steps = 128;
  using step_set = std::bitset<max_steps>;

  // The standard's distributions differ between libraries.
  std::size_t below(std::size_t limit) { return random_() % limit; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }
  template <class Enum>
  Enum any() {
    return static_cast<Enum>(below(static_cast<std::size_t>(Enum::count)));
  }

  memory_spec &memory(std::size_t index) { return graph_.memories[index]; }

  std::size_t add_memory(space where, std::size_t size) {
    words initial(size);
    for (word &each : initial)
      each = random_();
    graph_.memories.push_back({std::move(initial), where});
    return graph_.memories.size() - 1;
  }

  static bool is_command(const step &each) { return each.what <= action::gate; }

  static bool runs_on_host(const step &each) {
    return each.what == action::host_task || each.what == action::device_task;
  }

  bool can_reach(const step &user, const memory_spec &target) const {
    if (target.where == space::buffer)
      return user.what != action::memset;
    const queue_spec &own = graph_.queues[user.queue];
    const queue_spec &home = graph_.queues[target.queue];
    return is_command(user) && user.what != action::update_host &&
           own.device == home.device &&
           own.has_own_context == home.has_own_context &&
           !(runs_on_host(user) && target.kind == usm_kind::device);
  }

  /// Memory of the step's own, if it can reach none that it draws.
  operand any_operand(const step &user, bool may_be_own) {
    std::size_t index = below(shared_memories_);
    if (!can_reach(user, memory(index)) || (may_be_own && one_in(4)))
      return {};
    if (memory(index).where == space::usm)
      return {space::usm, index, 0, 0,
              below(rows_ * columns - user.size() + 1)};
    std::size_t rows =
        one_in(2) ? rows_ : user.height + below(rows_ - user.height + 1);
    return {space::buffer,
            index,
            below(rows_ - rows + 1),
            rows,
            below(rows - user.height + 1) * columns +
                below(columns - user.width + 1),
            is_command(user) && one_in(8)};
  }

  static bool share_elements(const step &each) {
    auto start = [](const operand &of) {
      return of.first_row * columns + of.offset;
    };
    std::size_t distance = std::max(start(each.from), start(each.to)) -
                           std::min(start(each.from), start(each.to));
    return each.from.where == each.to.where && each.to.where != space::host &&
           each.from.memory == each.to.memory &&
           distance < each.height * columns;
  }

  /// False if the draw does not suit the action.
  bool draw_operands(step &made) {
    bool is_whole = one_in(3);
    made.height = is_whole ? rows_ : 1 + below(rows_);
    made.width = is_whole || one_in(2) ? columns : 1 + below(columns);
    made.how = one_in(2) ? mode::read_write : any<mode>();
    bool has_source = made.what != action::fill && made.what != action::memset;
    if (has_source)
      made.from = any_operand(made, /*may_be_own=*/true);
    if (made.what != action::update_host)
      made.to = any_operand(made, /*may_be_own=*/true);

    int own = (made.from.where == space::host) + (made.to.where == space::host);
    // One host accessor at a time, and no kernel on the program's own memory.
    if (own == 2 || share_elements(made) || (!is_command(made) && own == 0) ||
        (made.what == action::kernel && own != 0))
      return false;
    for (operand *each : {&made.from, &made.to})
      if (each->where == space::host)
        each->memory = add_memory(space::host, made.size());
    return true;
  }

  void add_renewal(step made) {
    made.height = rows_;
    made.width = columns;
    made.from = {space::buffer, 0, 0, rows_};
    made.to.memory = add_memory(space::host, made.size());
    add(std::move(made));
  }

  void name_some_commands(step &made) {
    for (std::size_t tries = below(4); tries != 0 && !before_.empty(); --tries)
      if (std::size_t earlier = below(before_.size());
          is_command(graph_.steps[earlier]))
        made.after.push_back(earlier);
  }

  action any_action() {
    constexpr std::pair<action, std::size_t> weights[] = {
        {action::kernel, 120},
        {action::host_task, 16},
        {action::device_task, 6},
        {action::copy, 30},
        {action::fill, 14},
        {action::memset, 14},
        {action::update_host, 3},
        {action::empty_group, 2},
        {action::barrier, 3},
        {action::partial_barrier, 3},
        {action::gate, 4},
        {action::host_access, 4},
        {action::held_access, 5},
        {action::release, 3},
        {action::wait_for_events, 2},
        {action::wait_for_queue, 1},
        {action::poll_events, 2},
        {action::renew_buffer, 1}};
    std::size_t total = 0;
    action chosen = {};
    for (auto [what, weight] : weights) {
      total += weight;
      if (below(total) < weight)
        chosen = what;
    }
    return chosen;
  }

  void add_any_step() {
    step made;
    made.what = any_action();
    made.queue = below(graph_.queues.size());
    made.salt = random_();
    made.dawdles = one_in(4);
    bool has_operands = made.what <= action::update_host ||
                        made.what == action::host_access ||
                        made.what == action::held_access;
    if (has_operands && !draw_operands(made))
      return;
    if (!has_operands || one_in(8))
      name_some_commands(made);
    if (!is_command(made) && made.what != action::wait_for_events &&
        made.what != action::poll_events)
      made.after.clear();
    if (made.what == action::barrier)
      made.after.clear();

    // What blocks the program must not wait for something that it holds.
    if (made.what > action::gate && made.what != action::release &&
        made.what != action::poll_events)
      add({});
    if (made.what == action::renew_buffer)
      return add_renewal(std::move(made));
    add(std::move(made));
  }

  /// Whether one of the two writes what the other uses, in memory of that kind.
  static bool conflict(const step &one, const step &other, space where) {
    auto overlap = [&](const operand &a, const operand &b) {
      return a.where == where && b.where == where && a.memory == b.memory &&
             (where == space::usm || (a.first_row < b.first_row + b.rows &&
                                      b.first_row < a.first_row + a.rows));
    };
    return overlap(one.to, other.to) || overlap(one.to, other.from) ||
           overlap(one.from, other.to);
  }

  bool is_ordered_by_rule(std::size_t index, const step &later) const {
    const step &earlier = graph_.steps[index];
    bool in_one_queue = is_command(earlier) && earlier.queue == later.queue;
    if (later.what == action::wait_for_queue || later.what == action::barrier)
      return in_one_queue;
    return conflict(earlier, later, space::buffer) ||
           (in_one_queue && is_command(later) &&
            (graph_.queues[later.queue].is_in_order ||
             barriers_[later.queue][index]));
  }

  void add(step made) {
    const std::size_t index = graph_.steps.size();
    step_set before = known_ended_;
    auto follow = [&](std::size_t earlier) {
      before |= before_[earlier];
      before.set(earlier);
    };
    for (std::size_t earlier = 0; earlier < index; ++earlier)
      if (is_ordered_by_rule(earlier, made))
        follow(earlier);
    std::for_each(made.after.begin(), made.after.end(), follow);
    for (std::size_t earlier = index; earlier-- != 0;)
      if (!before[earlier] &&
          conflict(graph_.steps[earlier], made, space::usm)) {
        made.after.push_back(earlier);
        follow(earlier);
      }
    for (std::size_t earlier : made.after)
      graph_.steps[earlier].keeps_event = true;

    if (made.what == action::barrier || made.what == action::partial_barrier)
      barriers_[made.queue].set(index);
    else if (!is_command(made) && made.what != action::poll_events)
      known_ended_ = before;
    before_.push_back(before);
    graph_.steps.push_back(std::move(made));
  }

  std::mt19937 random_;
  program graph_;
  std::size_t rows_;
  /// How many of the memories belong to no single step.
  std::size_t shared_memories_;
  /// For each step, those that end before it starts.
  std::vector<step_set> before_;
  /// For each queue.
  std::vector<step_set> barriers_;
  /// What the program has waited for.
  step_set known_ended_;
};

} // namespace graph

#endif
