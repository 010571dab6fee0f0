// sycl_ext_oneapi_work_group_static: a variable in local memory.
//
// The front end knows the class by name.

#ifndef SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP
#define SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP

#include <sycl/detail/local_alignment.hpp>
#include <sycl/detail/primitives.hpp>

#include <type_traits>

#define SYCL_EXT_ONEAPI_WORK_GROUP_STATIC 1

namespace sycl::ext::oneapi::experimental {

template <class T>
class work_group_static final {
  static_assert(std::is_trivially_default_constructible_v<T> &&
                    std::is_trivially_destructible_v<T>,
                "a work_group_static is never constructed or destroyed, so "
                "its type must do both trivially");

public:
  constexpr work_group_static() noexcept : unset_() {
    // One with static storage is constructed at compile time.
    if (!__builtin_is_constant_evaluated())
      __scythe_share_variable(this);
  }
  work_group_static(const work_group_static &) = delete;
  work_group_static &operator=(const work_group_static &) = delete;

  operator T &() noexcept { return value_; }
  T *operator&() noexcept { return __builtin_addressof(value_); }

  template <class U = T, class = std::enable_if_t<!std::is_array_v<U>>>
  work_group_static &operator=(const T &value) noexcept {
    value_ = value;
    return *this;
  }

private:
  struct nothing {};
  union {
    nothing unset_;
    alignas(sycl::detail::local_object_alignment<T>()) T value_;
  };
};

} // namespace sycl::ext::oneapi::experimental

#endif
