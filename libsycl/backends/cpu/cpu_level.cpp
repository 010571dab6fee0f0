#include "backends/cpu/cpu_level.hpp"

#include "src/options.hpp"

#include <algorithm>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace sycl::detail::cpu {
namespace {

using scythe::format::CPULevel;

#ifdef __x86_64__

struct cpuid_leaf {
  unsigned a = 0, b = 0, c = 0, d = 0;
  explicit cpuid_leaf(unsigned number) {
    __get_cpuid_count(number, 0, &a, &b, &c, &d);
  }
};

bool has_all(unsigned bits, unsigned wanted) {
  return (bits & wanted) == wanted;
}

/// As the x86-64 psABI defines the levels.
CPULevel processor_level() {
  const cpuid_leaf basic(1), structured(7), extended(0x8000'0001);
  if (!has_all(basic.c, bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 |
                            bit_POPCNT | bit_CMPXCHG16B | bit_AVX | bit_F16C |
                            bit_FMA | bit_MOVBE | bit_OSXSAVE) ||
      !has_all(structured.b, bit_AVX2 | bit_BMI | bit_BMI2) ||
      !has_all(extended.c, bit_LAHF_LM | bit_LZCNT))
    return CPULevel::Baseline;

  // The system must save the registers too.
  constexpr unsigned ymm_state = 0x06, zmm_state = 0xe6;
  unsigned saved = 0;
  __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  if (has_all(saved, zmm_state) &&
      has_all(structured.b, bit_AVX512F | bit_AVX512BW | bit_AVX512CD |
                                bit_AVX512DQ | bit_AVX512VL))
    return CPULevel::AVX512;
  return has_all(saved, ymm_state) ? CPULevel::AVX2 : CPULevel::Baseline;
}

#else

CPULevel processor_level() { return CPULevel::Baseline; }

#endif

} // namespace

CPULevel usable_level() {
  return std::min(highest_cpu_level(), processor_level());
}

} // namespace sycl::detail::cpu
