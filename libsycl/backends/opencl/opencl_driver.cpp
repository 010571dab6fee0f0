#include "backends/opencl/opencl_driver.hpp"

#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <cstdlib>
#include <cstring>

namespace sycl::detail::opencl {
namespace {

constexpr char unnamed_error[] = "OpenCL error ";

struct loader : core_api {
  loader() {
    os::shared_library library({{"libOpenCL.so.1"}, {"OpenCL.dll"}});
#define SCYTHE_BIND(member, symbol, type, parameters)                          \
  library.bind(member, #symbol);
    SCYTHE_OPENCL_API(SCYTHE_BIND)
#undef SCYTHE_BIND
  }
};

template <class Function>
void bind_extension(Function *&pointer, handle platform, const char *symbol) {
  pointer = reinterpret_cast<Function *>(api().get_extension(platform, symbol));
  if (!pointer)
    fail(errc::runtime, "its driver has no ", symbol);
}

} // namespace

const core_api &api() { return immortal<loader>(); }

std::string describe(result error) {
  switch (error) {
#define SCYTHE_CASE(constant, name, value)                                     \
  case cl::constant:                                                           \
    return #name;
    SCYTHE_OPENCL_ERRORS(SCYTHE_CASE)
#undef SCYTHE_CASE
  default:
    return concat(unnamed_error, error);
  }
}

result error_named_in(const char *message) noexcept {
#define SCYTHE_FIND(constant, name, value)                                     \
  if (std::strstr(message, #name))                                             \
    return cl::constant;
  SCYTHE_OPENCL_ERRORS(SCYTHE_FIND)
#undef SCYTHE_FIND
  const char *number = std::strstr(message, unnamed_error);
  return number ? std::strtol(number + sizeof unnamed_error - 1, nullptr, 10)
                : cl::success;
}

owned retained(handle object, result (*retain)(handle),
               result (*release)(handle)) {
  check(retain(object), "retain an OpenCL object");
  return {object, {release}};
}

void check(result outcome, const char *action) {
  if (outcome != cl::success)
    fail(errc::runtime, "cannot ", action, ": ", describe(outcome));
}

shared_context::shared_context(handle platform, handle existing)
    : platform_(platform), context_(existing) {
#define SCYTHE_BIND(member, symbol, type, parameters)                          \
  bind_extension(usm.member, platform, #symbol);
  SCYTHE_OPENCL_USM_API(SCYTHE_BIND)
#undef SCYTHE_BIND
  if (query_text(api().platform_info, platform, cl::platform_version) <
      "OpenCL 2.1")
    bind_extension(create_program, platform, "clCreateProgramWithILKHR");
  if (existing) {
    check(api().retain_context(existing), "retain a context");
    guard_exit();
  }
}

handle shared_context::get() {
  std::lock_guard lock(creating_);
  if (!context_) {
    const std::intptr_t properties[] = {
        cl::context_platform, reinterpret_cast<std::intptr_t>(platform_), 0};
    result outcome = cl::success;
    context_ =
        api().create_context(properties, devices_.size(), devices_.data(),
                             nullptr, nullptr, &outcome);
    check(outcome, "create an OpenCL context");
    guard_exit();
  }
  return context_;
}

} // namespace sycl::detail::opencl
