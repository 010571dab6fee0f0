// The variables that tune the runtime. Each throws invalid_option for a value
// that it does not take.

#ifndef LIBSYCL_SRC_OPTIONS_HPP
#define LIBSYCL_SRC_OPTIONS_HPP

#include "scythe/Format/KernelABI.h"
#include "src/settings.hpp"

#include <sycl/exception.hpp>
#include <sycl/usm.hpp>

namespace sycl::detail {

class invalid_option : public exception {
public:
  explicit invalid_option(const std::string &message)
      : sycl::exception(errc::invalid, message) {}
};

/// Those that are read once, before any driver is opened.
struct start_options {
  start_options();

  /// The kind of memory behind shared USM.
  const usm::alloc shared_backing;
  /// Whether GPUs keep freed memory for reuse.
  const bool pools_memory;
  /// Its value is empty if it is not set.
  const setting trace;
};

const start_options &options();

enum class tuned_entry_use { automatic, always, never };
tuned_entry_use when_to_use_tuned_entries();

scythe::format::CPULevel highest_cpu_level();

} // namespace sycl::detail

#endif
