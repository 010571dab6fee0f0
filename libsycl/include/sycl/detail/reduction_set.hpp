// The reductions of one launch, and how its work-items' results become one.
//
// Each group combines its own and writes them to the workspace. The group that
// finishes last combines those, in an order that does not depend on timing.

#ifndef SYCL_DETAIL_REDUCTION_SET_HPP
#define SYCL_DETAIL_REDUCTION_SET_HPP

#include <sycl/atomic_fence.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/detail/collectives.hpp>
#include <sycl/detail/kernel_launch.hpp>
#include <sycl/detail/light_traits.hpp>
#include <sycl/detail/pack.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/detail/reduction_spans.hpp>
#include <sycl/reducer.hpp>
#include <sycl/specialization_id.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace sycl::detail {

/// Local memory for combining a work-group's values. Its size does not depend
/// on the group's: if there are more sub-groups than slots, they take turns.
template <class T>
struct group_scratch {
  static constexpr std::uint32_t slot_count = sizeof(T) <= 64    ? 32
                                              : sizeof(T) <= 512 ? 4
                                                                 : 1;

  T slots[slot_count];
  std::uint32_t is_last_group;

  /// Only the result of the first sub-group's leader covers the whole group.
  /// A barrier must separate two calls.
  template <class BinaryOperation>
  T reduce(T value, BinaryOperation op) {
    const auto lanes = factory::make<sub_group>();
    const std::uint32_t index = lanes.get_group_linear_id();
    const std::uint32_t count = lanes.get_group_linear_range();
    if (__scythe_runs_in_order()) {
      if constexpr (suits_leader_v<T>)
        return detail::reduce_by_leader</*Commutes=*/true>(value, op);
      slots[0] = lanes.leader() && index == 0 ? value : op(slots[0], value);
      __scythe_group_barrier();
      return slots[0];
    }

    value = detail::reduce_lanes(lanes, value, op);

    for (std::uint32_t turn = 0; turn * slot_count < count; ++turn) {
      T &slot = slots[index % slot_count];
      if (lanes.leader() && index / slot_count == turn)
        slot = turn == 0 ? value : op(slot, value);
      __scythe_group_barrier();
    }

    if (index != 0)
      return value;
    const std::uint32_t lane = lanes.get_local_linear_id();
    const std::uint32_t width = lanes.get_local_linear_range();
    const std::uint32_t filled = count < slot_count ? count : slot_count;
    if (lane < filled)
      value = slots[lane];
#pragma nounroll
    for (std::uint32_t i = lane + width; i < filled; i += width)
      value = op(value, slots[i]);
    return detail::reduce_first(lanes, filled < width ? filled : width, value,
                                op);
  }
};

/// The operation of a variable whose partial result is just a number.
template <class Variable>
struct plain_operation {
  using type = void;
};
template <class T, class Op>
struct plain_operation<reduction_variable<T, Op, /*HasIdentity=*/true>> {
  using type = operation_on<T, Op>;
};

template <class Indices, class... Variables>
struct reduction_set;

/// The workspace holds its counters, each group's partials, and then each
/// shared span's copies.
template <std::size_t... I, class... Variables>
struct reduction_set<std::index_sequence<I...>, Variables...> {
  using partials = pack<typename Variables::partial...>;
  using scratch = group_scratch<partials>;
  template <class F, class Item>
  using kernel_function = kernel_function_t<
      F, Item,
      decltype(std::declval<const Variables &>().make_reducer(
          std::declval<typename Variables::partial &>())) &...>;

  pack<Variables...> variables;

  partials empty() const { return {{element_of<I>(variables).start()}...}; }

  /// Every work-item of the launch calls this first, for what it gathers in.
  template <int Dimensions>
  partials start() const {
    partials results = empty();
    if constexpr (has_shared_span)
      for_each_shared_span<Dimensions>(
          results,
          [](const auto &span, auto &own, auto *copies, auto work_group) {
            own = span.template clear_copy<Dimensions>(
                copies, work_group.get_group_linear_id());
          });
    return results;
  }

  /// Runs one work-item of the user's kernel, which adds to `results`.
  template <class F, class Item>
  void call(const F &function, const Item &work_item, partials &results) const {
    call_with(function, work_item,
              element_of<I>(variables).make_reducer(element_of<I>(results))...);
  }

  /// Every work-item of the launch calls this once, with what it has gathered.
  template <int Dimensions>
  void finish(partials results, std::size_t scratch_offset) const {
    const auto work_group = factory::make<group<Dimensions>>();
    const std::size_t group_count = work_group.get_group_linear_range();
    auto &local = *reinterpret_cast<scratch *>(
        static_cast<char *>(__scythe_local_memory()) + scratch_offset);
    char *workspace = static_cast<char *>(__scythe_workspace());
    auto *group_results =
        reinterpret_cast<partials *>(workspace + workspace_counter_bytes);
    const atomic_ref<std::uint32_t, memory_order::relaxed, memory_scope::device>
        finished_groups(*reinterpret_cast<std::uint32_t *>(workspace));
    const auto combine = [this](const partials &a, const partials &b) {
      return partials{{element_of<I>(variables).combine(element_of<I>(a),
                                                        element_of<I>(b))}...};
    };

    results = reduce_group<Dimensions>(results, local, combine);
    if (work_group.leader()) {
      group_results[work_group.get_group_linear_id()] = results;
      const bool is_last = finished_groups.fetch_add(
                               1, memory_order::release) == group_count - 1;
      // The barrier passes what this acquires on to the whole group.
      if (is_last)
        atomic_fence(memory_order::acquire, memory_scope::device);
      local.is_last_group = is_last;
    }
    __scythe_group_barrier();
    if (!local.is_last_group)
      return;

    if constexpr (has_shared_span)
      for_each_shared_span<Dimensions>(
          results, [=](const auto &span, auto &, auto *copies, auto) {
            span.template store_copies<Dimensions>(copies, group_count);
          });
    results = empty();
    for (std::size_t i = work_group.get_local_linear_id(); i < group_count;
         i += work_group.get_local_linear_range())
      results = combine(results, group_results[i]);
    results = reduce_group<Dimensions>(results, local, combine);
    if (work_group.leader()) {
      (element_of<I>(variables).store(element_of<I>(results)), ...);
      finished_groups.store(0);
    }
  }

  /// Adds the memory that finish needs, and returns its scratch offset.
  std::size_t reserve(kernel_launch &launch) const noexcept {
    constexpr std::size_t alignment = alignof(scratch);
    const std::size_t offset =
        (launch.local_bytes + alignment - 1) / alignment * alignment;
    launch.local_bytes = offset + sizeof(scratch);
    launch.workspace_bytes_per_group =
        (sizeof(partials) + ... + shared_bytes_per_group<Variables>);
    return offset;
  }

private:
  static constexpr bool has_shared_span =
      (... || (shared_bytes_per_group<Variables> != 0));

  /// As group_scratch::reduce, but by the target's instructions if it has them.
  template <int Dimensions, class Combine>
  static partials reduce_group(const partials &own, scratch &local,
                               Combine combine) {
    if constexpr ((... &&
                   (native_operation<
                        typename plain_operation<Variables>::type> >= 0)))
      if (partials all = own;
          (... &&
           detail::combine_natively<covering::all, group<Dimensions>,
                                    typename plain_operation<Variables>::type>(
               element_of<I>(all).value)))
        return all;
    return local.reduce(own, combine);
  }

  /// Calls visit(span, its element of `results`, its copies, the work-group).
  /// Such a span's partial is a pointer, so its copies are aligned as one.
  template <int Dimensions, class Visitor>
  void for_each_shared_span(partials &results, Visitor visit) const {
    const auto work_group = factory::make<group<Dimensions>>();
    std::size_t bytes_before = sizeof(partials);
    const auto visit_if_shared = [&](const auto &variable, auto &own) {
      using type = std::decay_t<decltype(variable)>;
      if constexpr (shared_bytes_per_group<type> != 0) {
        char *copies = static_cast<char *>(__scythe_workspace()) +
                       workspace_counter_bytes +
                       bytes_before * work_group.get_group_linear_range();
        visit(variable, own, reinterpret_cast<typename type::cell *>(copies),
              work_group);
        bytes_before += shared_bytes_per_group<type>;
      }
    };
    (visit_if_shared(element_of<I>(variables), element_of<I>(results)), ...);
  }

  /// Gives the reducers names, as the kernel takes them by reference.
  template <class F, class Item, class... Reducers>
  static void call_with(const F &function, Item work_item,
                        Reducers &&...reducers) {
    constexpr bool callable = is_callable_v<const F &, Item, Reducers &...>;
    static_assert(
        callable,
        "a kernel with reductions must take a sycl::item or sycl::id "
        "(sycl::nd_item for an nd_range) with the range's dimensions, then an "
        "`auto &` for each reduction, and must not be mutable");
    if constexpr (callable)
      function(std::move(work_item), reducers...);
  }
};

} // namespace sycl::detail

#endif
