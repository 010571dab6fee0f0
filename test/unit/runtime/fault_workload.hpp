// What fail_each_call asks of the library that holds its workload.

#ifndef SCYTHE_TEST_FAULT_WORKLOAD_HPP
#define SCYTHE_TEST_FAULT_WORKLOAD_HPP

#include "fake_hooks.hpp"

#include <functional>
#include <string>
#include <vector>

namespace test {

struct step_result {
  bool is_right = false;
  /// What was thrown, and what the async_handler was given.
  std::string errors;
  /// One was errc::memory_allocation, or an allocation gave null.
  bool ran_out_of_memory = false;
};

struct step {
  enum need {
    nothing,
    /// The later steps cannot run without it.
    success,
    /// The same, and libsycl does not try it again.
    first_success
  };

  const char *name;
  /// After a failure it may be called again, on the same queues and buffers.
  std::function<step_result()> run;
  need needs = nothing;
};

struct fault_workload {
  std::vector<step> steps;
  fake_driver::kernel_runner *run_kernel;
};

/// No call of the driver fails on this thread while `*is_user()` is set.
extern "C" void make_fault_workload(fault_workload &made, bool *(*is_user)());

} // namespace test

#endif
