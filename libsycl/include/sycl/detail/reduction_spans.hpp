// Reductions over a span. Each holds the reduction_variable of its first
// element, and has the same interface.

#ifndef SYCL_DETAIL_REDUCTION_SPANS_HPP
#define SYCL_DETAIL_REDUCTION_SPANS_HPP

#include <sycl/atomic_ref.hpp>
#include <sycl/detail/work_sharing.hpp>
#include <sycl/reducer.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace sycl::detail {

/// Every work-item has a copy of the whole span.
template <class Variable, std::size_t Extent>
struct private_span {
  using cell = typename Variable::partial;
  struct partial {
    // In a union, since a cell may have no default constructor.
    union {
      cell cells[Extent == 0 ? 1 : Extent];
    };
    partial() {}
  };

  Variable first;

  partial start() const {
    partial result;
    for (cell &element : result.cells)
      ::new (static_cast<void *>(&element)) cell(first.empty);
    return result;
  }
  auto make_reducer(partial &own) const {
    return first.template make_reducer<1>(own.cells[0]);
  }
  partial combine(partial a, const partial &b) const {
    for (std::size_t i = 0; i != Extent; ++i)
      a.cells[i] = first.combine(a.cells[i], b.cells[i]);
    return a;
  }
  void store(const partial &total) const {
    for (std::size_t i = 0; i != Extent; ++i)
      first.store(total.cells[i], i);
  }
};

/// A partial result that a whole work-group adds to, with atomics.
template <class Partial>
struct alignas(sizeof(Partial) <= 4 ? 4 : 8) shared_cell {
  Partial partial;
};

template <class T, class Op, bool HasIdentity>
void contribute(const reduction_variable<T, Op, HasIdentity> &variable,
                shared_cell<partial_result<T, HasIdentity>> &cell,
                const T &contribution) {
  constexpr auto order = memory_order::relaxed;
  constexpr auto scope = memory_scope::work_group;
  if constexpr (HasIdentity && std::is_arithmetic_v<T> && sizeof(T) >= 4 &&
                is_operation_v<plus, Op, T>) {
    atomic_ref<T, order, scope>(cell.partial.value).fetch_add(contribution);
  } else {
    using word =
        std::conditional_t<sizeof cell == 4, std::uint32_t, std::uint64_t>;
    using partial = partial_result<T, HasIdentity>;
    const atomic_ref<word, order, scope> bits(reinterpret_cast<word &>(cell));
    word seen = bits.load(), wanted;
    do {
      partial value = contribution;
      __builtin_memcpy(static_cast<void *>(&value), &seen, sizeof value);
      value = variable.combine(value, contribution);
      wanted = seen;
      __builtin_memcpy(&wanted, &value, sizeof value);
    } while (wanted != seen && !bits.compare_exchange_weak(seen, wanted));
  }
}

/// Every work-group has one copy, in the workspace.
template <class Variable, std::size_t Extent>
struct shared_span {
  using cell = shared_cell<typename Variable::partial>;
  /// Only says where the group's copy is, so there is nothing to combine.
  struct partial {
    cell *cells;
  };

  Variable first;

  partial start() const { return {nullptr}; }
  auto make_reducer(partial &own) const {
    return first.template make_reducer<1>(*own.cells);
  }
  partial combine(const partial &a, const partial &) const { return a; }
  void store(const partial &) const {}

  /// The whole group calls these two. `copies` holds every group's in turn.
  template <int Dimensions>
  partial clear_copy(cell *copies, std::size_t group) const {
    cell *cells = copies + group * Extent;
    detail::share_in_work_group<Dimensions>(Extent, [&](std::size_t i) {
      ::new (static_cast<void *>(cells + i)) cell{first.empty};
    });
    __scythe_group_barrier();
    return {cells};
  }
  template <int Dimensions>
  void store_copies(const cell *copies, std::size_t groups) const {
    detail::share_in_work_group<Dimensions>(Extent, [&](std::size_t i) {
      typename Variable::partial total = first.empty;
      for (std::size_t group = 0; group < groups; ++group)
        total = first.combine(total, copies[group * Extent + i].partial);
      first.store(total, i);
    });
  }
};

template <class T>
inline constexpr bool is_reduction_v = false;
template <class T, class Op, bool HasIdentity>
inline constexpr bool is_reduction_v<reduction_variable<T, Op, HasIdentity>> =
    true;
template <class Variable, std::size_t Extent>
inline constexpr bool is_reduction_v<private_span<Variable, Extent>> = true;
template <class Variable, std::size_t Extent>
inline constexpr bool is_reduction_v<shared_span<Variable, Extent>> = true;

template <class Reduction>
inline constexpr std::size_t shared_bytes_per_group = 0;
template <class Variable, std::size_t Extent>
inline constexpr std::size_t
    shared_bytes_per_group<shared_span<Variable, Extent>> =
        (Extent * sizeof(shared_cell<typename Variable::partial>) + 7) / 8 * 8;

/// A long span would fit in no work-item's registers.
template <std::size_t Extent, class Variable>
auto make_span_reduction(const Variable &first) {
  if constexpr (Extent > 16 && sizeof(typename Variable::partial) <= 8)
    return shared_span<Variable, Extent>{first};
  else
    return private_span<Variable, Extent>{first};
}

} // namespace sycl::detail

#endif
