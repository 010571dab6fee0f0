// The parts of sycl-ls. They print to standard output, and throw their errors.

#ifndef LIBSYCL_TOOLS_SYCL_LS_HPP
#define LIBSYCL_TOOLS_SYCL_LS_HPP

#include <sycl/device.hpp>

#include <string>
#include <vector>

namespace sycl_ls {

/// Opens each driver, except one that would end the process in the attempt.
void open_drivers();

/// "gpu", as a selector has it.
const char *type_label(const sycl::device &dev);
/// "[cuda:0]".
std::string numbered_label(const sycl::device &dev);

void list_devices();
void describe_devices();
void explain(const std::vector<std::string> &programs);

} // namespace sycl_ls

#endif
