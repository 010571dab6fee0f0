// Specialization constants. Images are finished at the link, so a kernel reads
// the values that were set from a table in device memory.
//
// The front end knows constant_facts and with_handler by name.

#ifndef SYCL_SPECIALIZATION_ID_HPP
#define SYCL_SPECIALIZATION_ID_HPP

#include <sycl/detail/export.hpp>
#include <sycl/detail/factory.hpp>
#include <sycl/detail/light_traits.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

/// Tells the link stage that the calling kernels read the constant.
extern "C" SCYTHE_EXPORT void
__scythe_uses_constant(std::uint64_t key) noexcept;

namespace sycl {
namespace detail {

template <auto &Id>
struct constant;

} // namespace detail

template <class T>
class specialization_id {
public:
  using value_type = T;

  template <class... Args,
            std::enable_if_t<std::is_constructible_v<T, Args...>, int> = 0>
  explicit constexpr specialization_id(Args &&...args)
      : default_(std::forward<Args>(args)...) {}
  specialization_id(const specialization_id &) = delete;
  specialization_id &operator=(const specialization_id &) = delete;

private:
  template <auto &>
  friend struct detail::constant;

  T default_;
};

template <class T>
specialization_id(T) -> specialization_id<T>;

namespace detail {

template <auto &Id>
using constant_t = typename std::remove_reference_t<decltype(Id)>::value_type;

template <auto &Id>
struct constant_facts {
  /// The front end makes this a hash that tells the variable from all others.
  enum : std::uint64_t { key = 0 };
};

template <auto &Id>
struct constant {
  static constexpr std::uint64_t key = constant_facts<Id>::key;

  /// `stored` is null if the constant was not set.
  static constant_t<Id> value(const void *stored) noexcept {
    return stored ? *static_cast<const constant_t<Id> *>(stored) : Id.default_;
  }
};

/// A table starts with these, and the last has key 0.
struct constant_entry {
  std::uint64_t key;
  /// Of the value, from the start of the table.
  std::uint64_t offset;
};

} // namespace detail

class kernel_handler {
public:
  template <auto &Id>
  detail::constant_t<Id> get_specialization_constant() const noexcept {
    __scythe_uses_constant(detail::constant<Id>::key);
    return detail::constant<Id>::value(find(detail::constant<Id>::key));
  }

private:
  friend detail::factory;
  kernel_handler(detail::factory, const detail::constant_entry *table) noexcept
      : table_(table) {}

  const void *find(std::uint64_t key) const noexcept {
    if (table_)
      for (const detail::constant_entry *each = table_; each->key != 0; ++each)
        if (each->key == key)
          return reinterpret_cast<const char *>(table_) + each->offset;
    return nullptr;
  }

  const detail::constant_entry *table_;
};

namespace detail {

/// Stands for a kernel function whose last parameter is a kernel_handler.
template <class F>
struct with_handler {
  /// If any constant was set, the runtime overwrites these, the first bytes of
  /// the kernel's object.
  const constant_entry *table;
  F function;

  template <class... Args>
  auto operator()(Args &&...args) const
      -> decltype(function(std::forward<Args>(args)...,
                           std::declval<kernel_handler>())) {
    return function(std::forward<Args>(args)...,
                    factory::make<kernel_handler>(table));
  }
};

/// The second call is not even tried if the first fits, since that would
/// instantiate a generic lambda for it.
template <class F, class... Args>
constexpr bool needs_handler() {
  if constexpr (is_callable_v<const F &, Args...>)
    return false;
  else
    return is_callable_v<const F &, Args..., kernel_handler>;
}

/// What to launch for F, so that it can be called with Args.
template <class F, class... Args>
using kernel_function_t =
    std::conditional_t<needs_handler<F, Args...>(), with_handler<F>, F>;

template <class Adapted, class F>
Adapted adapt(const F &function) {
  if constexpr (std::is_same_v<Adapted, F>)
    return function;
  else
    return {nullptr, function};
}

} // namespace detail
} // namespace sycl

#endif
