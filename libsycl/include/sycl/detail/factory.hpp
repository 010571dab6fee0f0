// Makes the objects that a kernel receives and that users cannot construct.

#ifndef SYCL_DETAIL_FACTORY_HPP
#define SYCL_DETAIL_FACTORY_HPP

namespace sycl::detail {

/// Such a class has a private constructor and befriends this one.
struct factory {
  template <class T, class... Args>
  static constexpr T make(Args &&...args) noexcept {
    return T(factory{}, args...);
  }
};

} // namespace sycl::detail

#endif
