// Which of a kernel's versions this processor runs.

#ifndef LIBSYCL_BACKENDS_CPU_CPU_LEVEL_HPP
#define LIBSYCL_BACKENDS_CPU_CPU_LEVEL_HPP

#include "scythe/Format/KernelABI.h"

namespace sycl::detail::cpu {

/// The highest that the processor, the system and SCYTHE_CPU_LEVEL allow.
/// Throws if that variable is invalid.
scythe::format::CPULevel usable_level();

} // namespace sycl::detail::cpu

#endif
