#ifndef OTHER_FILE_HPP
#define OTHER_FILE_HPP

#include <sycl/sycl.hpp>

class launched_elsewhere;

inline constexpr sycl::specialization_id<int> shared_constant{7};
/// Each file has its own.
static constexpr sycl::specialization_id<int> private_constant{1};

/// Stores the other file's private_constant.
void launch_elsewhere(sycl::handler &cgh, int *out);
/// Of the other file's kernel whose name, twin, has internal linkage.
sycl::kernel_id other_twin(sycl::queue &queue);
SYCL_EXTERNAL int read_shared_constant(sycl::kernel_handler kh);

#endif
