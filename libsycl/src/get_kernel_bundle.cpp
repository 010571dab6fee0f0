// The functions that make kernel bundles.

#include "src/kernel_impl.hpp"
#include "src/support.hpp"

#include <sycl/build_kernel_bundle.hpp>
#include <sycl/get_kernel_bundle.hpp>

#include <algorithm>

namespace sycl::detail {

static std::vector<device_impl *> members_of(list_view<device> devices) {
  std::vector<device_impl *> members;
  for (const device &each : devices)
    members.push_back(impl_access::get(each));
  return members;
}

/// Returns a kernel that was asked for but suits no device, or null.
static const kernel_identity *fill(bundle_impl &bundle, kernel_choice chosen) {
  if (!chosen) {
    for (const kernel_identity *kernel : all_kernels())
      bundle.add(*kernel);
    return nullptr;
  }
  for (const kernel_id &id : *chosen)
    if (!bundle.add(*impl_access::get(id)))
      return impl_access::get(id);
  return nullptr;
}

std::shared_ptr<bundle_impl> make_bundle(bundle_state state, const context &ctx,
                                         list_view<device> devices,
                                         kernel_choice kernels) {
  auto bundle = std::make_shared<bundle_impl>(state, impl_access::get(ctx),
                                              members_of(devices));
  if (const kernel_identity *unsuited = fill(*bundle, kernels))
    fail(errc::invalid, "none of the bundle's devices can run kernel '",
         unsuited->name,
         "'; ask is_compatible() first, or submit it to learn why");
  return bundle;
}

bool can_make_bundle(bundle_state state, const context &ctx,
                     list_view<device> devices, kernel_choice kernels) {
  bundle_impl bundle(state, impl_access::get(ctx), members_of(devices));
  return !fill(bundle, kernels) && (kernels || !bundle.ids.empty());
}

static std::shared_ptr<bundle_impl>
combine(bundle_state state, bundle_list sources,
        const std::vector<device_impl *> &devices) {
  auto result = std::make_shared<bundle_impl>(
      state, (*sources.begin())->context, devices);
  std::vector<opencl::user_program> programs;
  for (const auto &source : sources) {
    if (source->context != result->context)
      fail(errc::invalid, "the kernel bundles are of different contexts");
    for (const kernel_identity *kernel : source->ids)
      result->add(*kernel);
    result->constants.merge(source->constants);
    for (const opencl::user_program &each : source->foreign_programs)
      if (std::count(programs.begin(), programs.end(), each) == 0)
        programs.push_back(each);
  }
  result->foreign_programs = opencl::advance_programs(programs, state);
  return result;
}

std::shared_ptr<bundle_impl> join_bundles(bundle_state state,
                                          bundle_list bundles) {
  if (bundles.empty()) {
    const context anywhere;
    return std::make_shared<bundle_impl>(state, impl_access::get(anywhere),
                                         impl_access::get(anywhere)->devices);
  }
  const std::vector<device_impl *> &devices = (*bundles.begin())->devices;
  for (const auto &each : bundles)
    if (!std::is_permutation(devices.begin(), devices.end(),
                             each->devices.begin(), each->devices.end()))
      fail(errc::invalid,
           "the kernel bundles to join are for different devices");
  return combine(state, bundles, devices);
}

std::shared_ptr<bundle_impl> advance_bundles(bundle_state state,
                                             bundle_list bundles,
                                             const list_view<device> *devices) {
  if (bundles.empty())
    fail(errc::invalid, "there is no kernel bundle to link");
  auto count_holders = [&](const device_impl *dev) {
    return std::count_if(bundles.begin(), bundles.end(),
                         [&](const auto &each) { return each->holds(dev); });
  };
  std::vector<device_impl *> members;
  if (devices)
    members = members_of(*devices);
  else
    for (device_impl *dev : (*bundles.begin())->devices)
      if (count_holders(dev) == bundles.end() - bundles.begin())
        members.push_back(dev);
  for (const device_impl *dev : members)
    if (count_holders(dev) == 0)
      fail(errc::invalid, "'", dev->properties.name,
           "' is not among the kernel bundle's devices");

  std::shared_ptr<bundle_impl> result = combine(state, bundles, members);
  if (state == bundle_state::executable)
    for (auto &[identity, kernel] : result->kernels)
      for (device_impl *dev : result->devices)
        if (is_compatible(*identity, *dev))
          kernel.on(result->context->runner_of(*dev));
  return result;
}

} // namespace sycl::detail
