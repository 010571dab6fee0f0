// The device code of a program that is not running.

#ifndef LIBSYCL_TOOLS_PROGRAM_FILE_HPP
#define LIBSYCL_TOOLS_PROGRAM_FILE_HPP

#include <string>
#include <vector>

namespace sycl_ls {

/// Copies of the bundles in an executable or shared library, which the runtime
/// can trust. Throws for any other file, and for a damaged one.
std::vector<std::string> read_bundles(const std::string &path);

} // namespace sycl_ls

#endif
