// How the work-items of a group divide a job between them.

#ifndef SYCL_DETAIL_WORK_SHARING_HPP
#define SYCL_DETAIL_WORK_SHARING_HPP

#include <sycl/detail/primitives.hpp>
#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <cstddef>

namespace sycl::detail {

template <class Task>
void run_task(const void *task) {
  (*static_cast<const Task *>(task))();
}

/// Calls `task`. Where one work-item stands for its group, as in
/// parallel_for_work_group, all of them do.
template <class Task>
void on_all_work_items(const Task &task) {
  const Task own = task;
  __scythe_on_all_work_items(&run_task<Task>, &own);
}

/// The positions below some count that fall to one work-item:
/// for (i = begin; i < end; i += step).
struct work_share {
  std::size_t begin, end, step;
  /// How many work-items have any. They are the first ones.
  std::size_t takers;

  work_share(std::size_t count, std::size_t self, std::size_t items) noexcept
      : begin(self), end(count), step(items),
        takers(count < items ? count : items) {
    // Work-items that run together want neighbouring positions, so that their
    // accesses coalesce. One that runs alone wants consecutive ones.
    if (__scythe_runs_in_order()) {
      const std::size_t length = count / items + 1;
      begin = self * length;
      end = begin + length < count ? begin + length : count;
      step = 1;
      takers = (count + length - 1) / length;
    }
  }
};

/// The work-group calls visit(i) once for each i below `count`.
template <int Dimensions, class Visitor>
void share_in_work_group(std::size_t count, const Visitor &visit) {
  detail::on_all_work_items([count, visit] {
    const auto size = query_axes<range<Dimensions>, __scythe_local_size>();
    const auto self = query_axes<id<Dimensions>, __scythe_local_id>();
    const work_share share(count, detail::linearize(self, size), size.size());
    for (std::size_t i = share.begin; i < share.end; i += share.step)
      visit(i);
  });
}

} // namespace sycl::detail

#endif
