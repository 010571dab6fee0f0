// How work-items exchange and combine their values.
//
// A sub-group uses shuffles. A work-group combines each of its sub-groups so,
// and passes their results through local memory, between two barriers.
// Where the target has an instruction for the whole job, that comes first.

#ifndef SYCL_DETAIL_COLLECTIVES_HPP
#define SYCL_DETAIL_COLLECTIVES_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/leader_reduction.hpp>
#include <sycl/detail/local_alignment.hpp>
#include <sycl/detail/native_collectives.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace sycl::detail {

/// A word may be all padding, which must not count as undefined behaviour.
inline std::uint32_t
shuffle_word(__attribute__((maybe_undef)) std::uint32_t word,
             std::uint32_t lane) noexcept {
  return __scythe_shuffle(word, lane);
}

/// The `value` of work-item `lane`.
template <class Group, class T>
T shuffle(Group, T value, std::uint32_t lane) noexcept {
  static_assert(std::is_same_v<Group, sub_group>,
                "only a sycl::sub_group can shift, permute or select; across a "
                "work-group, use a local_accessor and group_barrier");
  static_assert(std::is_trivially_copyable_v<T>,
                "work-items can exchange only trivially copyable values");
  constexpr std::size_t count = (sizeof(T) + 3) / 4;
  std::uint32_t words[count] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  // At -O0 a `for` could seem to skip the shuffle, and the CPU's code from each
  // one would hold all the rest of the kernel.
  std::size_t i = 0;
  do
    words[i] = shuffle_word(words[i], lane);
  while (++i != count);
  __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));
  return value;
}

/// Room for a work-group to exchange values in. A barrier must follow its use.
template <class T, std::size_t Count = 1>
T *exchange_slots() noexcept {
  static_assert(std::is_trivially_copyable_v<T>,
                "work-items can exchange only trivially copyable values");
  static_assert(alignof(T) <= largest_alignment,
                "local memory is aligned to 128 bytes");
  return static_cast<T *>(__scythe_group_scratch(Count * sizeof(T)));
}

template <class T>
T broadcast(sub_group g, const T &x, std::uint32_t source) noexcept {
  return detail::shuffle(g, x, source);
}

template <int Dimensions, class T>
T broadcast(group<Dimensions> g, T x, std::size_t source) noexcept {
  const bool is_source = g.get_local_linear_id() == source;
  if (detail::broadcast_natively<group<Dimensions>>(x, is_source))
    return x;
  T *slot = exchange_slots<T>();
  if (is_source)
    ::new (static_cast<void *>(slot)) T(x);
  __scythe_group_barrier();
  const T result = *slot;
  __scythe_group_barrier();
  return result;
}

template <class T>
struct scan_result {
  /// Of all that come before the caller. Unspecified if none does.
  T earlier;
  T total;
};

/// Combines the first `count` lanes. Only the leader's result covers them all.
template <class Group, class T, class BinaryOperation>
T reduce_first(Group g, std::uint32_t count, T x, BinaryOperation op) {
  // The maximum size is a constant, so the loop unrolls.
  for (std::uint32_t delta = 1; delta < __scythe_sub_group_max_size();
       delta *= 2) {
    const T later = detail::shuffle(g, x, g.get_local_linear_id() + delta);
    if (g.get_local_linear_id() + delta < count)
      x = op(x, later);
  }
  return x;
}

/// Only the leader's result covers the whole sub-group, unless `ForAll`.
template <bool ForAll = false, class Group, class T, class Op>
T reduce_lanes(Group g, T x, Op op) {
  if (detail::combine_natively<covering::all, Group, Op>(x))
    return x;
  const T result = detail::reduce_first(g, g.get_local_linear_range(), x, op);
  if constexpr (ForAll)
    return detail::shuffle(g, result, 0);
  else
    return result;
}

template <class T, class Op>
T scan_inclusive(sub_group g, T x, Op op) {
  if (detail::combine_natively<covering::through_caller, sub_group, Op>(x))
    return x;
  for (std::uint32_t delta = 1; delta < __scythe_sub_group_max_size();
       delta *= 2) {
    const T earlier = detail::shuffle(g, x, g.get_local_linear_id() - delta);
    if (g.get_local_linear_id() >= delta)
      x = op(earlier, x);
  }
  return x;
}

inline bool is_last(sub_group g) noexcept {
  return g.get_local_linear_id() == g.get_local_linear_range() - 1;
}

/// Adds to `result` the sub-groups from `first` to `end`, which `slots` holds.
/// A batch is loaded at once, though its last slots may hold nothing.
template <std::uint32_t BatchSize, class T, class Op>
void scan_slots(const T *slots, std::uint32_t first, std::uint32_t end,
                scan_result<T> &result, Op op) {
  struct batch {
    T values[BatchSize];
  };
  const std::uint32_t own = __scythe_sub_group_id();
  std::uint32_t start = first;
#pragma nounroll
  do {
    const batch loaded =
        *reinterpret_cast<const batch *>(slots + (start - first));
#pragma unroll
    for (std::uint32_t i = 0; i < BatchSize; ++i) {
      const std::uint32_t index = start + i;
      const T &next = loaded.values[i];
      if (index < own)
        result.earlier = index == 0 ? next : op(result.earlier, next);
      if (index < end)
        result.total = index == 0 ? next : op(result.total, next);
    }
    start += BatchSize;
  } while (start < end);
}

/// The same for all sub-groups at once, with a lane for each slot. Returns
/// false if no instruction combines them.
template <class T, class Op>
bool scan_slots_natively([[maybe_unused]] const T *slots,
                         [[maybe_unused]] scan_result<T> &result,
                         [[maybe_unused]] Op op) {
  if constexpr (std::is_integral_v<T> && native_operation<Op> >= 0) {
    const std::uint32_t width = __scythe_sub_group_max_size();
    if (!detail::can_combine<covering::all, sub_group, Op, T>() || width != 32)
      return false;
    const std::uint32_t count = __scythe_sub_group_count();
    const std::size_t items = __scythe_local_size(0) * __scythe_local_size(1) *
                              __scythe_local_size(2);
    if (items % width != 0) {
      // The last sub-group lacks lanes. That is rare, so it spares registers.
      detail::scan_slots<1>(slots, 0, count, result, op);
      return true;
    }
    constexpr T identity = known_identity_v<decltype(op.op), T>;
    const std::uint32_t lane = __scythe_sub_group_local_id();
    const T slot = slots[lane];
    result = {lane < __scythe_sub_group_id() ? slot : identity,
              lane < count ? slot : identity};
    return detail::combine_natively<covering::all, sub_group, Op>(
               result.earlier) &&
           detail::combine_natively<covering::all, sub_group, Op>(result.total);
  }
  return false;
}

/// Scans the sub-groups of a work-group. In each, the one work-item that
/// `speaks` passes the sub-group's `value`.
template <class T, class Op>
scan_result<T> scan_sub_groups(const T &value, bool speaks, Op op) {
  // Enough for any GPU's warps at once. Narrower sub-groups take turns.
  constexpr std::uint32_t slot_count = sizeof(T) <= 128    ? 32
                                       : sizeof(T) <= 4096 ? 4096 / sizeof(T)
                                                           : 1;
  T *slots = exchange_slots<T, slot_count>();
  const std::uint32_t own = __scythe_sub_group_id();
  const std::uint32_t count = __scythe_sub_group_count();
  const bool may_take_turns =
      slot_count * __scythe_sub_group_max_size() < largest_work_group;
  scan_result<T> result{value, value};
  std::uint32_t first = 0;
  do {
    const std::uint32_t end =
        count - first < slot_count ? count : first + slot_count;
    if (speaks && own - first < slot_count)
      ::new (static_cast<void *>(slots + (own - first))) T(value);
    __scythe_group_barrier();
    if (!detail::scan_slots_natively(slots, result, op))
      detail::scan_slots<(sizeof(T) <= 8 ? 8 : 1)>(slots, first, end, result,
                                                   op);
    __scythe_group_barrier();
    first = end;
  } while (may_take_turns && first < count);
  return result;
}

/// For work-items that run one after another: each adds to a running total.
template <class T, class Op>
scan_result<T> scan_in_order(bool is_first, const T &x, Op op) {
  T *running = exchange_slots<T>();
  const T earlier = is_first ? x : *running;
  ::new (static_cast<void *>(running)) T(is_first ? x : op(earlier, x));
  __scythe_group_barrier();
  const T total = *running;
  __scythe_group_barrier();
  return {earlier, total};
}

template <class T, class Op>
T reduce(sub_group g, const T &x, Op op) {
  return detail::reduce_lanes</*ForAll=*/true>(g, x, op);
}

template <int Dimensions, class T, class Op>
T reduce(group<Dimensions> g, T x, Op op) {
  if (detail::combine_natively<covering::all, group<Dimensions>, Op>(x))
    return x;
  if (__scythe_runs_in_order()) {
    // Every operation that has a known identity is commutative.
    if constexpr (suits_leader_v<T>)
      return detail::reduce_by_leader<has_known_identity_v<decltype(op.op), T>>(
          x, op);
    else
      return detail::scan_in_order(g.leader(), x, op).total;
  }
  const auto lanes = factory::make<sub_group>();
  return detail::scan_sub_groups(detail::reduce_lanes(lanes, x, op),
                                 lanes.leader(), op)
      .total;
}

/// Of the work-items before the caller. Unspecified for the leader.
template <class T, class Op>
T scan_exclusive(sub_group g, const T &x, Op op) {
  return detail::shuffle(g, detail::scan_inclusive(g, x, op),
                         g.get_local_linear_id() - 1);
}

template <class T, class Op>
scan_result<T> scan(sub_group g, const T &x, Op op) {
  const T through = detail::scan_inclusive(g, x, op);
  return {detail::shuffle(g, through, g.get_local_linear_id() - 1),
          detail::shuffle(g, through, g.get_local_linear_range() - 1)};
}

template <int Dimensions, class T, class Op>
scan_result<T> scan(group<Dimensions> g, const T &x, Op op) {
  if (scan_result<T> native{x, x};
      detail::combine_natively<covering::before_caller, group<Dimensions>, Op>(
          native.earlier) &&
      detail::combine_natively<covering::all, group<Dimensions>, Op>(
          native.total))
    return native;
  if (__scythe_runs_in_order())
    return detail::scan_in_order(g.leader(), x, op);
  const auto lanes = factory::make<sub_group>();
  const std::uint32_t lane = lanes.get_local_linear_id();
  const T through = detail::scan_inclusive(lanes, x, op);
  const T within = detail::shuffle(lanes, through, lane - 1);
  scan_result<T> result =
      detail::scan_sub_groups(through, detail::is_last(lanes), op);
  if (lane != 0)
    result.earlier =
        lanes.get_group_linear_id() == 0 ? within : op(result.earlier, within);
  return result;
}

template <int Dimensions, class T, class Op>
T scan_exclusive(group<Dimensions> g, T x, Op op) {
  if (detail::combine_natively<covering::before_caller, group<Dimensions>, Op>(
          x))
    return x;
  return detail::scan(g, x, op).earlier;
}

template <int Dimensions, class T, class Op>
T scan_inclusive(group<Dimensions> g, T x, Op op) {
  if (detail::combine_natively<covering::through_caller, group<Dimensions>, Op>(
          x))
    return x;
  if (__scythe_runs_in_order()) {
    const T earlier = detail::scan_in_order(g.leader(), x, op).earlier;
    return g.leader() ? x : op(earlier, x);
  }
  const auto lanes = factory::make<sub_group>();
  const T through = detail::scan_inclusive(lanes, x, op);
  const T earlier =
      detail::scan_sub_groups(through, detail::is_last(lanes), op).earlier;
  return lanes.get_group_linear_id() == 0 ? through : op(earlier, through);
}

inline bool vote_any(sub_group, bool predicate) noexcept {
  return __scythe_ballot(predicate) != 0;
}

template <int Dimensions>
bool vote_any(group<Dimensions> g, bool predicate) noexcept {
  using greatest = operation_on<std::uint32_t, maximum<>>;
  if (std::uint32_t any = predicate;
      detail::combine_natively<covering::all, group<Dimensions>, greatest>(any))
    return any;
  const auto either = [](std::uint32_t a, std::uint32_t b) { return a | b; };
  if (__scythe_runs_in_order())
    return scan_in_order<std::uint32_t>(g.leader(), predicate, either).total;
  const auto lanes = factory::make<sub_group>();
  return scan_sub_groups<std::uint32_t>(detail::vote_any(lanes, predicate),
                                        lanes.leader(), either)
      .total;
}

} // namespace sycl::detail

#endif
