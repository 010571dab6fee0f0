// The common reference semantics of the runtime's classes.

#ifndef SYCL_DETAIL_HANDLE_HPP
#define SYCL_DETAIL_HANDLE_HPP

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace sycl::detail {

/// Copies of a Derived refer to one object of libsycl, through a Pointer.
template <class Derived, class Pointer>
class handle {
public:
  // Letting go of a shared_ptr is a lot of code to optimise in every caller.
  [[gnu::noinline]] handle &operator=(const handle &) = default;
  [[gnu::noinline]] handle &operator=(handle &&) noexcept = default;
  [[gnu::noinline]] ~handle() = default;

  friend bool operator==(const Derived &a, const Derived &b) noexcept {
    return a.handle::impl_ == b.handle::impl_;
  }
  friend bool operator!=(const Derived &a, const Derived &b) noexcept {
    return !(a == b);
  }

private:
  friend Derived;
  friend struct impl_access;

  handle() = default;
  handle(const handle &) = default;
  handle(handle &&) noexcept = default;
  explicit handle(Pointer impl) noexcept : impl_(std::move(impl)) {}

  Pointer impl_;
};

/// Crosses between a public class and the object behind it.
struct impl_access {
  template <class Derived, class Pointer>
  static const Pointer &get(const handle<Derived, Pointer> &object) noexcept {
    return object.impl_;
  }
  template <class Derived, class... Args>
  static Derived make(Args &&...args) {
    return Derived(std::forward<Args>(args)...);
  }
};

struct handle_hash {
  template <class Derived, class Pointer>
  std::size_t operator()(const handle<Derived, Pointer> &object) const {
    return std::hash<Pointer>()(impl_access::get(object));
  }
};

} // namespace sycl::detail

#endif
