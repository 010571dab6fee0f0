// The standard device selectors, and how a selector reaches libsycl.

#ifndef SYCL_DEVICE_SELECTOR_HPP
#define SYCL_DEVICE_SELECTOR_HPP

#include <sycl/aspect.hpp>
#include <sycl/detail/export.hpp>

#include <cstdint>
#include <type_traits>
#include <vector>

namespace sycl {

class device;

// Functions, as in DPC++, so that `gpu ? gpu_selector_v : cpu_selector_v` and
// pointers to them work.
SCYTHE_EXPORT int default_selector_v(const device &dev);
SCYTHE_EXPORT int gpu_selector_v(const device &dev);
SCYTHE_EXPORT int cpu_selector_v(const device &dev);
SCYTHE_EXPORT int accelerator_selector_v(const device &dev);

namespace detail {

struct device_impl;

using selector_function = int(const device &);

template <class Selector>
using if_selector = std::enable_if_t<
    std::is_invocable_r_v<int, const Selector &, const device &>>;

/// These throw if the selector accepts no device.
SCYTHE_EXPORT device_impl *select_device(selector_function *selector);
SCYTHE_EXPORT device_impl *select_device(int (*score)(const void *selector,
                                                      const device &),
                                         const void *selector);
SCYTHE_EXPORT device_impl *select_by_aspects(std::uint64_t required,
                                             std::uint64_t denied);

class aspect_filter;

template <class Selector>
device_impl *select_with(const Selector &selector) {
  if constexpr (std::is_convertible_v<const Selector &, selector_function *>)
    return select_device(selector);
  else if constexpr (std::is_function_v<Selector>)
    return select_with(&selector);
  else if constexpr (std::is_same_v<Selector, aspect_filter>)
    return selector.select();
  else
    return select_device(
        [](const void *erased, const device &dev) -> int {
          return (*static_cast<const Selector *>(erased))(dev);
        },
        &selector);
}

template <selector_function *Function>
struct selector_class {
  int operator()(const device &dev) const { return Function(dev); }
  /// Defined in device.hpp.
  device select_device() const;
  operator selector_function *() const noexcept { return Function; }
};

SCYTHE_EXPORT int score_aspects(const device &dev, std::uint64_t required,
                                std::uint64_t denied);

class aspect_filter {
public:
  aspect_filter(const std::vector<aspect> &required,
                const std::vector<aspect> &denied)
      : required_(bits(required)), denied_(bits(denied)) {}

  int operator()(const device &dev) const {
    return score_aspects(dev, required_, denied_);
  }
  device_impl *select() const { return select_by_aspects(required_, denied_); }

private:
  static std::uint64_t bits(const std::vector<aspect> &aspects) {
    std::uint64_t result = 0;
    for (aspect each : aspects)
      result |= std::uint64_t{1} << static_cast<int>(each);
    return result;
  }

  std::uint64_t required_;
  std::uint64_t denied_;
};

} // namespace detail

// The spellings of SYCL 1.2.1.
class device_selector {
public:
  virtual ~device_selector() = default;
  virtual int operator()(const device &dev) const = 0;
  /// Defined in device.hpp.
  inline device select_device() const;
};
struct default_selector : detail::selector_class<default_selector_v> {};
struct gpu_selector : detail::selector_class<gpu_selector_v> {};
struct cpu_selector : detail::selector_class<cpu_selector_v> {};
struct accelerator_selector : detail::selector_class<accelerator_selector_v> {};

inline detail::aspect_filter
aspect_selector(const std::vector<aspect> &required,
                const std::vector<aspect> &denied = {}) {
  return {required, denied};
}

template <class... Rest,
          class = std::enable_if_t<(std::is_same_v<Rest, aspect> && ...)>>
detail::aspect_filter aspect_selector(aspect first, Rest... rest) {
  return {{first, rest...}, {}};
}

template <aspect... Required>
detail::aspect_filter aspect_selector() {
  return {{Required...}, {}};
}

} // namespace sycl

#endif
