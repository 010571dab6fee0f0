// The operations that the compiler lowers for each target. Everything else in
// device code is written above them and knows no architecture. libsycl holds
// host definitions, so that functions shared with host code link.
//
// Objects store calls to these functions: never change what one means.

#ifndef SYCL_DETAIL_PRIMITIVES_HPP
#define SYCL_DETAIL_PRIMITIVES_HPP

#include <sycl/detail/export.hpp>

// The compiler's own, so that a kernel can be made with no C++ library.
#include <stddef.h> // NOLINT(modernize-deprecated-headers)
#include <stdint.h> // NOLINT(modernize-deprecated-headers)

extern "C" {

// `axis` is 0 for the dimension that varies fastest, which is SYCL's last. An
// axis that the kernel does not use has size 1 and id 0. Ids leave out the
// offset, and sizes are the user's, never padded ones.
SCYTHE_EXPORT size_t __scythe_global_id(int axis) noexcept;
SCYTHE_EXPORT size_t __scythe_global_size(int axis) noexcept;
SCYTHE_EXPORT size_t __scythe_global_offset(int axis) noexcept;

// For nd_range and partitioned kernels only, like all that concerns groups.
SCYTHE_EXPORT size_t __scythe_local_id(int axis) noexcept;
SCYTHE_EXPORT size_t __scythe_local_size(int axis) noexcept;
SCYTHE_EXPORT size_t __scythe_group_id(int axis) noexcept;
SCYTHE_EXPORT size_t __scythe_group_count(int axis) noexcept;

// The last sub-group of a work-group may be smaller than the maximum.
SCYTHE_EXPORT uint32_t __scythe_sub_group_id() noexcept;
SCYTHE_EXPORT uint32_t __scythe_sub_group_count() noexcept;
SCYTHE_EXPORT uint32_t __scythe_sub_group_local_id() noexcept;
SCYTHE_EXPORT uint32_t __scythe_sub_group_size() noexcept;
SCYTHE_EXPORT uint32_t __scythe_sub_group_max_size() noexcept;

// The linear iterations that this work-item of a partitioned kernel takes:
// for (i = begin; i < end; i += step). Such a kernel's groups lie along axis 0,
// and it has no global id.
SCYTHE_EXPORT size_t __scythe_slice_begin() noexcept;
SCYTHE_EXPORT size_t __scythe_slice_end() noexcept;
SCYTHE_EXPORT size_t __scythe_slice_step() noexcept;

// The kernel's copy of its function object. It is not a parameter of the entry
// point, because Clang would pass that differently for each target.
const void *__scythe_kernel_object() noexcept;

// The work-group's local memory, aligned to 128 bytes.
SCYTHE_EXPORT void *__scythe_local_memory() noexcept;
// See kernel_launch::workspace_bytes_per_group.
SCYTHE_EXPORT void *__scythe_workspace() noexcept;

// Memory that the kernel's own code asks for, apart from the launch's. Sizes
// and alignments are constants, and no alignment exceeds 128.
//
// Local memory of its own for each path of calls that leads here.
SCYTHE_EXPORT void *__scythe_allocate_local(size_t bytes,
                                            size_t alignment) noexcept;
// Moves a variable of the caller's to local memory, for each path of calls.
SCYTHE_EXPORT void __scythe_share_variable(void *variable) noexcept;
// One block of local memory for all calls, aligned to 128 bytes. A barrier must
// follow each use.
SCYTHE_EXPORT void *__scythe_group_scratch(size_t bytes) noexcept;
// Room in every work-item's __scythe_private_memory(), for each path of calls
// that leads here. Returns its offset.
SCYTHE_EXPORT size_t __scythe_reserve_private(size_t bytes,
                                              size_t alignment) noexcept;
SCYTHE_EXPORT void *__scythe_private_memory() noexcept;

// Whether the work-items of a group run the code that leads straight to a group
// barrier one at a time, in the order of their linear ids. It is a constant.
SCYTHE_EXPORT bool __scythe_runs_in_order() noexcept;

// An nd_range kernel that calls this is at group scope from its start: its code
// runs once for each group, and its variables are the whole group's.
SCYTHE_EXPORT void __scythe_enter_group_scope() noexcept;
// Calls task(variable); at group scope, in every work-item and between two
// barriers. `task` names a function, and `variable` is one of the caller's own.
SCYTHE_EXPORT void __scythe_on_all_work_items(void (*task)(const void *),
                                              const void *variable) noexcept;

// Each is also an acquire and release fence for the group.
SCYTHE_EXPORT void __scythe_group_barrier() noexcept;
SCYTHE_EXPORT void __scythe_sub_group_barrier() noexcept;

// The `value` that work-item `lane` of the sub-group passes; unspecified if
// there is no such work-item. The whole sub-group must reach the call.
SCYTHE_EXPORT uint32_t __scythe_shuffle(uint32_t value, uint32_t lane) noexcept;
// Bit N is the `predicate` of lane N, and 0 if there is no such work-item. The
// whole sub-group must reach the call.
SCYTHE_EXPORT uint64_t __scythe_ballot(bool predicate) noexcept;

// The target's own reduction or scan, which the whole group must reach. The
// last four arguments are constants.
// - `operation` is 0 to 10 for add, and, or, xor, smin, smax, umin, umax, fadd,
//   fmin and fmax, on the low `width` bits, which are 32 or 64.
// - `scope` is 1 for the sub-group, or 2 for the work-group. Then the call is a
//   group barrier too.
// - `extent` is 0 for all work-items, 1 for those up to the caller, and 2 for
//   those before it. The first work-item's result is then unspecified.
SCYTHE_EXPORT uint64_t __scythe_combine(uint64_t bits, int operation, int width,
                                        int scope, int extent) noexcept;
// Whether the target has that one. It is a constant.
SCYTHE_EXPORT bool __scythe_can_combine(int operation, int width, int scope,
                                        int extent) noexcept;

// `order` is 0 to 4 for relaxed, acquire, release, acq_rel and seq_cst. `scope`
// is 0 to 4 for work_item, sub_group, work_group, device and system. One that
// is not a constant after inlining counts as the strongest.
SCYTHE_EXPORT void __scythe_fence(int order, int scope) noexcept;

// All but the store return the value that was in memory.
#define SCYTHE_ATOMIC_UPDATE(op, suffix, type)                                 \
  SCYTHE_EXPORT type __scythe_atomic_##op##_##suffix(                          \
      void *address, type value, int order, int scope) noexcept;
#define SCYTHE_INTEGER_ATOMICS(suffix, type)                                   \
  SCYTHE_EXPORT type __scythe_atomic_load_##suffix(void *address, int order,   \
                                                   int scope) noexcept;        \
  SCYTHE_EXPORT void __scythe_atomic_store_##suffix(                           \
      void *address, type value, int order, int scope) noexcept;               \
  SCYTHE_EXPORT type __scythe_atomic_cmpxchg_##suffix(                         \
      void *address, type expected, type desired, int order,                   \
      int scope) noexcept;                                                     \
  SCYTHE_ATOMIC_UPDATE(xchg, suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(add, suffix, type)                                      \
  SCYTHE_ATOMIC_UPDATE(and, suffix, type)                                      \
  SCYTHE_ATOMIC_UPDATE(or, suffix, type)                                       \
  SCYTHE_ATOMIC_UPDATE(xor, suffix, type)                                      \
  SCYTHE_ATOMIC_UPDATE(smin, suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(smax, suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(umin, suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(umax, suffix, type)
#define SCYTHE_FLOAT_ATOMICS(suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(fadd, suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(fmin, suffix, type)                                     \
  SCYTHE_ATOMIC_UPDATE(fmax, suffix, type)
SCYTHE_INTEGER_ATOMICS(u32, uint32_t)
SCYTHE_INTEGER_ATOMICS(u64, uint64_t)
SCYTHE_FLOAT_ATOMICS(f32, float)
SCYTHE_FLOAT_ATOMICS(f64, double)
#undef SCYTHE_FLOAT_ATOMICS
#undef SCYTHE_INTEGER_ATOMICS
#undef SCYTHE_ATOMIC_UPDATE

// Functions of <cmath> need no primitive: the compiler maps calls and built-ins
// to each target's maths library. These have no counterpart there.
SCYTHE_EXPORT float __scythe_rsqrtf(float x) noexcept;
SCYTHE_EXPORT double __scythe_rsqrt(double x) noexcept;
SCYTHE_EXPORT float __scythe_native_sinf(float x) noexcept;
SCYTHE_EXPORT float __scythe_native_cosf(float x) noexcept;
SCYTHE_EXPORT float __scythe_native_exp2f(float x) noexcept;
SCYTHE_EXPORT float __scythe_native_log2f(float x) noexcept;
SCYTHE_EXPORT float __scythe_native_sqrtf(float x) noexcept;
SCYTHE_EXPORT float __scythe_native_recipf(float x) noexcept;

} // extern "C"

#endif
