// sycl_ext_oneapi_work_group_static: a variable in local memory.
//
// The front end knows the class by name.

#ifndef SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP
#define SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP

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
  static_assert(alignof(T) <= 128, "local memory is aligned to 128 bytes");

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
    /// As wide a load as for a local_accessor must work.
    alignas(T) alignas(sizeof(T) >= 16 ? 16 : 1) T value_;
  };
};

} // namespace sycl::ext::oneapi::experimental

#endif
