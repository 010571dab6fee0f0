#include "src/geometry.hpp"
#include "src/kernel_impl.hpp"
#include "src/support.hpp"

#include <sycl/kernel.hpp>

#include <algorithm>

namespace sycl {
namespace detail {

const ready_kernel &kernel_impl::on(device_impl &dev) {
  std::lock_guard lock(mutex_);
  std::shared_ptr<const ready_kernel> &ready = loaded_[&dev];
  if (!ready)
    ready = resolve_kernel(identity, dev);
  return *ready;
}

static std::string spell_attributes(const ready_kernel &kernel) {
  std::vector<std::string> attributes;
  auto add_shape = [&](const char *name, const group_shape &shape) {
    if (shape[0] != 0)
      attributes.push_back(concat(
          name, "(", join(in_sycl_order(shape, kernel.dimensions), ","), ")"));
  };
  add_shape("reqd_work_group_size", kernel.variant.RequiredGroupSize);
  add_shape("work_group_size_hint", kernel.variant.GroupSizeHint);
  if (kernel.has(format::RequiresSubGroupSize))
    attributes.push_back(
        concat("reqd_sub_group_size(", kernel.variant.SubGroupSize, ")"));
  return join(attributes, " ");
}

const std::string &kernel_impl::attributes() {
  if (foreign)
    return foreign->attributes();
  std::call_once(describing_, [&] {
    for (device_impl *dev : bundle.devices)
      if (attributes_.empty() && is_compatible(identity, *dev))
        attributes_ = spell_attributes(on(bundle.context->runner_of(*dev)));
  });
  return attributes_;
}

kernel_id identify(kernel_descriptor *descriptor) {
  return impl_access::make<kernel_id>(
      &identity_of(*reinterpret_cast<format::KernelDescriptor *>(descriptor)));
}

kernel_id identify(kernel_descriptor *descriptor, const char *name) {
  if (descriptor)
    return identify(descriptor);
  if (!name)
    fail(errc::invalid, "a file that looks a kernel up by its name was "
                        "compiled without -fsycl; add that flag");
  for (const kernel_identity *each : all_kernels())
    if (each->symbol == name)
      return impl_access::make<kernel_id>(each);
  fail(errc::invalid, "the program has no kernel whose name is the type '",
       name,
       "' (c++filt spells it out); link or load the code that launches it");
}

void list_kernel_ids(list_sink<kernel_id> ids) {
  for (const kernel_identity *each : all_kernels())
    ids.append(impl_access::make<kernel_id>(each));
}

bool can_run(const device &dev, list_view<kernel_id> ids) {
  return std::all_of(ids.begin(), ids.end(), [&](const kernel_id &id) {
    return is_compatible(*impl_access::get(id), *impl_access::get(dev));
  });
}

static device_impl &member_of(const kernel_impl &object, const device *dev) {
  if (!dev)
    fail(errc::invalid, "this descriptor depends on the device; pass one");
  device_impl &target = *impl_access::get(*dev);
  object.bundle.context->require_member(target);
  return target;
}

static const ready_kernel &load_for(kernel_impl &object, const device *dev) {
  device_impl &target = member_of(object, dev);
  if (!is_compatible(object.identity, target))
    fail(errc::invalid, "kernel '", object.identity.name, "' cannot run on '",
         target.properties.name,
         "'; ask is_compatible() first, or submit it to learn why");
  return object.on(object.bundle.context->runner_of(target));
}

static std::uint64_t query(info_id id, const ready_kernel &kernel,
                           const device_properties &facts) {
  const group_shape &shape = kernel.variant.RequiredGroupSize;
  std::uint64_t group_size =
      shape[0] != 0
          ? std::uint64_t{shape[0]} * shape[1] * shape[2]
          : std::min(facts.max_group_size, kernel.native->max_group_size);
  // Where the driver chooses, it may take any of the device's sizes.
  std::uint64_t sizes = kernel.variant.SubGroupSize != 0
                            ? kernel.variant.SubGroupSize
                            : facts.sub_group_sizes;
  std::uint64_t widest = floor_power_of_two(sizes);
  switch (id) {
  case info_id::work_group_size:
    return group_size;
  case info_id::preferred_work_group_size_multiple:
  case info_id::max_sub_group_size:
    return widest;
  case info_id::private_mem_size:
    return kernel.variant.Usage.StackBytes;
  case info_id::max_num_sub_groups:
    return divide_up(group_size, sizes & -sizes);
  case info_id::compile_num_sub_groups:
    return 0;
  case info_id::compile_sub_group_size:
    return kernel.has(format::RequiresSubGroupSize) ? widest : 0;
  case info_id::global_work_size:
    fail(errc::invalid, "kernel '", kernel.name,
         "' is not a built-in kernel, so it has no global_work_size");
  default:
    fail(errc::invalid, "the descriptor is not one of a kernel");
  }
}

} // namespace detail

using detail::impl_access;
using detail::info_id;

const char *kernel_id::get_name() const noexcept {
  return impl_->symbol.c_str();
}

backend kernel::get_backend() const noexcept {
  return get_context().get_backend();
}

context kernel::get_context() const {
  return impl_access::make<context>(impl_->bundle.context);
}

std::shared_ptr<detail::bundle_impl> kernel::owner() const {
  return {impl_, &impl_->bundle};
}

const char *kernel::query_text(info_id id) const {
  return (id == info_id::attributes ? impl_->attributes()
                                    : impl_->identity.symbol)
      .c_str();
}

std::uint64_t kernel::query_number(info_id id, const device *dev) const {
  if (impl_->foreign)
    return impl_->foreign->query(
        id, id == info_id::num_args ? nullptr : &member_of(*impl_, dev));
  if (id != info_id::num_args) {
    const detail::ready_kernel &loaded = load_for(*impl_, dev);
    return detail::query(id, loaded, impl_access::get(*dev)->properties);
  }
  if (!impl_->identity.is_free_function)
    detail::fail(
        errc::invalid, "kernel '", impl_->identity.name,
        "' is not a free function, so it has no info::kernel::num_args");
  return impl_->identity.parameters.size();
}

std::size_t kernel::required_size(int axis, const device &dev) const {
  if (impl_->foreign)
    return impl_->foreign->required_size(axis, member_of(*impl_, &dev));
  return load_for(*impl_, &dev).variant.RequiredGroupSize[axis];
}

} // namespace sycl
