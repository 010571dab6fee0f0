// Range kernels with each shape of control flow that coarsening takes.

#include "coarsened_kernels.hpp"

#ifdef __NVPTX__
#define ENTRY [[clang::device_kernel]]
#else
#define ENTRY
#endif

#define KERNEL(name)                                                           \
  [[gnu::always_inline]] static void name##_body(const captures &, size_t);    \
  extern "C" ENTRY void name() {                                               \
    name##_body(*static_cast<const captures *>(__scythe_kernel_object()),      \
                __scythe_global_id(1) * __scythe_global_size(0) +              \
                    __scythe_global_id(0));                                    \
  }                                                                            \
  static void name##_body(const captures &c, size_t i)

KERNEL(in_place) { c.data[i] = 3 * c.data[i] + 1; }

// `other` is `data` in some runs.
KERNEL(reads_own_store) {
  c.data[i] = c.input[i];
  c.other[i] += 5;
  c.data[i] *= 7;
}

KERNEL(guarded) {
  if (i < c.limit)
    c.data[i] += c.input[i + 1];
}

KERNEL(always_disagrees) {
  if (i % 3 == 0)
    c.data[i] += 2;
  else
    c.other[i] ^= c.input[i];
}

KERNEL(guard_after_store) {
  ++c.data[i];
  if (i % 5 < 2)
    c.other[i] *= 3;
}

KERNEL(nested_on_data) {
  unsigned value = c.data[i];
  if (value & 1) {
    c.other[i] += value;
    if (value & 2)
      return;
    value = c.input[value % 7];
  }
  c.data[i] = value + 9;
}

KERNEL(switches) {
  switch (c.data[i] % 5) {
  case 0:
  case 3:
    c.other[i] += 1;
    break;
  case 1:
    c.data[i] = c.input[i];
    break;
  case 2:
    return;
  default:
    break;
  }
  c.data[i] += c.other[i];
}

KERNEL(shared_loop) {
  unsigned sum = c.data[i];
  for (size_t k = 0; k < c.limit % 7; ++k)
    if (i >= k)
      sum = sum * c.input[k] + c.input[i - k];
  c.data[i] = sum;
}

KERNEL(stores_in_loop) {
  for (size_t k = 0; k < c.limit % 5; ++k)
    if ((c.input[k] + i) % 3 == 0)
      c.data[i] = c.data[i] * 5 + k;
}
