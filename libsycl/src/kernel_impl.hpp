// What a sycl::kernel and a sycl::kernel_bundle refer to.

#ifndef LIBSYCL_SRC_KERNEL_IMPL_HPP
#define LIBSYCL_SRC_KERNEL_IMPL_HPP

#include "backends/opencl/opencl_user_code.hpp"
#include "src/constant_values.hpp"
#include "src/context_impl.hpp"
#include "src/module_registry.hpp"
#include "src/os.hpp"

#include <sycl/device_image.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

namespace sycl::detail {

struct bundle_impl;

class kernel_impl {
public:
  kernel_impl(const kernel_identity &which, bundle_impl &owner)
      : identity(which), bundle(owner) {}

  /// Loads it on first use. Throws if the device cannot run it.
  const ready_kernel &on(device_impl &dev);
  /// As the source would spell them.
  const std::string &attributes();

  const kernel_identity &identity;
  bundle_impl &bundle;
  /// Set if it comes from make_kernel. It then has a name, and is in no module.
  std::shared_ptr<const opencl::user_kernel> foreign;

private:
  os::mutex mutex_;
  std::map<const device_impl *, std::shared_ptr<const ready_kernel>> loaded_;
  std::once_flag describing_;
  std::string attributes_;
};

/// A pointer to one of its kernels shares its ownership.
struct bundle_impl {
  /// With no kernels yet. Throws unless the context has all of \p members.
  bundle_impl(bundle_state state, std::shared_ptr<context_impl> owner,
              const std::vector<device_impl *> &members);
  bundle_impl(const bundle_impl &) = delete;
  bundle_impl &operator=(const bundle_impl &) = delete;

  bool holds(const device_impl *dev) const;
  /// False if none of the devices can run it.
  bool add(const kernel_identity &kernel);

  template <bundle_state State>
  using image_list = std::vector<sycl::device_image<State>>;

  std::shared_ptr<context_impl> context;
  std::vector<device_impl *> devices;
  std::vector<const kernel_identity *> ids;
  std::map<const kernel_identity *, kernel_impl> kernels;
  /// One for each of the ids.
  std::variant<image_list<bundle_state::input>,
               image_list<bundle_state::object>,
               image_list<bundle_state::executable>>
      images;
  constant_values constants;
  /// From make_kernel_bundle. Their kernels have no ids.
  std::vector<opencl::user_program> foreign_programs;
};

} // namespace sycl::detail

#endif
