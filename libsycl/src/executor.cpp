#include "src/executor.hpp"

#include "src/specialization.hpp"
#include "src/transfer.hpp"

#include <algorithm>
#include <cstring>

namespace sycl::detail {

constexpr std::size_t min_block_bytes = std::size_t{64} * 1024;

/// In as many pieces as the device's grid limits need.
static void dispatch_in_pieces(stream &target, const native_kernel &kernel,
                               dispatch &work, const axes &max_group_count) {
  using format::NumAxes;
  const std::uint64_t *total = work.header.GroupCount;
  std::uint64_t *first = work.header.FirstGroup;
  if (std::count(total, total + NumAxes, 0) != 0)
    return;
  for (unsigned axis = 0; axis < NumAxes;) {
    for (unsigned a = 0; a < NumAxes; ++a)
      work.groups[a] = std::min(total[a] - first[a], max_group_count[a]);
    target.launch(kernel, work);

    // Advances like an odometer.
    for (axis = 0; axis < NumAxes; ++axis) {
      first[axis] += work.groups[axis];
      if (first[axis] < total[axis])
        break;
      first[axis] = 0;
    }
  }
}

bool executor::grow(growing_block &block, std::size_t bytes, stream &target,
                    const char *purpose) {
  if (bytes <= block.bytes)
    return false;
  if (block.memory)
    target.synchronize();
  bytes = std::max({bytes, 2 * block.bytes, min_block_bytes});
  block = {allocate_on(device_, bytes, purpose), bytes};
  return true;
}

void executor::launch(stream &target, const kernel_command &what,
                      std::string_view object) {
  const launch_plan &plan = what.plan;
  dispatch work{plan.header,   {},      plan.local_bytes, object.data(),
                object.size(), nullptr, what.red_zones};

  if (plan.workspace_bytes != 0) {
    // Kernels leave the counters zero.
    const char zero = 0;
    if (grow(workspace_, plan.workspace_bytes, target, "a reduction"))
      counters_are_zero_ = false;
    if (!counters_are_zero_)
      target.fill(workspace_.memory.get(), &zero, 1, workspace_counter_bytes);
    counters_are_zero_ = true;
    work.header.Workspace =
        reinterpret_cast<std::uintptr_t>(workspace_.memory.get());
  }

  if (what.kernel->has(format::ObjectByPointer)) {
    grow(object_, object.size(), target, "a kernel's captures");
    work.object_on_device = object_.memory.get();
    target.copy(work.object_on_device, object.data(), object.size());
    // The source dies with the command group.
    target.synchronize();
  }

  try {
    dispatch_in_pieces(target, *plan.entry, work,
                       device_.properties.max_group_count);
  } catch (const exception &error) {
    throw exception(error.code(),
                    concat("cannot launch kernel '", what.kernel->name,
                           "' on '", device_.properties.name,
                           "': ", error.what()));
  }
}

void executor::launch_specialized(stream &target, const kernel_command &what,
                                  std::string_view object,
                                  const std::string &table) {
  if (table != last_table_) {
    last_table_.clear();
    grow(constants_, table.size(), target, "specialization constants");
    target.copy(constants_.memory.get(), table.data(), table.size());
    // The source dies with the command group.
    target.synchronize();
    last_table_ = table;
  }
  // The object starts with a with_handler.
  std::string storage(object.size() + format::BlockAlignment, '\0');
  auto *copy = static_cast<char *>(
      aligned_within(storage.data(), format::BlockAlignment));
  const void *address = constants_.memory.get();
  object.copy(copy, object.size());
  std::memcpy(copy, static_cast<const void *>(&address), sizeof address);
  launch(target, what, {copy, object.size()});
}

void executor::run(stream &target, const command_group &group) {
  const command &action = group.action();
  std::string_view payload = group.payload();
  if (const auto *kernel = std::get_if<kernel_command>(&action)) {
    if (group.specialized && !group.specialized->table.empty())
      launch_specialized(target, *kernel, payload, group.specialized->table);
    else
      launch(target, *kernel, payload);
  } else if (const auto *copy = std::get_if<copy_command>(&action)) {
    copy_region(target, copy->destination, copy->source);
    // Their last owner may be the command group.
    if (!group.owners.empty())
      target.synchronize();
  } else if (const auto *fill = std::get_if<fill_command>(&action)) {
    fill_region(target, fill->destination, payload.data(), payload.size(),
                device_.properties.max_fill_pattern);
  } else if (const auto *hint = std::get_if<prefetch_command>(&action)) {
    if (hint->memory.bytes() != 0)
      target.prefetch(hint->memory.start, hint->memory.bytes());
  }
}

} // namespace sycl::detail
