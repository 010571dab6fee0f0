// What a file of generated kernels includes, whichever compiler reads it.

#ifndef SCYTHE_DIFFERENTIAL_KERNELS_HPP
#define SCYTHE_DIFFERENTIAL_KERNELS_HPP

#ifdef REFERENCE
#include "reference.hpp"
namespace sycl = reference;
#define CASES reference_cases
inline sycl::queue queue() { return {}; }
#else
#include <sycl/sycl.hpp>
#define CASES device_cases
sycl::queue &queue();
#endif

#include "cases.hpp"

// No size suits every device, so it comes with --flags=-DSUB_GROUP_SIZE=N.
#ifdef SUB_GROUP_SIZE
#define SUB_GROUP_ATTRIBUTE [[sycl::reqd_sub_group_size(SUB_GROUP_SIZE)]]
#else
#define SUB_GROUP_ATTRIBUTE
#endif

inline u32 fold(u64 wide) { return wide + (wide >> 32); }

/// SYCL leaves it to the device how a group is cut into sub-groups.
template <int Rank>
void report_lane(sycl::nd_item<Rank> it, u16 *lanes) {
  lanes[(it.get_group_linear_id() * it.get_local_range().size()) +
        it.get_local_linear_id()] = it.get_sub_group().get_local_linear_id();
}

#endif
