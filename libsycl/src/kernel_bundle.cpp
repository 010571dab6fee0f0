#include "src/kernel_impl.hpp"
#include "src/support.hpp"

#include <sycl/kernel_bundle.hpp>

#include <algorithm>

namespace sycl::detail {

bundle_impl::bundle_impl(bundle_state state,
                         std::shared_ptr<context_impl> owner,
                         const std::vector<device_impl *> &members)
    : context(std::move(owner)) {
  if (members.empty())
    fail(errc::invalid, "a kernel bundle needs at least one device");
  for (device_impl *dev : members) {
    context->require_member(*dev);
    if (!holds(dev))
      devices.push_back(dev);
  }
  if (state == bundle_state::object)
    images = image_list<bundle_state::object>();
  else if (state == bundle_state::executable)
    images = image_list<bundle_state::executable>();
}

bool bundle_impl::holds(const device_impl *dev) const {
  return std::find(devices.begin(), devices.end(), dev) != devices.end();
}

bool bundle_impl::add(const kernel_identity &kernel) {
  if (std::none_of(devices.begin(), devices.end(), [&](device_impl *dev) {
        return is_compatible(kernel, *dev);
      }))
    return false;
  if (!kernels.try_emplace(&kernel, kernel, *this).second)
    return true;
  ids.push_back(&kernel);
  std::visit(
      [&](auto &list) {
        using image = typename std::decay_t<decltype(list)>::value_type;
        list.push_back(impl_access::make<image>(&kernel));
      },
      images);
  return true;
}

bool bundle_base::empty() const noexcept {
  return impl_->ids.empty() && impl_->foreign_programs.empty();
}

backend bundle_base::get_backend() const noexcept {
  return get_context().get_backend();
}

context bundle_base::get_context() const noexcept {
  return impl_access::make<context>(impl_->context);
}

bool bundle_base::has_kernel(const kernel_id &id) const noexcept {
  return impl_->kernels.count(impl_access::get(id)) != 0;
}

bool bundle_base::has_kernel(const kernel_id &id,
                             const device &dev) const noexcept {
  return has_kernel(id) && impl_->holds(impl_access::get(dev)) &&
         can_run(dev, id);
}

kernel bundle_base::find_kernel(const kernel_id &id) const {
  auto found = impl_->kernels.find(impl_access::get(id));
  if (found == impl_->kernels.end())
    fail(errc::invalid, "the bundle does not hold kernel '",
         impl_access::get(id)->name, "'");
  return impl_access::make<kernel>(
      std::shared_ptr<kernel_impl>(impl_, &found->second));
}

bool bundle_base::contains_specialization_constants() const noexcept {
  return std::any_of(
      impl_->ids.begin(), impl_->ids.end(),
      [](const auto *kernel) { return !kernel->constants.empty(); });
}

bool bundle_base::uses_constant(std::uint64_t key) const noexcept {
  return std::any_of(impl_->ids.begin(), impl_->ids.end(),
                     [&](const auto *kernel) {
                       return std::count(kernel->constants.begin(),
                                         kernel->constants.end(), key) != 0;
                     });
}

void bundle_base::set_constant(std::uint64_t key, const void *value,
                               std::size_t bytes) {
  impl_->constants.set(key, value, bytes);
}

const void *bundle_base::find_constant(std::uint64_t key) const {
  return impl_->constants.find(key);
}

const void *bundle_base::images() const noexcept {
  return std::visit(
      [](const auto &list) -> const void * { return list.data(); },
      impl_->images);
}

std::size_t bundle_base::image_count() const noexcept {
  return impl_->ids.size();
}

bool bundle_base::equals(const bundle_base &other) const noexcept {
  const bundle_impl &a = *impl_;
  const bundle_impl &b = *other.impl_;
  auto same_kernel = [](const auto &x, const auto &y) {
    return x.first == y.first;
  };
  return a.context == b.context && a.constants == b.constants &&
         a.foreign_programs == b.foreign_programs &&
         std::is_permutation(a.devices.begin(), a.devices.end(),
                             b.devices.begin(), b.devices.end()) &&
         std::equal(a.kernels.begin(), a.kernels.end(), b.kernels.begin(),
                    b.kernels.end(), same_kernel);
}

std::size_t bundle_base::hash() const noexcept {
  std::size_t sum = std::hash<const void *>()(impl_->context.get());
  for (const kernel_identity *kernel : impl_->ids)
    sum += std::hash<const void *>()(kernel);
  return sum;
}

void bundle_base::list_devices(list_sink<device> devices) const {
  for (device_impl *dev : impl_->devices)
    devices.append(impl_access::make<device>(dev));
}

void bundle_base::list_kernels(list_sink<kernel_id> ids) const {
  for (const kernel_identity *kernel : impl_->ids)
    ids.append(impl_access::make<kernel_id>(kernel));
}

} // namespace sycl::detail
