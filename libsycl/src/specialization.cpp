#include "src/specialization.hpp"

#include "src/command_group.hpp"
#include "src/kernel_impl.hpp"
#include "src/support.hpp"

#include <sycl/handler.hpp>
#include <sycl/kernel_bundle.hpp>

namespace sycl {
namespace detail {

void specialization::apply_to(const kernel_identity &kernel, device_impl &dev) {
  if (bundle && (bundle->kernels.count(&kernel) == 0 ||
                 !bundle->holds(&bundle->context->device_run_by(dev))))
    fail(errc::kernel_not_supported,
         "the bundle given to use_kernel_bundle() "
         "does not hold kernel '",
         kernel.name, "' for '", dev.properties.name, "'");
  table = (bundle ? bundle->constants : values).table_of(kernel.constants);
}

static specialization &specialization_of(command_group &group) {
  if (!group.specialized)
    group.specialized = std::make_shared<specialization>();
  return *group.specialized;
}

[[noreturn]] static void refuse_both() {
  fail(errc::invalid,
       "a command group that uses a kernel bundle takes its "
       "specialization constants from there; set them on the bundle");
}

static constant_values &own_values(command_group &group) {
  specialization &source = specialization_of(group);
  if (source.bundle)
    refuse_both();
  return source.values;
}

} // namespace detail

void handler::use_kernel_bundle(
    const kernel_bundle<bundle_state::executable> &bundle) {
  const auto &contents = detail::impl_access::get(bundle);
  if (contents->context != group_->context())
    detail::fail(errc::invalid, "the kernel bundle is not of the queue's "
                                "context; get it from queue::get_context()");
  detail::specialization &source = detail::specialization_of(*group_);
  if (!source.values.empty())
    detail::refuse_both();
  source.bundle = contents;
}

void handler::set_constant(std::uint64_t key, const void *value,
                           std::size_t bytes) {
  detail::own_values(*group_).set(key, value, bytes);
}

const void *handler::find_constant(std::uint64_t key) {
  return detail::own_values(*group_).find(key);
}

} // namespace sycl
