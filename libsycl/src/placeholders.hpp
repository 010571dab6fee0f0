// A placeholder is made before its device is known, and is copied as bytes. So
// it names its buffer by a number, and points into an address range that no
// process has. Each kernel's copy of it is given the device's address.

#ifndef LIBSYCL_SRC_PLACEHOLDERS_HPP
#define LIBSYCL_SRC_PLACEHOLDERS_HPP

#include <sycl/detail/memory_region.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace sycl::detail {

class buffer_impl;

std::uint64_t new_placeholder_identity(const std::shared_ptr<buffer_impl> &of);
/// Where every buffer starts, for a placeholder that is in no command.
void *unbound_start();

/// Null if the buffer has been destroyed.
std::shared_ptr<buffer_impl> buffer_of_placeholder(std::uint64_t identity);
void forget_placeholders(const buffer_impl &of);

/// False in a program that does not use them, which then pays nothing more.
bool placeholders_exist();

/// Binds the placeholders in a kernel's function object. \p start_of takes an
/// identity, and gives null if the command does not require it. Returns false
/// if that happened to a placeholder whose buffer lives.
bool bind_placeholders(
    char *object, std::size_t size,
    const std::function<const void *(std::uint64_t)> &start_of);

/// Makes the copies of one accessor in a function object point into the buffer
/// at \p start. They are unbound, or point into \p before.
void repoint_accessor(char *object, std::size_t size, std::uint64_t identity,
                      const memory_region &before, const void *start);

} // namespace sycl::detail

#endif
