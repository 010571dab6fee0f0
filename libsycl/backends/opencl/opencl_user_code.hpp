// Programs and kernels that the user has made with OpenCL's own functions.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_USER_CODE_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_USER_CODE_HPP

#include "backends/opencl/opencl_driver.hpp"
#include "src/context_impl.hpp"

#include <sycl/bundle_state.hpp>
#include <sycl/detail/kernel_launch.hpp>
#include <sycl/detail/native_argument.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sycl::detail::opencl {

using user_program = std::shared_ptr<void>;

/// Throws unless \p program is of the context.
user_program share_program(handle program, const context_impl &ctx);

/// Compiles and links as far as \p state asks. The programs that it links
/// become one.
std::vector<user_program>
advance_programs(const std::vector<user_program> &programs, bundle_state state);

class user_kernel {
public:
  user_kernel(handle existing, const context_impl &ctx);

  handle native() const { return kernel_.get(); }
  handle program() const;
  /// \p dev is null for a descriptor that needs none.
  std::uint64_t query(info_id id, const device_impl *dev) const;
  /// Of reqd_work_group_size, or 0.
  std::size_t required_size(int axis, const device_impl &dev) const;

  const std::string &name() const { return name_; }
  const std::string &attributes() const { return attributes_; }

private:
  friend class user_launch;

  owned kernel_;
  std::string name_;
  std::string attributes_;
  decltype(usm_api::set_pointer_argument) set_pointer_argument_;
};

class user_launch {
public:
  /// Unless \p has_groups, the driver chooses the work-groups.
  user_launch(std::shared_ptr<const user_kernel> kernel, int dimensions,
              const kernel_launch &geometry, bool has_groups);

  void add_argument(int index, std::string_view bytes,
                    const native_argument &meaning);
  void enqueue(handle queue) const;

private:
  struct argument {
    uint index;
    std::string bytes;
    native_argument meaning;
  };

  result pass(const argument &value) const;

  std::shared_ptr<const user_kernel> kernel_;
  uint dimensions_;
  kernel_launch geometry_;
  bool has_groups_;
  std::vector<argument> arguments_;
};

} // namespace sycl::detail::opencl

#endif
