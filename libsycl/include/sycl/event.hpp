// The progress of a submitted command.

#ifndef SYCL_EVENT_HPP
#define SYCL_EVENT_HPP

#include <sycl/backend.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/lists.hpp>
#include <sycl/info.hpp>

#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {

class event;

namespace detail {
struct event_impl;
using event_span = list_view<event>;
} // namespace detail

class SCYTHE_EXPORT event
    : public detail::handle<event, std::shared_ptr<detail::event_impl>> {
public:
  /// An event that is complete, and equal to no other.
  event() noexcept : handle(create()) {}

  backend get_backend() const noexcept;

  /// Empty for a command of an in-order queue.
  std::vector<event> get_wait_list() const {
    std::vector<event> events;
    list_dependencies(events);
    return events;
  }

  void wait() const;
  void wait_and_throw() const;
  static void wait(detail::event_span events);
  static void wait_and_throw(detail::event_span events);

  template <class Param>
  typename Param::return_type get_info() const {
    static_assert(std::is_same_v<Param, info::event::command_execution_status>,
                  "not a descriptor of sycl::info::event");
    return status();
  }
  /// No back end has descriptors of its own.
  template <class Param>
  typename Param::return_type get_backend_info() const = delete;

  template <class Param>
  typename Param::return_type get_profiling_info() const {
    namespace when = info::event_profiling;
    if constexpr (std::is_same_v<Param, when::command_submit>) {
      return submit_time();
    } else if constexpr (std::is_same_v<Param, when::command_start>) {
      return start_time();
    } else {
      static_assert(std::is_same_v<Param, when::command_end>,
                    "not a descriptor of sycl::info::event_profiling");
      return end_time();
    }
  }

private:
  friend struct detail::impl_access;
  explicit event(std::shared_ptr<detail::event_impl> impl) noexcept
      : handle(std::move(impl)) {}

  static std::shared_ptr<detail::event_impl> create();
  void list_dependencies(detail::list_sink<event> events) const;
  info::event_command_status status() const;
  std::uint64_t submit_time() const;
  std::uint64_t start_time() const;
  std::uint64_t end_time() const;
};

} // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::handle_hash {};

#endif
