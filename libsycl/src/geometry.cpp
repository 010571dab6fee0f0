#include "src/geometry.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <climits>
#include <cstring>

namespace sycl::detail {
namespace {

using format::NumAxes;

static_assert(static_cast<format::KernelKind>(kernel_kind::partitioned) ==
              format::KernelKind::Partitioned);

/// A GPU's groups shrink from the first size to the second, to spread a small
/// launch over all its compute units.
constexpr std::uint64_t gpu_range_group = 256, least_range_group = 64;
constexpr std::uint64_t gpu_partition_group = 1024, least_partition_group = 256;
/// Compute units differ in their way to memory, and only short groups even that
/// out. Yet each group ends in a reduction, which its loop must outweigh.
constexpr std::uint64_t least_iterations = 16, max_partition_waves = 32;
/// With fewer, a last wave that is not full would cost more than that gains.
constexpr std::uint64_t min_partition_waves = 4;
/// As in for_each_in_slice.
constexpr std::uint64_t unrolled_iterations = 8;
/// One group adds up all the others' results, so large ones must be few.
constexpr std::uint64_t max_bytes_in_waves = 64;
/// Shorter rows would put several in a sub-group, and coarsening spreads those.
constexpr std::uint64_t min_coarsened_row = 32;
/// By the number of dimensions.
constexpr group_shape gpu_hierarchical_groups[] = {
    {128, 1, 1}, {16, 8, 1}, {8, 4, 4}};
/// A driver for CPUs makes a vector of a group's work-items.
constexpr std::uint64_t cpu_partition_group = 16;
/// Enough for idle cores to even out the load.
constexpr std::uint64_t groups_per_core = 4;
constexpr std::uint64_t max_slices_per_core = 16, least_host_slice = 16384;

class planner {
public:
  planner(const kernel_launch &launch, const ready_kernel &kernel,
          const device_properties &device)
      : launch_(launch), kernel_(kernel), device_(device) {}

  launch_plan run() {
    plan_.entry = kernel_.native.get();
    format::LaunchHeader &header = plan_.header;
    for (unsigned axis = 0; axis < NumAxes; ++axis) {
      header.Range[axis] = launch_.global_size[axis];
      header.Offset[axis] = launch_.offset[axis];
      header.LocalSize[axis] = 1;
      header.GroupCount[axis] = 1;
    }
    switch (kernel_.kind) {
    case format::KernelKind::SingleTask:
      break;
    case format::KernelKind::Range:
      shape_range();
      break;
    case format::KernelKind::NDRange:
      shape_nd_range();
      break;
    case format::KernelKind::Partitioned:
      shape_partition();
      break;
    }
    if (kernel_.has(format::IDsFitInInt))
      require_narrow_ids();
    size_memory();
    if (kernel_.tuned.native)
      try_tuned_entry();
    return plan_;
  }

private:
  bool is_cpu() const { return device_.type == info::device_type::cpu; }

  const group_shape &required() const {
    return kernel_.variant.RequiredGroupSize;
  }

  std::uint64_t max_group_size() const {
    return std::min(device_.max_group_size, kernel_.native->max_group_size);
  }

  /// How long the groups of a range may be on a CPU's driver. Otherwise 0.
  std::uint64_t longest_loop() const {
    if (!is_cpu())
      return 0;
    return std::min(device_.max_loop_length, kernel_.native->max_group_size);
  }

  template <class Axes>
  std::string shown(const Axes &sizes) const {
    return show_axes(sizes, kernel_.dimensions);
  }

  template <class... Parts>
  [[noreturn]] void refuse(errc code, const Parts &...reason) const {
    fail(code, "cannot launch kernel '", kernel_.name, "' on '", device_.name,
         "': ", reason...);
  }

  std::uint64_t item_count() const {
    const std::size_t *sizes = launch_.global_size;
    if (std::count(sizes, sizes + NumAxes, 0) != 0)
      return 0;
    std::uint64_t count = 1;
    for (unsigned axis = 0; axis < NumAxes; ++axis)
      if (__builtin_mul_overflow(count, sizes[axis], &count))
        refuse(errc::nd_range, "the range ", shown(sizes),
               " has more work-items than size_t can count");
    return count;
  }

  void set_group_shape(unsigned axis, std::uint64_t size) {
    plan_.header.LocalSize[axis] = size;
    plan_.header.GroupCount[axis] = divide_up(launch_.global_size[axis], size);
  }

  std::uint64_t range_group_size(std::uint64_t items) const {
    if (device_.runs_on_host)
      return 1;
    // A CPU's group is a loop on one core: long, but not so as to idle others.
    std::uint64_t share = items / (device_.compute_units * groups_per_core);
    if (is_cpu())
      return share;
    std::uint64_t size = floor_power_of_two(
        std::clamp(share, least_range_group, gpu_range_group));
    if (!kernel_.has(format::PrefersLargeGroups))
      return size;
    // As large as keeps as many work-items resident.
    while (2 * size <= std::min(share, max_group_size()) &&
           2 * resident_groups(2 * size) >= resident_groups(size))
      size *= 2;
    return size;
  }

  void require_narrow_ids() const {
    bool is_narrow = item_count() <= INT_MAX;
    for (unsigned axis = 0; axis < NumAxes; ++axis)
      is_narrow = is_narrow && launch_.global_size[axis] <= INT_MAX &&
                  launch_.offset[axis] <= INT_MAX - launch_.global_size[axis];
    if (!is_narrow)
      refuse(errc::nd_range, "the ids of the range ",
             shown(launch_.global_size),
             " do not fit in an int; compile with "
             "-fno-sycl-id-queries-fit-in-int");
  }

  /// The kernel's own wish, or null. The native CPU runs a range in no groups.
  const std::uint32_t *stated_shape() const {
    const group_shape &hint = kernel_.variant.GroupSizeHint;
    if (device_.runs_on_host)
      return nullptr;
    if (required()[0] != 0)
      return required();
    return hint[0] != 0 && fits(hint, device_) &&
                   hint[0] * hint[1] * hint[2] <= max_group_size()
               ? hint
               : nullptr;
  }

  /// The fast axis takes all it can use, so that accesses coalesce.
  void spread(std::uint64_t group_size, const axes &threads,
              format::LaunchHeader &header) const {
    std::uint64_t room = floor_power_of_two(group_size);
    for (unsigned axis = 0; axis < NumAxes; ++axis) {
      std::uint64_t limit =
          std::max(device_.max_group_shape[axis], longest_loop());
      std::uint64_t size = floor_power_of_two(std::min(room, limit));
      while (size > 1 && size / 2 >= threads[axis])
        size /= 2;
      header.LocalSize[axis] = size;
      header.GroupCount[axis] = divide_up(threads[axis], size);
      room /= size;
    }
  }

  axes range() const {
    const std::size_t *sizes = launch_.global_size;
    return {sizes[0], sizes[1], sizes[2]};
  }

  void shape_range() {
    std::uint64_t items = item_count();
    if (const std::uint32_t *shape = stated_shape()) {
      for (unsigned axis = 0; axis < NumAxes; ++axis)
        set_group_shape(axis, shape[axis]);
      return;
    }
    std::uint64_t limit = std::max(max_group_size(), longest_loop());
    spread(std::min(range_group_size(items), limit), range(), plan_.header);
  }

  /// Returns false if the launch is too small to gain.
  bool coarsen(format::LaunchHeader &header) const {
    const format::TunedRecord &tuned = kernel_.variant.Tuned;
    unsigned axis = format::coarsenedAxis(kernel_.dimensions);
    bool gains = item_count() >= std::uint64_t{tuned.Items} *
                                     format::CoarsenedGroupSize *
                                     tuned.MinGroups * device_.compute_units &&
                 header.Range[0] >= min_coarsened_row &&
                 header.Range[axis] >= tuned.Items;
    if (!gains && !kernel_.tuned.is_forced)
      return false;
    axes threads = range();
    threads[axis] = divide_up(threads[axis], tuned.Items);
    if (axis == 0)
      threads[0] =
          std::max<std::uint64_t>(threads[0], format::CoarsenedGroupSize);
    spread(format::CoarsenedGroupSize, threads, header);
    return true;
  }

  bool suits_tuned_entry(const format::LaunchHeader &header) const {
    const tuned_entry &tuned = kernel_.tuned;
    const std::uint32_t *shape = header.LocalSize;
    for (unsigned axis = 0; axis < NumAxes; ++axis) {
      std::uint64_t groups = header.GroupCount[axis];
      if (header.Offset[axis] != 0 || groups > device_.max_group_count[axis] ||
          groups * shape[axis] * kernel_.variant.Tuned.Items > INT_MAX)
        return false;
    }
    auto holds = [&](const format::CapturedValue &capture) {
      return capture.Offset + sizeof capture.Value <= launch_.object_size &&
             std::memcmp(static_cast<const char *>(launch_.object) +
                             capture.Offset,
                         &capture.Value, sizeof capture.Value) == 0;
    };
    return std::uint64_t{shape[0]} * shape[1] * shape[2] <=
               tuned.native->max_group_size &&
           plan_.local_bytes <= tuned.native->max_local_bytes &&
           std::all_of(tuned.captures.begin(), tuned.captures.end(), holds);
  }

  void try_tuned_entry() {
    format::LaunchHeader header = plan_.header;
    if ((kernel_.variant.Tuned.Items == 1 || coarsen(header)) &&
        suits_tuned_entry(header)) {
      plan_.header = header;
      plan_.entry = kernel_.tuned.native.get();
    }
  }

  /// For a hierarchical kernel that leaves the size open. Its logical ranges
  /// are then plain loops on a CPU.
  void shape_counted_groups() {
    const std::uint32_t *stated = required()[0] != 0 ? required() : nullptr;
    const group_shape &usual = gpu_hierarchical_groups[kernel_.dimensions - 1];
    std::uint64_t room = is_cpu() ? 1 : max_group_size();
    for (unsigned axis = 0; axis < NumAxes; ++axis) {
      std::uint64_t size =
          stated ? stated[axis]
                 : std::min<std::uint64_t>(
                       {usual[axis], room, device_.max_group_shape[axis]});
      room = std::max<std::uint64_t>(room / size, 1);
      plan_.header.LocalSize[axis] = size;
      plan_.header.GroupCount[axis] = launch_.global_size[axis];
      require_countable(launch_.global_size[axis], size);
      plan_.header.Range[axis] *= size;
    }
  }

  void shape_nd_range() {
    const std::size_t *local = launch_.local_size;
    if (item_count() == 0) {
      plan_.header.GroupCount[0] = 0;
      return;
    }
    if (std::count(local, local + NumAxes, any_group_shape) == NumAxes)
      return shape_counted_groups();
    if (local[0] == any_single_group &&
        launch_.workspace_bytes_per_group != 0) {
      for (unsigned axis = 0; axis < NumAxes; ++axis)
        plan_.header.Range[axis] = plan_.header.LocalSize[axis] =
            std::max(required()[axis], 1U);
      return;
    }
    if (required()[0] != 0 && !std::equal(local, local + NumAxes, required()))
      refuse(errc::nd_range, "the work-group size is ", shown(local),
             ", and the kernel requires ", shown(required()));
    for (unsigned axis = 0; axis < NumAxes; ++axis) {
      if (local[axis] == 0 || launch_.global_size[axis] % local[axis] != 0)
        refuse(errc::nd_range, "the global range ", shown(launch_.global_size),
               " is not a multiple of the work-group size ", shown(local));
      if (local[axis] > device_.max_group_shape[axis])
        refuse(errc::nd_range, "the work-group size ", shown(local),
               " exceeds the device's max_work_item_sizes ",
               shown(device_.max_group_shape));
      set_group_shape(axis, local[axis]);
    }
    std::uint64_t size = local[0] * local[1] * local[2];
    if (size > max_group_size())
      refuse(errc::nd_range, "the work-group size ", shown(local), " has ",
             size, " work-items, and ",
             size > device_.max_group_size
                 ? concat("the device allows ", device_.max_group_size)
                 : concat("this kernel's resources allow ", max_group_size()));
  }

  std::uint64_t resident_groups(std::uint64_t size) const {
    return kernel_.native->resident_groups(size, launch_.local_bytes);
  }

  /// A power of two, which a GPU's sub-groups divide.
  std::uint64_t partition_group_size(std::uint64_t items) const {
    std::uint64_t wanted =
        device_.runs_on_host ? 1
        : is_cpu()           ? cpu_partition_group
                   : std::clamp(items / device_.compute_units,
                                least_partition_group, gpu_partition_group);
    std::uint64_t size = floor_power_of_two(
        std::min({wanted, max_group_size(), device_.max_group_shape[0]}));
    require_local_memory();
    // While one group reduces, another should be loading.
    while (size > least_partition_group && resident_groups(size) < 2)
      size /= 2;
    return size;
  }

  /// How many iterations each work-item of a GPU takes.
  std::uint64_t gpu_iterations(std::uint64_t items, std::uint64_t size) const {
    std::uint64_t in_one_wave =
        divide_up(items, size * device_.compute_units *
                             std::max<std::uint64_t>(resident_groups(size), 1));
    if (in_one_wave < min_partition_waves * least_iterations ||
        launch_.workspace_bytes_per_group > max_bytes_in_waves)
      return in_one_wave;
    return align_up(
        std::max(in_one_wave / max_partition_waves, least_iterations),
        unrolled_iterations);
  }

  /// Cores end closer together on short slices, while those stay long loops.
  std::uint64_t cpu_slices(std::uint64_t items) const {
    std::uint64_t least = device_.compute_units * groups_per_core;
    if (!device_.runs_on_host ||
        launch_.workspace_bytes_per_group > max_bytes_in_waves)
      return least;
    return std::clamp(items / least_host_slice, least,
                      device_.compute_units * max_slices_per_core);
  }

  /// There is always a group: a reduction over nothing still has a result.
  void shape_partition() {
    format::LaunchHeader &header = plan_.header;
    std::uint64_t items = std::max<std::uint64_t>(item_count(), 1);
    std::uint64_t size = partition_group_size(items);
    header.LocalSize[0] = size;
    header.SliceLength =
        size * (is_cpu() ? divide_up(items, size * cpu_slices(items))
                         : gpu_iterations(items, size));
    header.GroupCount[0] = divide_up(items, header.SliceLength);
  }

  void require_local_memory() const {
    if (launch_.local_bytes > kernel_.native->max_local_bytes)
      refuse(errc::memory_allocation, "a work-group needs ",
             launch_.local_bytes, " bytes of local memory, and the limit is ",
             kernel_.native->max_local_bytes);
  }

  void size_memory() {
    require_local_memory();
    plan_.local_bytes = launch_.local_bytes;
    const std::uint64_t *groups = plan_.header.GroupCount;
    if (launch_.workspace_bytes_per_group != 0)
      plan_.workspace_bytes =
          workspace_counter_bytes +
          launch_.workspace_bytes_per_group * groups[0] * groups[1] * groups[2];
  }

  const kernel_launch &launch_;
  const ready_kernel &kernel_;
  const device_properties &device_;
  launch_plan plan_;
};

} // namespace

bool fits(const group_shape &shape, const device_properties &device) {
  return std::equal(shape, shape + NumAxes, device.max_group_shape.begin(),
                    std::less_equal<>()) &&
         std::uint64_t{shape[0]} * shape[1] * shape[2] <= device.max_group_size;
}

launch_plan plan_launch(const kernel_launch &launch, const ready_kernel &kernel,
                        const device_properties &device) {
  return planner(launch, kernel, device).run();
}

void require_countable(std::size_t groups, std::size_t group_size) {
  if (group_size != 0 && groups > SIZE_MAX / group_size)
    fail(errc::nd_range, groups, " work-groups of ", group_size,
         " have more work-items than a size_t can count");
}

} // namespace sycl::detail
