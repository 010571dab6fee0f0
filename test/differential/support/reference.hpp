// As much of SYCL as the generated kernels use, in plain C++ for another
// compiler. It shares no code with Scythe.

#ifndef SCYTHE_DIFFERENTIAL_REFERENCE_HPP
#define SCYTHE_DIFFERENTIAL_REFERENCE_HPP

#include "fibres.hpp"

#include <cstring>
#include <limits>
#include <type_traits>

namespace reference {

template <int Rank>
struct range {
  std::size_t sizes[Rank];

  template <class... Sizes>
  explicit range(Sizes... given) : sizes{static_cast<std::size_t>(given)...} {}
  std::size_t size() const { return stride(-1); }
  /// The distance between neighbours along \p axis.
  std::size_t stride(int axis) const {
    return axis == Rank - 1 ? 1 : sizes[axis + 1] * stride(axis + 1);
  }
  std::size_t id(std::size_t linear, int axis) const {
    return linear / stride(axis) % sizes[axis];
  }
};

template <int Rank>
struct nd_range {
  range<Rank> global, local, groups;

  nd_range(range<Rank> global, range<Rank> local)
      : global(global), local(local), groups(global) {
    for (int axis = 0; axis != Rank; ++axis)
      groups.sizes[axis] /= local.sizes[axis];
  }
};

template <int Rank>
struct item {
  range<Rank> all;
  std::size_t linear;

  range<Rank> get_range() const { return all; }
  std::size_t get_range(int axis) const { return all.sizes[axis]; }
  std::size_t get_id(int axis) const { return all.id(linear, axis); }
  std::size_t get_linear_id() const { return linear; }
};

struct group : team {
  u32 get_local_linear_id() const { return id; }
  u32 get_local_linear_range() const { return size; }
  u32 get_group_linear_id() const { return number; }
};

template <int Rank>
struct nd_item {
  nd_range<Rank> all;
  work_item own;

  group get_group() const { return {own.group}; }
  group get_sub_group() const { return {own.sub_group}; }
  range<Rank> get_global_range() const { return all.global; }
  range<Rank> get_local_range() const { return all.local; }
  std::size_t get_global_range(int axis) const {
    return all.global.sizes[axis];
  }
  std::size_t get_group_linear_id() const { return own.group_id; }
  std::size_t get_local_linear_id() const { return own.group.id; }
  std::size_t get_local_id(int axis) const {
    return all.local.id(own.group.id, axis);
  }
  std::size_t get_global_id(int axis) const {
    return (all.groups.id(own.group_id, axis) * all.local.sizes[axis]) +
           get_local_id(axis);
  }
  std::size_t get_global_linear_id() const {
    std::size_t linear = 0;
    for (int axis = 0; axis != Rank; ++axis)
      linear += get_global_id(axis) * all.global.stride(axis);
    return linear;
  }
};

struct handler {
  void *allocations[4] = {};
  unsigned allocated = 0;

  ~handler() {
    for (void *each : allocations)
      ::operator delete(each);
  }

  /// Kernels must not read what they have not written, so that differs.
  void *allocate(std::size_t bytes) {
    return allocations[allocated++] = std::memset(
               ::operator new(bytes), current_schedule.is_backwards, bytes);
  }

  template <int Rank, class Kernel, class... Sum>
  static void run_items(range<Rank> all, const Kernel &kernel, Sum &...sum) {
    const std::size_t count = all.size();
    for (std::size_t turn = 0; turn != count; ++turn)
      kernel(item<Rank>{all, in_turn(turn, count)}, sum...);
  }
  template <class Name, int Rank, class Kernel>
  void parallel_for(range<Rank> all, const Kernel &kernel) {
    run_items(all, kernel);
  }
  template <class Name, int Rank, class Kernel>
  void parallel_for(range<Rank> all, u32 *sum, const Kernel &kernel) {
    run_items(all, kernel, *sum);
  }
  template <class Name, int Rank, class Kernel>
  void parallel_for(nd_range<Rank> all, const Kernel &kernel) {
    const auto body = [&](const work_item &own) {
      kernel(nd_item<Rank>{all, own});
    };
    run_groups(all.groups.size(), all.local.size(), &body,
               [](const void *erased, const work_item &own) {
                 (*static_cast<decltype(&body)>(erased))(own);
               });
  }
};

struct queue {
  template <class Command>
  void submit(const Command &command) {
    handler commands;
    command(commands);
  }
};

template <class T, int Rank>
struct local_accessor {
  T *elements;
  std::size_t row;

  local_accessor(range<Rank> all, handler &owner)
      : elements(static_cast<T *>(owner.allocate(all.size() * sizeof(T)))),
        row(all.stride(0)) {}
  decltype(auto) operator[](std::size_t index) const {
    if constexpr (Rank == 1)
      return elements[index];
    else
      return elements + (index * row);
  }
};

// Integer functions.

template <class T>
constexpr int bits = sizeof(T) * 8;
template <class T>
using limits = std::numeric_limits<T>;

template <class T>
T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
T saturate(__int128 exact) {
  return max<__int128>(min<__int128>(exact, limits<T>::max()),
                       limits<T>::min());
}
template <class T>
T add_sat(T a, T b) {
  return saturate<T>(__int128{a} + b);
}
template <class T>
T sub_sat(T a, T b) {
  return saturate<T>(__int128{a} - b);
}
template <class T>
T mul_hi(T a, T b) {
  return (u128(a) * u128(b)) >> bits<T>;
}
template <class T>
T rotate(T a, T distance) {
  const u128 moved = u128(std::make_unsigned_t<T>(a))
                     << (distance & (bits<T> - 1));
  return moved | (moved >> bits<T>);
}
template <class T>
T popcount(T a) {
  return __builtin_popcountll(std::make_unsigned_t<T>(a));
}
template <class T>
T ctz(T a) {
  return a ? __builtin_ctzll(a) : bits<T>;
}
template <class T>
T clz(T a) {
  return a ? __builtin_clzll(u64(a) << (64 - bits<T>)) : bits<T>;
}

// Group algorithms.

template <class T>
struct plus {
  static constexpr T identity = 0;
  T operator()(T a, T b) const { return u64(a) + u64(b); }
};
template <class T>
struct minimum {
  static constexpr T identity = limits<T>::max();
  T operator()(T a, T b) const { return min(a, b); }
};
template <class T>
struct maximum {
  static constexpr T identity = limits<T>::min();
  T operator()(T a, T b) const { return max(a, b); }
};
template <class T>
struct bit_and {
  static constexpr T identity = T(-1);
  T operator()(T a, T b) const { return a & b; }
};
template <class T>
struct bit_or {
  static constexpr T identity = 0;
  T operator()(T a, T b) const { return a | b; }
};
template <class T>
struct bit_xor {
  static constexpr T identity = 0;
  T operator()(T a, T b) const { return a ^ b; }
};

inline u32 *reduction(u32 *sum, plus<u32>) { return sum; }

inline void group_barrier(group g, int line = __builtin_LINE()) {
  meet(g, 0, line);
}

/// A member that does not exist gives a value that depends on the schedule.
template <class T>
T select_from_group(group g, T value, u32 from) {
  const u64 *given = meet(g, value, __LINE__);
  return from < g.size ? given[from] : current_schedule.is_backwards;
}
template <class T>
T group_broadcast(group g, T value, u32 from) {
  return select_from_group(g, value, from);
}
template <class T>
T shift_group_left(group g, T value, u32 distance) {
  return select_from_group(g, value, g.id + distance);
}
template <class T>
T shift_group_right(group g, T value, u32 distance) {
  return select_from_group(g, value, g.id - distance);
}
template <class T>
T permute_group_by_xor(group g, T value, u32 mask) {
  return select_from_group(g, value, g.id ^ mask);
}

template <class T, class Combiner>
T combine_first(u32 count, group g, T value, Combiner combine) {
  const u64 *given = meet(g, value, __LINE__);
  T result = Combiner::identity;
  for (u32 id = 0; id != count; ++id)
    result = combine(result, T(given[id]));
  return result;
}
template <class T, class Combiner>
T reduce_over_group(group g, T value, Combiner combine) {
  return combine_first(g.size, g, value, combine);
}
template <class T, class Combiner>
T inclusive_scan_over_group(group g, T value, Combiner combine) {
  return combine_first(g.id + 1, g, value, combine);
}
template <class T, class Combiner>
T exclusive_scan_over_group(group g, T value, Combiner combine) {
  return combine_first(g.id, g, value, combine);
}
inline bool any_of_group(group g, bool holds) {
  return reduce_over_group(g, int{holds}, bit_or<int>());
}
inline bool none_of_group(group g, bool holds) {
  return !any_of_group(g, holds);
}
inline bool all_of_group(group g, bool holds) {
  return !any_of_group(g, !holds);
}

// Atomics. No other fibre runs in the middle of one.

enum class memory_order { relaxed, acq_rel, seq_cst };
enum class memory_scope { work_group, device };
namespace access {
enum class address_space { generic_space, global_space, local_space };
} // namespace access

template <class T, memory_order, memory_scope,
          access::address_space = access::address_space::generic_space>
struct atomic_ref {
  T &target;

  explicit atomic_ref(T &target) : target(target) {}
  T load() const { return target; }
  T exchange(T value) const {
    const T old = target;
    target = value;
    return old;
  }
  T fetch_add(T value) const { return exchange(u64(target) + u64(value)); }
  T fetch_sub(T value) const { return exchange(u64(target) - u64(value)); }
  T fetch_and(T value) const { return exchange(target & value); }
  T fetch_or(T value) const { return exchange(target | value); }
  T fetch_xor(T value) const { return exchange(target ^ value); }
  T fetch_min(T value) const { return exchange(min(target, value)); }
  T fetch_max(T value) const { return exchange(max(target, value)); }
  bool compare_exchange_strong(T &expected, T value) const {
    const bool matches = target == expected;
    expected = exchange(matches ? value : target);
    return matches;
  }
  bool compare_exchange_weak(T &expected, T value) const {
    return compare_exchange_strong(expected, value);
  }
};

} // namespace reference

#endif
