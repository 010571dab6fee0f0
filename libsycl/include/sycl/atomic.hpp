// The atomic type of SYCL 1.2.1, which atomic_ref replaces.

#ifndef SYCL_ATOMIC_HPP
#define SYCL_ATOMIC_HPP

#include <sycl/access.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/multi_ptr.hpp>

#include <type_traits>

namespace sycl {

#define SCYTHE_FOR_EACH_UPDATE(apply)                                          \
  apply(exchange) apply(fetch_add) apply(fetch_sub) apply(fetch_and)           \
      apply(fetch_or) apply(fetch_xor) apply(fetch_min) apply(fetch_max)

template <class T, access::address_space AddressSpace =
                       access::address_space::global_space>
class atomic {
  using reference =
      atomic_ref<T, memory_order::relaxed,
                 AddressSpace == access::address_space::local_space
                     ? memory_scope::work_group
                     : memory_scope::device,
                 AddressSpace>;

public:
  template <class U, access::decorated Decorated>
  atomic(multi_ptr<U, AddressSpace, Decorated> pointer) noexcept
      : object_(static_cast<T *>(pointer.get())) {}

  [[gnu::always_inline]] void
  store(T operand, memory_order order = memory_order::relaxed) const noexcept {
    reference(*object_).store(operand, order);
  }
  [[gnu::always_inline]] T
  load(memory_order order = memory_order::relaxed) const noexcept {
    return reference(*object_).load(order);
  }
  [[gnu::always_inline]] bool compare_exchange_strong(
      T &expected, T desired, memory_order success = memory_order::relaxed,
      memory_order failure = memory_order::relaxed) const noexcept {
    return reference(*object_).compare_exchange_strong(expected, desired,
                                                       success, failure);
  }

#define SCYTHE_UPDATE(name)                                                    \
  [[gnu::always_inline]] T name(                                               \
      T operand, memory_order order = memory_order::relaxed) const noexcept {  \
    return reference(*object_).name(operand, order);                           \
  }
  SCYTHE_FOR_EACH_UPDATE(SCYTHE_UPDATE)
#undef SCYTHE_UPDATE

private:
  T *object_;
};

template <class T, access::address_space AddressSpace>
[[gnu::always_inline]] inline void
atomic_store(atomic<T, AddressSpace> object, std::common_type_t<T> operand,
             memory_order order = memory_order::relaxed) noexcept {
  object.store(operand, order);
}

template <class T, access::address_space AddressSpace>
[[gnu::always_inline]] inline T
atomic_load(atomic<T, AddressSpace> object,
            memory_order order = memory_order::relaxed) noexcept {
  return object.load(order);
}

template <class T, access::address_space AddressSpace>
[[gnu::always_inline]] inline bool atomic_compare_exchange_strong(
    atomic<T, AddressSpace> object, T &expected, std::common_type_t<T> desired,
    memory_order success = memory_order::relaxed,
    memory_order failure = memory_order::relaxed) noexcept {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

#define SCYTHE_UPDATE(name)                                                    \
  template <class T, access::address_space AddressSpace>                       \
  [[gnu::always_inline]] inline T atomic_##name(                               \
      atomic<T, AddressSpace> object, std::common_type_t<T> operand,           \
      memory_order order = memory_order::relaxed) noexcept {                   \
    return object.name(operand, order);                                        \
  }
SCYTHE_FOR_EACH_UPDATE(SCYTHE_UPDATE)
#undef SCYTHE_UPDATE
#undef SCYTHE_FOR_EACH_UPDATE

} // namespace sycl

#endif
