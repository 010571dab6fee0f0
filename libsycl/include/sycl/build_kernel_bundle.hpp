// Makes kernel bundles from others. To compile one fixes its specialization
// constants, and to link one has the driver load its images.

#ifndef SYCL_BUILD_KERNEL_BUNDLE_HPP
#define SYCL_BUILD_KERNEL_BUNDLE_HPP

#include <sycl/kernel_bundle.hpp>
#include <sycl/property_list.hpp>

#include <memory>
#include <vector>

namespace sycl {
namespace detail {

using bundle_list = list_view<std::shared_ptr<bundle_impl>>;

SCYTHE_EXPORT std::shared_ptr<bundle_impl> join_bundles(bundle_state state,
                                                        bundle_list bundles);
/// Null stands for the devices that all the bundles have.
SCYTHE_EXPORT std::shared_ptr<bundle_impl>
advance_bundles(bundle_state state, bundle_list bundles,
                const list_view<device> *devices);

template <bundle_state State>
std::vector<std::shared_ptr<bundle_impl>>
contents_of(const std::vector<kernel_bundle<State>> &bundles) {
  std::vector<std::shared_ptr<bundle_impl>> contents;
  contents.reserve(bundles.size());
  for (const bundle_base &each : bundles)
    contents.push_back(impl_access::get(each));
  return contents;
}

template <bundle_state State>
kernel_bundle<State> advance_to(bundle_list bundles,
                                const list_view<device> *devices = nullptr) {
  return impl_access::make<kernel_bundle<State>>(
      advance_bundles(State, bundles, devices));
}

} // namespace detail

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>> &bundles) {
  return detail::impl_access::make<kernel_bundle<State>>(
      detail::join_bundles(State, detail::contents_of(bundles)));
}

#define SCYTHE_TRANSITION(prefix, name, to, Source, contents)                  \
  prefix kernel_bundle<bundle_state::to> name(const Source &source,            \
                                              const property_list & = {}) {    \
    return detail::advance_to<bundle_state::to>(contents(source));             \
  }                                                                            \
  prefix kernel_bundle<bundle_state::to> name(                                 \
      const Source &source, const std::vector<device> &devices,                \
      const property_list & = {}) {                                            \
    const detail::list_view<device> chosen = devices;                          \
    return detail::advance_to<bundle_state::to>(contents(source), &chosen);    \
  }
SCYTHE_TRANSITION(inline, compile, object, kernel_bundle<bundle_state::input>,
                  detail::impl_access::get)
SCYTHE_TRANSITION(inline, build, executable, kernel_bundle<bundle_state::input>,
                  detail::impl_access::get)
SCYTHE_TRANSITION(inline, link, executable, kernel_bundle<bundle_state::object>,
                  detail::impl_access::get)
// A template, so that only a file that calls it instantiates its vectors.
SCYTHE_TRANSITION(template <class = void>, link, executable,
                  std::vector<kernel_bundle<bundle_state::object>>,
                  detail::contents_of)
#undef SCYTHE_TRANSITION

} // namespace sycl

#endif
