// What one work-item does in a kernel without reductions.

#ifndef SYCL_DETAIL_KERNEL_BODIES_HPP
#define SYCL_DETAIL_KERNEL_BODIES_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>

namespace sycl::detail {

template <class F>
struct single_task_body {
  F function;

  void operator()() const { function(); }
};

/// The compiler adds the loop over the range, or the guard against padding.
template <class F, int Dimensions>
struct range_body {
  F function;

  void operator()() const {
    const auto offset = query_axes<id<Dimensions>, __scythe_global_offset>();
    function(factory::make<item<Dimensions>>(
        query_axes<id<Dimensions>, __scythe_global_id>() + offset,
        query_axes<range<Dimensions>, __scythe_global_size>(), offset));
  }
};

template <class F, int Dimensions>
struct nd_range_body {
  F function;

  void operator()() const { function(factory::make<nd_item<Dimensions>>()); }
};

template <class F, int Dimensions>
struct hierarchical_body {
  F function;

  void operator()() const {
    __scythe_enter_group_scope();
    function(factory::make<group<Dimensions>>());
  }
};

} // namespace sycl::detail

#endif
