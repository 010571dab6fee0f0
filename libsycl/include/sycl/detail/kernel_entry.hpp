// The one place where the headers meet the compiler's front end, which knows
// kernel_entry, its template parameters and its members by name and position.

#ifndef SYCL_DETAIL_KERNEL_ENTRY_HPP
#define SYCL_DETAIL_KERNEL_ENTRY_HPP

#include <sycl/detail/primitives.hpp>

namespace sycl::detail {

/// Matches scythe::format::KernelKind, which describes each kind.
enum class kernel_kind : unsigned { single_task, range, nd_range, partitioned };

/// A scythe::format::KernelDescriptor.
struct kernel_descriptor;

/// The name of a kernel that the user did not name.
class unnamed_kernel;

/// Clang wants a class as a kernel's name, while SYCL allows any type.
template <class Name>
class kernel_name;

template <class Name, class Body>
struct entry_name {
  using type = kernel_name<Name>;
};
template <class Body>
struct entry_name<unnamed_kernel, Body> {
  using type = kernel_name<Body>;
};

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wundefined-internal"
#pragma clang diagnostic ignored "-Wundefined-var-template"

/// A kernel. Each work-item calls `body()`, on a copy of the object's bytes.
/// Body's first member is the user's function object.
template <class Name, class Body, kernel_kind Kind, int Dimensions>
struct kernel_entry {
  /// Defined by the link stage, under a symbol that the front end chooses.
  static kernel_descriptor descriptor;

#ifdef SYCL_LANGUAGE_VERSION
  [[clang::sycl_kernel_entry_point(typename entry_name<Name, Body>::type)]]
#endif
  static void run() {
    (*static_cast<const Body *>(__scythe_kernel_object()))();
  }

  static kernel_descriptor *get() noexcept {
    // Instantiates the entry point in every pass.
    static_cast<void>(&run);
    return &descriptor;
  }
};

#pragma clang diagnostic pop

} // namespace sycl::detail

#endif
