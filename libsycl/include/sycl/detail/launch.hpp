// Turns the arguments of single_task and parallel_for into a kernel_launch.
//
// Each launch_ function calls its sink exactly once, with a const kernel_launch
// & that is valid only during the call.

#ifndef SYCL_DETAIL_LAUNCH_HPP
#define SYCL_DETAIL_LAUNCH_HPP

#include <sycl/detail/kernel_bodies.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/kernel_launch.hpp>
#include <sycl/detail/light_traits.hpp>
#include <sycl/detail/pack.hpp>
#include <sycl/detail/reduction_bodies.hpp>
#include <sycl/detail/reduction_set.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/specialization_id.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl::detail {

template <class Name, kernel_kind Kind, int Dimensions, class Body>
kernel_launch describe(const Body &body) noexcept {
  return {kernel_entry<Name, Body, Kind, Dimensions>::get(), &body,
          sizeof body};
}

template <class Index>
void store_axes(std::size_t (&axes)[3], const Index &index) noexcept {
  for (int d = 0; d < Index::dimensions; ++d)
    axes[axis_of<Index::dimensions>(d)] = index[d];
}

template <int Dimensions>
void set_geometry(kernel_launch &launch, const range<Dimensions> &extent,
                  const id<Dimensions> &offset) noexcept {
  store_axes(launch.global_size, extent);
  store_axes(launch.offset, offset);
}

template <int Dimensions>
void set_geometry(kernel_launch &launch,
                  const nd_range<Dimensions> &space) noexcept {
  set_geometry(launch, space.get_global_range(), space.get_offset());
  store_axes(launch.local_size, space.get_local_range());
}

template <class Name, class Sink, class F>
void launch_single_task(Sink &&sink, const F &function) {
  using adapted = kernel_function_t<F>;
  constexpr bool callable = is_callable_v<const adapted &>;
  static_assert(
      callable,
      "a single_task kernel must take no argument, and must not be mutable");
  if constexpr (callable) {
    const single_task_body<adapted> body{detail::adapt<adapted>(function)};
    sink(describe<Name, kernel_kind::single_task, 1>(body));
  }
}

template <class Name, class Sink, int Dimensions, class F>
void launch_range(Sink &&sink, range<Dimensions> extent, id<Dimensions> offset,
                  const F &function) {
  using adapted = kernel_function_t<F, item<Dimensions>>;
  constexpr bool callable = is_callable_v<const adapted &, item<Dimensions>>;
  static_assert(callable,
                "a kernel over a range must take a sycl::item or sycl::id with "
                "the range's dimensions, and must not be mutable");
  if constexpr (callable) {
    const range_body<adapted, Dimensions> body{
        detail::adapt<adapted>(function)};
    kernel_launch launch = describe<Name, kernel_kind::range, Dimensions>(body);
    set_geometry(launch, extent, offset);
    sink(launch);
  }
}

/// `local_bytes` is what the command group's local accessors use.
template <class Name, class Sink, int Dimensions, class F>
void launch_nd_range(Sink &&sink, std::size_t local_bytes,
                     nd_range<Dimensions> space, const F &function) {
  using adapted = kernel_function_t<F, nd_item<Dimensions>>;
  constexpr bool callable = is_callable_v<const adapted &, nd_item<Dimensions>>;
  static_assert(callable,
                "a kernel over an nd_range must take a sycl::nd_item with the "
                "nd_range's dimensions, and must not be mutable");
  if constexpr (callable) {
    const nd_range_body<adapted, Dimensions> body{
        detail::adapt<adapted>(function)};
    kernel_launch launch =
        describe<Name, kernel_kind::nd_range, Dimensions>(body);
    set_geometry(launch, space);
    launch.local_bytes = local_bytes;
    sink(launch);
  }
}

/// Throws errc::nd_range if the product does not fit a size_t.
SCYTHE_EXPORT void require_countable(std::size_t groups,
                                     std::size_t group_size);

/// With no `group_size`, the runtime picks one.
template <class Name, class Sink, int Dimensions, class F>
void launch_work_groups(Sink &&sink, std::size_t local_bytes,
                        const range<Dimensions> &groups, const F &function,
                        const range<Dimensions> *group_size = nullptr) {
  using adapted = kernel_function_t<F, group<Dimensions>>;
  constexpr bool callable = is_callable_v<const adapted &, group<Dimensions>>;
  static_assert(callable,
                "a parallel_for_work_group kernel must take a sycl::group with "
                "the range's dimensions, and must not be mutable");
  if constexpr (callable) {
    const hierarchical_body<adapted, Dimensions> body{
        detail::adapt<adapted>(function)};
    kernel_launch launch =
        describe<Name, kernel_kind::nd_range, Dimensions>(body);
    if (group_size) {
      for (int d = 0; d < Dimensions; ++d)
        require_countable(groups[d], (*group_size)[d]);
      set_geometry(launch,
                   nd_range<Dimensions>(groups * *group_size, *group_size));
    } else {
      store_axes(launch.global_size, groups);
      for (std::size_t &size : launch.local_size)
        size = any_group_shape;
    }
    launch.local_bytes = local_bytes;
    sink(launch);
  }
}

/// Makes a reduction body from parallel_for's arguments: those that I selects
/// are the reductions, and the next is the kernel.
template <template <class, int, class> class Body, class Item, std::size_t... I,
          class... Args>
auto make_reduction_body(std::index_sequence<I...> indices,
                         const Args &...args) {
  const pack<const Args &...> arguments{{args}...};
  static_assert(
      (... && is_reduction_v<std::decay_t<decltype(element_of<I>(arguments))>>),
      "between its range and its kernel, parallel_for takes only the results "
      "of sycl::reduction");
  const auto &function = element_of<sizeof...(I)>(arguments);
  using set =
      reduction_set<decltype(indices),
                    std::decay_t<decltype(element_of<I>(arguments))>...>;
  using adapted =
      typename set::template kernel_function<std::decay_t<decltype(function)>,
                                             Item>;
  return Body<adapted, Item::dimensions, set>{
      detail::adapt<adapted>(function), set{{{element_of<I>(arguments)}...}}};
}

template <class Name, class Sink, int Dimensions, class First, class Second,
          class... Rest>
void launch_range(Sink &&sink, range<Dimensions> extent, id<Dimensions> offset,
                  const First &first, const Second &second,
                  const Rest &...rest) {
  const auto body =
      detail::make_reduction_body<range_reduction_body, item<Dimensions>>(
          std::index_sequence_for<First, Rest...>{}, first, second, rest...);
  kernel_launch launch =
      describe<Name, kernel_kind::partitioned, Dimensions>(body);
  set_geometry(launch, extent, offset);
  body.reductions.reserve(launch);
  sink(launch);
}

template <class Name, class Sink, int Dimensions, class First, class Second,
          class... Rest>
void launch_nd_range(Sink &&sink, std::size_t local_bytes,
                     nd_range<Dimensions> space, const First &first,
                     const Second &second, const Rest &...rest) {
  auto body =
      detail::make_reduction_body<nd_range_reduction_body, nd_item<Dimensions>>(
          std::index_sequence_for<First, Rest...>{}, first, second, rest...);
  kernel_launch launch =
      describe<Name, kernel_kind::nd_range, Dimensions>(body);
  body.is_idle = space.get_global_range().size() == 0;
  if (body.is_idle)
    launch.local_size[0] = any_single_group;
  else
    set_geometry(launch, space);
  launch.local_bytes = local_bytes;
  body.scratch_offset = body.reductions.reserve(launch);
  sink(launch);
}

} // namespace sycl::detail

#endif
