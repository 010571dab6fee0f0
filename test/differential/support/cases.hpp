// What the generated kernels, the reference and the checker have in common.

#ifndef SCYTHE_DIFFERENTIAL_CASES_HPP
#define SCYTHE_DIFFERENTIAL_CASES_HPP

#include <cstddef>
#include <cstdint>

using i8 = std::int8_t;
using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;
using u128 = unsigned __int128;

/// A kernel is launched this often, with other ranges, captures and data.
inline constexpr unsigned launches = 3;

struct launch {
  unsigned number;
  /// All of the kernel's arrays, with gaps between them.
  u8 *memory;

  u64 pick(u64 first, u64 second, u64 third) const {
    const u64 choices[launches] = {first, second, third};
    return choices[number];
  }
  template <class T>
  T *at(std::size_t offset) const {
    return reinterpret_cast<T *>(memory + offset);
  }
};

struct kernel_case {
  unsigned seed;
  std::size_t bytes;
  /// Then its memory starts with each work-item's lane, group by group.
  bool reports_lanes;
  void (*start)(const launch &);
};

/// The same kernels from two compilers. Each list ends with null.
extern const kernel_case *const device_cases[];
extern const kernel_case *const reference_cases[];

/// Leaves the results in \p memory.
void run_on_device(const kernel_case &test, unsigned number, u8 *memory);

#endif
