// The OpenCL loader, and what the devices of one platform share.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_DRIVER_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_DRIVER_HPP

#include "backends/opencl/opencl_api.hpp"
#include "backends/opencl/opencl_exit.hpp"

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace sycl::detail::opencl {

/// Throws if the loader is missing.
const core_api &api();

std::string describe(result error);
/// The error that describe() has put in \p message, or success.
result error_named_in(const char *message) noexcept;
/// \p action completes "cannot ...".
void check(result outcome, const char *action);

/// \p query is a clGet*Info function, and \p subject its leading arguments.
template <class T, class Query, class... Subject>
T query_value(Query query, Subject... subject) {
  T value{};
  check(query(subject..., sizeof value, static_cast<void *>(&value), nullptr),
        "query the driver");
  return value;
}

/// Empty if the driver does not know the query.
template <class T, class Query, class... Subject>
std::vector<T> query_list(Query query, Subject... subject) {
  size_t bytes = 0;
  result outcome = query(subject..., 0, nullptr, &bytes);
  // Any call may fail with these, which say nothing about the query.
  if (outcome == cl::out_of_resources || outcome == cl::out_of_host_memory)
    check(outcome, "query the driver");
  if (outcome != cl::success || bytes == 0)
    return {};
  std::vector<T> values(bytes / sizeof(T));
  check(query(subject..., bytes, static_cast<void *>(values.data()), nullptr),
        "query the driver");
  return values;
}

template <class Query, class... Subject>
std::string query_text(Query query, Subject... subject) {
  std::vector<char> text = query_list<char>(query, subject...);
  text.push_back('\0');
  return text.data();
}

struct releaser {
  result (*release)(handle) = nullptr;

  void operator()(handle object) const {
    if (!is_exiting())
      release(object);
  }
};
using owned = std::unique_ptr<void, releaser>;

/// A share in an object of the user's.
owned retained(handle object, result (*retain)(handle),
               result (*release)(handle));

/// One context holds all usable devices, so that they share USM and events.
class shared_context {
public:
  /// Throws if the platform lacks a function.
  /// It never releases \p existing, a context of the user's.
  explicit shared_context(handle platform, handle existing = nullptr);

  handle platform() const { return platform_; }
  void add_device(handle device) { devices_.push_back(device); }
  /// Creates the context on first use.
  handle get();

  usm_api usm;
  /// Before OpenCL 2.1, it is an extension's.
  decltype(core_api::create_program) create_program = api().create_program;

private:
  handle platform_;
  std::vector<handle> devices_;
  std::mutex creating_;
  handle context_ = nullptr;
};

} // namespace sycl::detail::opencl

#endif
