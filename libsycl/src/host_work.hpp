// What must end on the host before a driver shuts down.

#ifndef LIBSYCL_SRC_HOST_WORK_HPP
#define LIBSYCL_SRC_HOST_WORK_HPP

namespace sycl::detail {

/// Lets the host's part of all commands end: host tasks, the commands that they
/// hold back, and completions.
void finish_host_work();

} // namespace sycl::detail

#endif
