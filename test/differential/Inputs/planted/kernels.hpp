// Plants a fault for the checker to find: Scythe's kernels lose their barriers.

#pragma once

#include "../../support/kernels.hpp"

#define group_barrier(group) popcount(0)
