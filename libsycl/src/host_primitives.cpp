// The primitives as host code calls them. Atomics and maths work as they do on
// a device; those that need a work-item end the program.

#include <sycl/detail/primitives.hpp>

#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

namespace {

[[noreturn]] void abort_outside_kernel(const char *action) {
  std::fprintf(stderr,
               "sycl: host code tried to %s; only a kernel can, so move the "
               "call into single_task or parallel_for\n",
               action);
  std::abort();
}

// Orders arrive as run-time values, so every operation takes the strongest.
constexpr int host_order = __ATOMIC_SEQ_CST;

/// Replaces the value at `address` with update(value) and returns the old one.
template <class T, class Update>
T fetch_update(void *address, Update update) {
  T *object = static_cast<T *>(address);
  T old;
  __atomic_load(object, &old, __ATOMIC_RELAXED);
  T updated = update(old);
  while (!__atomic_compare_exchange(object, &old, &updated, /*weak=*/true,
                                    host_order, __ATOMIC_RELAXED))
    updated = update(old);
  return old;
}

template <class T>
bool signed_less(T a, T b) {
  return static_cast<std::make_signed_t<T>>(a) <
         static_cast<std::make_signed_t<T>>(b);
}

} // namespace

#define KERNEL_ONLY(type, name, parameters, action)                            \
  type __scythe_##name parameters noexcept { abort_outside_kernel(action); }
KERNEL_ONLY(std::size_t, global_id, (int), "read a work-item's id")
KERNEL_ONLY(std::size_t, global_size, (int), "read a kernel's range")
KERNEL_ONLY(std::size_t, global_offset, (int), "read a kernel's offset")
KERNEL_ONLY(std::size_t, local_id, (int), "read a work-item's local id")
KERNEL_ONLY(std::size_t, local_size, (int), "read a work-group's size")
KERNEL_ONLY(std::size_t, group_id, (int), "read a work-group's id")
KERNEL_ONLY(std::size_t, group_count, (int), "count work-groups")
KERNEL_ONLY(std::uint32_t, sub_group_id, (), "read a sub-group's id")
KERNEL_ONLY(std::uint32_t, sub_group_count, (), "count sub-groups")
KERNEL_ONLY(std::uint32_t, sub_group_local_id, (), "read a sub-group lane")
KERNEL_ONLY(std::uint32_t, sub_group_size, (), "read a sub-group's size")
KERNEL_ONLY(std::uint32_t, sub_group_max_size, (), "read a sub-group's size")
KERNEL_ONLY(std::size_t, slice_begin, (), "run a reduction")
KERNEL_ONLY(std::size_t, slice_end, (), "run a reduction")
KERNEL_ONLY(std::size_t, slice_step, (), "run a reduction")
KERNEL_ONLY(void *, workspace, (), "run a reduction")
KERNEL_ONLY(void *, local_memory, (), "use local memory")
KERNEL_ONLY(void, group_barrier, (), "wait at a work-group barrier")
KERNEL_ONLY(void, sub_group_barrier, (), "wait at a sub-group barrier")
KERNEL_ONLY(std::uint32_t, shuffle, (std::uint32_t, std::uint32_t),
            "exchange values in a sub-group")
KERNEL_ONLY(std::uint64_t, ballot, (bool), "vote in a sub-group")
KERNEL_ONLY(bool, can_combine, (int, int, int, int), "run a group algorithm")
KERNEL_ONLY(std::uint64_t, combine, (std::uint64_t, int, int, int, int),
            "run a group algorithm")
KERNEL_ONLY(void *, allocate_local, (std::size_t, std::size_t),
            "allocate local memory")
KERNEL_ONLY(void, share_variable, (void *), "make a work_group_static")
KERNEL_ONLY(void *, group_scratch, (std::size_t), "run a group algorithm")
KERNEL_ONLY(bool, runs_in_order, (), "run a group algorithm")
KERNEL_ONLY(std::size_t, reserve_private, (std::size_t, std::size_t),
            "make a private_memory")
KERNEL_ONLY(void *, private_memory, (), "use a private_memory")
KERNEL_ONLY(void, enter_group_scope, (), "run a work-group")
KERNEL_ONLY(void, on_all_work_items, (void (*)(const void *), const void *),
            "run a work-group's work-items")

void __scythe_fence(int, int) noexcept {
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

#define NATIVE_UPDATE(op, suffix, type, builtin)                               \
  type __scythe_atomic_##op##_##suffix(void *address, type value, int,         \
                                       int) noexcept {                         \
    return builtin(static_cast<type *>(address), value, host_order);           \
  }
#define LOOPED_UPDATE(op, suffix, type, result)                                \
  type __scythe_atomic_##op##_##suffix(void *address, type value, int,         \
                                       int) noexcept {                         \
    return fetch_update<type>(address, [value](type old) { return result; });  \
  }
#define INTEGER_ATOMICS(suffix, type)                                          \
  type __scythe_atomic_load_##suffix(void *address, int, int) noexcept {       \
    return __atomic_load_n(static_cast<type *>(address), host_order);          \
  }                                                                            \
  void __scythe_atomic_store_##suffix(void *address, type value, int,          \
                                      int) noexcept {                          \
    __atomic_store_n(static_cast<type *>(address), value, host_order);         \
  }                                                                            \
  type __scythe_atomic_cmpxchg_##suffix(void *address, type expected,          \
                                        type desired, int, int) noexcept {     \
    __atomic_compare_exchange_n(static_cast<type *>(address), &expected,       \
                                desired, /*weak=*/false, host_order,           \
                                host_order);                                   \
    return expected;                                                           \
  }                                                                            \
  NATIVE_UPDATE(xchg, suffix, type, __atomic_exchange_n)                       \
  NATIVE_UPDATE(add, suffix, type, __atomic_fetch_add)                         \
  NATIVE_UPDATE(and, suffix, type, __atomic_fetch_and)                         \
  NATIVE_UPDATE(or, suffix, type, __atomic_fetch_or)                           \
  NATIVE_UPDATE(xor, suffix, type, __atomic_fetch_xor)                         \
  LOOPED_UPDATE(smin, suffix, type, signed_less(value, old) ? value : old)     \
  LOOPED_UPDATE(smax, suffix, type, signed_less(old, value) ? value : old)     \
  LOOPED_UPDATE(umin, suffix, type, value < old ? value : old)                 \
  LOOPED_UPDATE(umax, suffix, type, old < value ? value : old)
#define FLOAT_ATOMICS(suffix, type)                                            \
  LOOPED_UPDATE(fadd, suffix, type, old + value)                               \
  LOOPED_UPDATE(fmin, suffix, type, std::fmin(old, value))                     \
  LOOPED_UPDATE(fmax, suffix, type, std::fmax(old, value))
INTEGER_ATOMICS(u32, std::uint32_t)
INTEGER_ATOMICS(u64, std::uint64_t)
FLOAT_ATOMICS(f32, float)
FLOAT_ATOMICS(f64, double)

float __scythe_rsqrtf(float x) noexcept { return 1 / std::sqrt(x); }
double __scythe_rsqrt(double x) noexcept { return 1 / std::sqrt(x); }
float __scythe_native_sinf(float x) noexcept { return std::sin(x); }
float __scythe_native_cosf(float x) noexcept { return std::cos(x); }
float __scythe_native_exp2f(float x) noexcept { return std::exp2(x); }
float __scythe_native_log2f(float x) noexcept { return std::log2(x); }
float __scythe_native_sqrtf(float x) noexcept { return std::sqrt(x); }
float __scythe_native_recipf(float x) noexcept { return 1 / x; }
