// Floating-point built-ins keep NaNs and signed zeros, bfloat and half round
// correctly, and only what the source allows is contracted.
// For the host's side, MinGW lacks exp10f.
// UNSUPPORTED: windows
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build-spirv-at-every-level}
// RUN: %if opencl %{ %{run} %t.O0 && %{run} %t.O1 && %{run} %t.O3 %}

#include "against_host.hpp"

#include <cmath>

using namespace test;

namespace {

float real(word bits) { return bit_cast<float>(std::uint32_t(bits)); }

/// NaNs count as one value, whatever their payload.
template <class... T>
word digest_reals(T... values) {
  return digest((
      __builtin_isnan(values) ? 1 : bit_cast<std::uint32_t>(float(values)))...);
}

std::vector<word> reals() {
  std::vector<word> values;
  for (const float value :
       {0.0f, -0.0f, 1.0f, -1.5f, 0.1f, 3.0f, 257.0f, 259.0f, 1.0000001f,
        -1e-3f, 12345.678f, 3.4e38f, -INFINITY, INFINITY, NAN})
    values.push_back(bit_cast<std::uint32_t>(value));
  return values;
}

__bf16 upper_half(word bits) {
  return bit_cast<__bf16>(std::uint16_t(bits >> 16));
}

/// What a bfloat makes of `value`. The host may have no library for that type.
float as_bfloat(double value) {
  int exponent;
  const double fraction = std::frexp(value, &exponent);
  return std::ldexp(std::rint(fraction * 256), exponent - 8);
}

constexpr __bf16 steps[] = {0.5, -3};

} // namespace

int main() {
  sycl::queue queue;
  const std::vector<word> operands = reals();

  check_against_host(
      queue,
      [](word x, word y) {
        const float a = real(x), b = real(y);
        return digest_reals(__builtin_elementwise_minimum(a, b),
                            __builtin_elementwise_maximum(a, b),
                            __builtin_elementwise_minimumnum(a, b),
                            __builtin_elementwise_maximumnum(a, b),
                            __builtin_canonicalizef(a));
      },
      operands);

  check_against_host(
      queue,
      [](word x, word y) {
        using float3 = float __attribute__((ext_vector_type(3)));
        int exponent = 0;
        const float fraction = __builtin_frexpf(real(x), &exponent);
        float sine, cosine;
        __builtin_sincosf(y % 7, &sine, &cosine);
        const float3 powers = __builtin_elementwise_exp10(float3(y % 2 + 1));
        return digest(digest_reals(fraction, __builtin_ldexpf(real(x), y % 9)),
                      std::isfinite(fraction) ? exponent : 0,
                      int(sine * 100.5f), int(cosine * 100.5f),
                      std::lround(powers.z));
      },
      operands);

  if (can_test(queue, sycl::aspect::fp64, "bfloat"))
    check_against(
        queue, operands,
        [](word x, word y) {
          const __bf16 a = upper_half(x), b = upper_half(y);
          __bf16 sum = a;
          for (word i = 0; i < y % 3; ++i)
            sum += steps[i];
          return digest_reals(sum, __bf16(a * b), a < b ? -a : b,
                              __bf16(real(x)), __bf16(double(real(x)) + 1e-9),
                              __bf16(int(y % 999)));
        },
        [](word x, word y) {
          const float a = real(x & ~0xFFFF), b = real(y & ~0xFFFF);
          float sum = a;
          for (word i = 0; i < y % 3; ++i)
            sum = as_bfloat(sum + (i ? -3 : 0.5));
          return digest_reals(sum, as_bfloat(a * b), a < b ? -a : b,
                              as_bfloat(real(x)), as_bfloat(real(x) + 1e-9),
                              as_bfloat(y % 999));
        });

  if (can_test(queue, sycl::aspect::fp16, "half"))
    check_against(
        queue, operands,
        [](word x, word y) {
          const _Float16 a = real(x), b = real(y);
          int exponent;
          return digest_reals(__builtin_elementwise_minimum(a, b),
                              _Float16(__builtin_ldexpf16(a, y % 5)),
                              _Float16(__builtin_frexpf16(a, &exponent)));
        },
        [](word x, word y) {
          const float a = _Float16(real(x)), b = _Float16(real(y));
          int exponent;
          return digest_reals(__builtin_elementwise_minimum(a, b),
                              _Float16(std::ldexp(a, y % 5)),
                              std::frexp(a, &exponent));
        });

  // A product less its rounded self is zero, unless the two are fused. A device
  // need not fuse them, but the OpenCL driver does if the SPIR-V lets it.
  const bool fuses = queue.get_backend() == sycl::backend::opencl;
  check_against(
      queue, operands,
      [fuses](word x, word y) {
        const float a = real(x), b = real(y);
        const volatile float rounded = a * b;
        float results[3] = {a * b - rounded};
        {
#pragma clang fp contract(fast)
          const float product = a * (b + 1);
          results[1] = rounded - product;
        }
        {
#pragma clang fp contract(off)
          results[2] = a * b - rounded;
        }
        return digest(digest_reals(results[2]),
                      fuses * digest_reals(results[0], results[1]));
      },
      [fuses](word x, word y) {
        const float a = real(x), b = real(y), rounded = a * b;
        return digest(digest_reals(std::isfinite(rounded) ? 0 : NAN),
                      fuses * digest_reals(std::fma(a, b, -rounded),
                                           std::fma(-a, b + 1, rounded)));
      });
}
