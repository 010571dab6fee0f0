#include "backends/opencl/opencl_user_code.hpp"

#include "backends/opencl/opencl_stream.hpp"
#include "src/immortal.hpp"
#include "src/support.hpp"

#include <sycl/backend_traits.hpp>

#include <algorithm>
#include <array>
#include <mutex>

namespace sycl::detail::opencl {

static void require_context(handle actual, const context_impl &ctx,
                            const char *object) {
  if (actual != ctx.runner_of(*ctx.devices.front()).native_context())
    fail(errc::invalid, "the ", object,
         " was not created in the context given; make it in the one that "
         "get_native gives, or give the one that make_context does");
}

static handle context_of(handle program) {
  return query_value<handle>(api().program_info, program, cl::program_context);
}

static std::vector<handle> devices_of(handle program) {
  return query_list<handle>(api().program_info, program, cl::program_devices);
}

/// The user may have built it for only some of its devices.
static bundle_state state_of(handle program) {
  bundle_state state = bundle_state::input;
  for (handle device : devices_of(program)) {
    auto type =
        query_value<uint>(api().build_info, program, device, cl::binary_type);
    if (type == cl::binary_executable)
      return bundle_state::executable;
    if (type == cl::binary_object || type == cl::binary_library)
      state = bundle_state::object;
  }
  return state;
}

static std::string log_of(handle program) {
  for (handle device : devices_of(program))
    if (std::string log =
            query_text(api().build_info, program, device, cl::build_log);
        !log.empty())
      return log;
  return {};
}

static void check_build(result outcome, handle program) {
  guard_exit();
  if (outcome != cl::success)
    fail(errc::build,
         "the driver cannot build the cl_program: ", describe(outcome), "\n",
         program ? log_of(program) : "");
}

user_program share_program(handle program, const context_impl &ctx) {
  require_context(context_of(program), ctx, "cl_program");
  return retained(program, api().retain_program, api().release_program);
}

std::vector<user_program>
advance_programs(const std::vector<user_program> &programs,
                 bundle_state state) {
  std::vector<user_program> results;
  std::vector<handle> objects;
  for (const user_program &each : programs) {
    handle program = each.get();
    bundle_state current = state_of(program);
    if (current > state)
      fail(errc::invalid, "the cl_program has been compiled or linked past "
                          "the bundle_state that is asked for");
    if (current == bundle_state::input && state == bundle_state::object)
      check_build(api().compile_program(program, 0, nullptr, "", 0, nullptr,
                                        nullptr, nullptr, nullptr),
                  program);
    if (current == bundle_state::input && state == bundle_state::executable)
      check_build(
          api().build_program(program, 0, nullptr, "", nullptr, nullptr),
          program);
    if (current == bundle_state::object && state == bundle_state::executable)
      objects.push_back(program);
    else
      results.push_back(each);
  }

  if (!objects.empty()) {
    result outcome = cl::success;
    owned linked(api().link_program(context_of(objects.front()), 0, nullptr, "",
                                    objects.size(), objects.data(), nullptr,
                                    nullptr, &outcome),
                 {api().release_program});
    check_build(outcome, linked.get());
    results.emplace_back(std::move(linked));
  }
  return results;
}

user_kernel::user_kernel(handle existing, const context_impl &ctx)
    : kernel_(retained(existing, api().retain_kernel, api().release_kernel)),
      name_(query_text(api().kernel_object_info, existing, cl::kernel_name)),
      attributes_(query_text(api().kernel_object_info, existing,
                             cl::kernel_attributes)),
      set_pointer_argument_(
          shared_context(ctx.devices.front()->platform->native)
              .usm.set_pointer_argument) {
  require_context(context_of(program()), ctx, "cl_kernel");
}

handle user_kernel::program() const {
  return query_value<handle>(api().kernel_object_info, native(),
                             cl::kernel_program);
}

std::uint64_t user_kernel::query(info_id id, const device_impl *dev) const {
  if (id == info_id::num_args)
    return query_value<uint>(api().kernel_object_info, native(),
                             cl::kernel_argument_count);
  auto ask = [&](int what) {
    return query_value<size_t>(api().kernel_info, native(),
                               from_handle<handle>(dev->native_device()), what);
  };
  switch (id) {
  case info_id::work_group_size:
    return ask(cl::kernel_group_size);
  case info_id::preferred_work_group_size_multiple:
    return ask(cl::kernel_group_multiple);
  case info_id::private_mem_size:
    return ask(cl::kernel_private_size);
  default:
    fail(errc::feature_not_supported, "kernel '", name_,
         "' was made from a cl_kernel; ask OpenCL for this descriptor");
  }
}

std::size_t user_kernel::required_size(int axis, const device_impl &dev) const {
  return query_value<std::array<size_t, 3>>(
      api().kernel_info, native(), from_handle<handle>(dev.native_device()),
      cl::kernel_required_size)[axis];
}

user_launch::user_launch(std::shared_ptr<const user_kernel> kernel,
                         int dimensions, const kernel_launch &geometry,
                         bool has_groups)
    : kernel_(std::move(kernel)), dimensions_(std::max(dimensions, 1)),
      geometry_(geometry), has_groups_(has_groups) {
  for (uint axis = 0; has_groups && axis < dimensions_; ++axis) {
    size_t global = geometry.global_size[axis];
    size_t local = geometry.local_size[axis];
    if (global != 0 && (local == 0 || global % local != 0))
      fail(errc::nd_range, "kernel '", kernel_->name(),
           "' has a global size of ", global,
           ", which is no multiple of its local size of ", local);
  }
}

void user_launch::add_argument(int index, std::string_view bytes,
                               const native_argument &meaning) {
  if (static_cast<uint>(index) >= kernel_->query(info_id::num_args, nullptr))
    fail(errc::kernel_argument, "argument ", index, " of kernel '",
         kernel_->name(), "' does not exist");
  arguments_.push_back({static_cast<uint>(index), std::string(bytes), meaning});
}

result user_launch::pass(const argument &value) const {
  handle function = kernel_->native();
  switch (value.meaning.kind) {
  case native_argument::as_pointer:
    return kernel_->set_pointer_argument_(function, value.index,
                                          value.meaning.pointer);
  case native_argument::as_local_memory:
    return api().set_argument(function, value.index,
                              std::max<size_t>(value.meaning.local_bytes, 1),
                              nullptr);
  default:
    return api().set_argument(function, value.index, value.bytes.size(),
                              value.bytes.data());
  }
}

void user_launch::enqueue(handle queue) const {
  // The arguments are state of a cl_kernel, which any number of SYCL's kernels
  // may have been made from.
  struct arguments_mutex : std::mutex {};
  std::lock_guard<std::mutex> lock(immortal<arguments_mutex>());
  for (const argument &each : arguments_)
    if (result outcome = pass(each); outcome != cl::success)
      fail(errc::kernel_argument, "the driver refuses argument ", each.index,
           " of kernel '", kernel_->name(), "': ", describe(outcome));
  if (std::count(geometry_.global_size, geometry_.global_size + dimensions_, 0))
    return;
  const std::string action = concat("launch kernel '", kernel_->name(), "'");
  start(queue,
        api().enqueue_kernel(queue, kernel_->native(), dimensions_,
                             geometry_.offset, geometry_.global_size,
                             has_groups_ ? geometry_.local_size : nullptr, 0,
                             nullptr, nullptr),
        action.c_str());
}

} // namespace sycl::detail::opencl
