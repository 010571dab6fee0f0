#include "fibres.hpp"

#include <ucontext.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace reference {

schedule current_schedule;

namespace {

constexpr std::size_t max_group_size = 256;
constexpr std::size_t stack_bytes = std::size_t{128} * 1024;

enum class state { ready, at_sub_group_barrier, at_group_barrier, finished };

struct fibre {
  work_item item;
  ucontext_t context;
  state now;
  /// Of the barrier.
  int line;
  u64 given;
  std::unique_ptr<char[]> stack{new char[stack_bytes]};
};

fibre fibres[max_group_size];
fibre *running;
ucontext_t scheduler;
/// For work-groups, and for sub-groups.
u64 received[2][max_group_size];
const void *running_kernel;
void (*running_body)(const void *, const work_item &);

void run_fibre() {
  running_body(running_kernel, running->item);
  running->now = state::finished;
  running->line = 0;
}

/// Where all of them now are. If that is a barrier of \p members, they pass it.
state pass_barrier(const team &members) {
  fibre *first = &fibres[members.first];
  const state reached = first->now;
  const bool is_own =
      reached == (members.is_sub_group ? state::at_sub_group_barrier
                                       : state::at_group_barrier);
  for (u32 id = 0; id != members.size; ++id) {
    if (first[id].now != reached || first[id].line != first->line)
      throw std::logic_error("work-items part at the barrier of line " +
                             std::to_string(first->line));
    if (is_own) {
      received[members.is_sub_group][members.first + id] = first[id].given;
      first[id].now = state::ready;
    }
  }
  return reached;
}

void run_sub_group(const team &members) {
  do {
    for (u32 turn = 0; turn != members.size; ++turn) {
      running = &fibres[members.first + in_turn(turn, members.size)];
      swapcontext(&scheduler, &running->context);
    }
  } while (pass_barrier(members) == state::at_sub_group_barrier);
}

std::vector<team> cut_into_sub_groups(std::size_t group_id, u32 size) {
  const schedule &plan = current_schedule;
  std::vector<team> teams;
  for (u32 id = 0; id != size; ++id) {
    const u32 lane = plan.lanes ? plan.lanes[(group_id * size) + id]
                                : id % plan.sub_group_size;
    if (lane == 0)
      teams.push_back({true, id, 0, 0, static_cast<u32>(teams.size())});
    if (teams.empty() || lane != teams.back().size++)
      throw std::runtime_error("the device's lanes are not consecutive");
  }
  return teams;
}

void prepare(fibre &next, const work_item &item) {
  next.item = item;
  getcontext(&next.context);
  next.context.uc_stack = {next.stack.get(), 0, stack_bytes};
  next.context.uc_link = &scheduler;
  makecontext(&next.context, run_fibre, 0);
}

void run_group(std::size_t group_id, u32 size) {
  const std::vector<team> teams = cut_into_sub_groups(group_id, size);
  for (team own : teams)
    for (; own.id != own.size; ++own.id)
      prepare(fibres[own.first + own.id],
              {group_id, {false, 0, size, own.first + own.id, 0}, own});
  do {
    for (std::size_t turn = 0; turn != teams.size(); ++turn)
      run_sub_group(teams[in_turn(turn, teams.size())]);
  } while (pass_barrier(fibres[0].item.group) != state::finished);
}

} // namespace

void run_groups(std::size_t groups, u32 size, const void *kernel,
                void (*body)(const void *, const work_item &)) {
  running_kernel = kernel;
  running_body = body;
  for (std::size_t turn = 0; turn != groups; ++turn)
    run_group(in_turn(turn, groups), size);
}

const u64 *meet(const team &members, u64 given, int line) {
  running->now = members.is_sub_group ? state::at_sub_group_barrier
                                      : state::at_group_barrier;
  running->line = line;
  running->given = given;
  swapcontext(&running->context, &scheduler);
  return &received[members.is_sub_group][members.first];
}

} // namespace reference
