// The reference's work-items: fibres that take turns, from barrier to barrier.

#ifndef SCYTHE_DIFFERENTIAL_FIBRES_HPP
#define SCYTHE_DIFFERENTIAL_FIBRES_HPP

#include "cases.hpp"

namespace reference {

/// How the next launches run. No result may depend on the order.
struct schedule {
  /// Each work-item's lane, as a device reported it. May be null.
  const u16 *lanes = nullptr;
  /// For want of such a report.
  unsigned sub_group_size = 8;
  bool is_backwards = false;
};
extern schedule current_schedule;

inline std::size_t in_turn(std::size_t turn, std::size_t count) {
  return current_schedule.is_backwards ? count - 1 - turn : turn;
}

/// A work-group or a sub-group, as one of its work-items sees it.
struct team {
  bool is_sub_group;
  /// Of the first member, within the work-group.
  u32 first;
  u32 size;
  /// The work-item's own, within the team.
  u32 id;
  /// The team's own, within the work-group.
  u32 number;
};

struct work_item {
  std::size_t group_id;
  team group;
  team sub_group;
};

/// Calls \p body for each work-item. Throws if they part at a barrier.
void run_groups(std::size_t groups, u32 size, const void *kernel,
                void (*body)(const void *kernel, const work_item &));

/// A barrier. Returns what each member gave, which lasts until the next.
const u64 *meet(const team &members, u64 given, int line);

} // namespace reference

#endif
