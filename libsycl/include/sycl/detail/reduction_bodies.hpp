// What one work-item does in a kernel with reductions.

#ifndef SYCL_DETAIL_REDUCTION_BODIES_HPP
#define SYCL_DETAIL_REDUCTION_BODIES_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>

#include <cstddef>

namespace sycl::detail {

/// Moves `index` on in row-major order without dividing. `distance` comes from
/// delinearize.
template <int Dimensions>
constexpr void advance(id<Dimensions> &index, const id<Dimensions> &distance,
                       const range<Dimensions> &extent) noexcept {
  index += distance;
  for (int d = Dimensions - 1; d > 0; --d) {
    if (index[d] >= extent[d]) {
      index[d] -= extent[d];
      ++index[d - 1];
    }
  }
}

/// Calls visit(id) for the linear positions begin, begin + step, ... below end.
template <int Dimensions, class Visitor>
void for_each_in_slice(std::size_t begin, std::size_t end, std::size_t step,
                       const range<Dimensions> &extent, Visitor visit) {
  if (begin >= end)
    return;
  // With a trip count, the unrolled loop has no exits between its loads, and a
  // GPU keeps them all in flight.
  std::size_t count = (end - begin - 1) / step + 1;
  if constexpr (Dimensions == 1) {
#pragma unroll 8
    for (std::size_t i = 0; i < count; ++i)
      visit(id<1>(begin + i * step));
  } else {
    constexpr int last = Dimensions - 1;
    const id<Dimensions> distance = detail::delinearize(step, extent);
    id<Dimensions> index = detail::delinearize(begin, extent);
    while (count != 0) {
      // Consecutive positions in a row form a plain loop, which can vectorise.
      const std::size_t rest_of_row =
          step == 1 ? extent[last] - index[last] : 1;
      const std::size_t run = rest_of_row < count ? rest_of_row : count;
      for (std::size_t i = 0; i < run; ++i, ++index[last])
        visit(index);
      --index[last];
      detail::advance(index, distance, extent);
      count -= run;
    }
  }
}

/// The body of a partitioned kernel: each work-item runs a slice of the range.
template <class F, int Dimensions, class Reductions>
struct range_reduction_body {
  F function;
  Reductions reductions;

  void operator()() const {
    const auto extent = query_axes<range<Dimensions>, __scythe_global_size>();
    const auto offset = query_axes<id<Dimensions>, __scythe_global_offset>();
    auto results = reductions.template start<1>();
    detail::for_each_in_slice(
        __scythe_slice_begin(), __scythe_slice_end(), __scythe_slice_step(),
        extent, [&](const id<Dimensions> &index) {
          reductions.call(
              function,
              factory::make<item<Dimensions>>(index + offset, extent, offset),
              results);
        });
    reductions.template finish<1>(results, 0);
  }
};

template <class F, int Dimensions, class Reductions>
struct nd_range_reduction_body {
  F function;
  Reductions reductions;
  /// Past the user's local memory.
  std::size_t scratch_offset = 0;
  /// An empty nd_range runs as one idle group, which still writes the results.
  bool is_idle = false;

  void operator()() const {
    auto results = reductions.template start<Dimensions>();
    if (!is_idle)
      reductions.call(function, factory::make<nd_item<Dimensions>>(), results);
    reductions.template finish<Dimensions>(results, scratch_offset);
  }
};

} // namespace sycl::detail

#endif
