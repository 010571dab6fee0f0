// sycl_ext_oneapi_device_architecture.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_ARCHITECTURE_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_ARCHITECTURE_HPP

#include <sycl/device.hpp>
#include <sycl/info.hpp>

#include <cstdint>

#define SYCL_EXT_ONEAPI_DEVICE_ARCHITECTURE 1

namespace sycl {
namespace ext::oneapi::experimental {

enum class arch_category : int { intel_gpu = 1, nvidia_gpu, amd_gpu };

/// The high 32 bits are the category, and the low ones the order within it.
enum class architecture : std::uint64_t {
  unknown = 0,
  x86_64 = 0x400000001,
  intel_cpu_spr,
  intel_cpu_gnr,
#include <scythe/architectures.inc>
};

namespace info::device {
struct architecture
    : sycl::detail::library_descriptor<experimental::architecture,
                                       sycl::detail::info_id::architecture> {};
} // namespace info::device

} // namespace ext::oneapi::experimental

namespace detail {

using ext::oneapi::experimental::arch_category;
using ext::oneapi::experimental::architecture;

/// What this pass compiles for. A file that instantiates this is parsed for
/// each arch.
template <class Dependent>
inline constexpr architecture target_architecture =
#ifdef __SCYTHE_ARCHITECTURE__
    static_cast<architecture>(__SCYTHE_ARCHITECTURE__);
#else
    architecture::unknown;
#endif

constexpr arch_category category_of(architecture arch) noexcept {
  return static_cast<arch_category>(static_cast<std::uint64_t>(arch) >> 32);
}

/// A target for a whole category has no place in its order.
constexpr bool are_ordered(architecture a, architecture b) noexcept {
  return category_of(a) == category_of(b) && static_cast<std::uint32_t>(a) != 0;
}

/// A chain of conditions. IsOpen tells that none has held so far.
template <bool IsOpen>
class architecture_chain {
  /// A branch that is not taken is not compiled for the target.
  template <bool Holds, class F>
  static architecture_chain<IsOpen && !Holds>
  branch([[maybe_unused]] F &function) {
    if constexpr (IsOpen && Holds)
      function();
    return {};
  }

public:
  template <class F>
  void otherwise(F function) {
    branch<true>(function);
  }

  template <architecture... Archs, class F>
  auto else_if_architecture_is(F function) {
    return branch<((target_architecture<F> == Archs) || ...)>(function);
  }
  template <arch_category... Categories, class F>
  auto else_if_architecture_is(F function) {
    return branch<((category_of(target_architecture<F>) == Categories) || ...)>(
        function);
  }

#define SCYTHE_COMPARISON(suffix, op)                                          \
  template <architecture Arch, class F>                                        \
  auto else_if_architecture_is_##suffix(F function) {                          \
    constexpr architecture own = target_architecture<F>;                       \
    return branch < are_ordered(own, Arch) && (own op Arch) > (function);      \
  }
  SCYTHE_COMPARISON(lt, <)
  SCYTHE_COMPARISON(le, <=)
  SCYTHE_COMPARISON(gt, >)
  SCYTHE_COMPARISON(ge, >=)
#undef SCYTHE_COMPARISON

  template <architecture Low, architecture High, class F>
  auto else_if_architecture_is_between(F function) {
    static_assert(category_of(Low) == category_of(High),
                  "both architectures must be of one vendor's family");
    constexpr architecture own = target_architecture<F>;
    return branch<(Low <= own && own <= High)>(function);
  }
};

} // namespace detail

namespace ext::oneapi::experimental {

#define SCYTHE_CONDITION(suffix, Kind)                                         \
  template <Kind... Values, class F>                                           \
  auto if_architecture_is##suffix(F function) {                                \
    return sycl::detail::architecture_chain<true>()                            \
        .else_if_architecture_is##suffix<Values...>(function);                 \
  }
SCYTHE_CONDITION(, architecture)
SCYTHE_CONDITION(, arch_category)
SCYTHE_CONDITION(_lt, architecture)
SCYTHE_CONDITION(_le, architecture)
SCYTHE_CONDITION(_gt, architecture)
SCYTHE_CONDITION(_ge, architecture)
SCYTHE_CONDITION(_between, architecture)
#undef SCYTHE_CONDITION

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
