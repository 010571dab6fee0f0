// Plants a fault for the checker to find: Scythe's kernels lose their barriers.

#ifndef SCYTHE_DIFFERENTIAL_PLANTED_KERNELS_HPP
#define SCYTHE_DIFFERENTIAL_PLANTED_KERNELS_HPP

#include "../../support/kernels.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
#define group_barrier(group) popcount(0)

#endif
