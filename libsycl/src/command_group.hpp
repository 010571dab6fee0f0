// One command and what it needs. It lives on the submitting thread's stack, and
// a usual one allocates nothing.

#ifndef LIBSYCL_SRC_COMMAND_GROUP_HPP
#define LIBSYCL_SRC_COMMAND_GROUP_HPP

#include "src/buffer_requirements.hpp"
#include "src/event_impl.hpp"
#include "src/geometry.hpp"

#include <sycl/detail/memory_region.hpp>
#include <sycl/detail/native_argument.hpp>
#include <sycl/event.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <variant>
#include <vector>

namespace sycl::detail {

class completion;
class kernel_impl;
class queue_command;
struct kernel_identity;
struct specialization;

namespace opencl {
class user_launch;
} // namespace opencl

struct kernel_argument {
  int index;
  std::string_view bytes;
  native_argument meaning;
};

struct kernel_command {
  const ready_kernel *kernel;
  launch_plan plan;
  const std::vector<red_zone> *red_zones = nullptr;
};

struct copy_command {
  memory_region destination;
  memory_region source;
};

struct fill_command {
  memory_region destination;
};

struct prefetch_command {
  memory_region memory;
};

/// Its work is done once the buffers have been fetched.
struct host_update_command {};

/// Without a command, a group only joins its dependencies. Only the queue looks
/// inside a queue_command.
using command =
    std::variant<std::monostate, kernel_command, copy_command, fill_command,
                 prefetch_command, host_update_command, queue_command *>;

class command_group {
  // First, because the members below allocate from it.
  alignas(format::BlockAlignment) std::byte storage_[2048];
  std::pmr::monotonic_buffer_resource arena_{storage_, sizeof storage_,
                                             std::pmr::new_delete_resource()};

public:
  /// Both are the queue's, which outlives the group.
  command_group(const std::shared_ptr<context_impl> &ctx, device_impl &dev)
      : context_(ctx), device_(dev) {}
  /// A copy that can outlive the submission and the user's buffer objects.
  command_group(const command_group &original);
  command_group &operator=(const command_group &) = delete;

  void depend_on(event_span events);
  /// Gives the start of the buffer on the host or on the device.
  void *require(const std::shared_ptr<buffer_impl> &buffer,
                const access_request &request, std::uint64_t identity,
                bool on_host) {
    return buffers_.add(buffer, request, identity,
                        on_host ? nullptr : &device_);
  }
  /// The accessor's whole buffer or sub-buffer on the device. Throws
  /// errc::invalid unless the group requires it there.
  memory_region device_memory_of(accessor_reference view) const;
  std::size_t reserve_local(std::size_t count, std::size_t element_size,
                            std::size_t alignment);
  std::size_t local_bytes() const { return local_bytes_; }

  // Each throws what the specification wants thrown at submission.
  void set_kernel(const kernel_launch &launch);
  /// \p dimensions is 0 for a single task.
  void set_kernel(kernel_impl &object, int dimensions, kernel_launch geometry);
  /// For one that make_kernel has made.
  void set_foreign_kernel(kernel_impl &object, int dimensions,
                          const kernel_launch &geometry, bool has_groups);
  void set_argument(kernel_argument argument);
  /// Call last, since arguments may be set after their kernel is.
  void place_arguments();
  void set_copy(const memory_region &destination, const memory_region &source);
  void set_fill(const memory_region &destination, const void *pattern,
                std::size_t pattern_size);
  void set_prefetch(const void *pointer, std::size_t bytes);
  void set_host_update();
  void set_queue_command(std::shared_ptr<queue_command> what);

  const buffer_requirements &buffers() const { return buffers_; }
  /// buffer_requirements::fetch(), and the work of a host_update_command.
  void fetch_buffers(const std::shared_ptr<timeline> &line) const {
    if (buffers_.empty())
      return;
    buffers_.fetch(line, !std::holds_alternative<std::monostate>(action_));
    if (std::holds_alternative<host_update_command>(action_))
      buffers_.update_user_data();
  }

  const std::shared_ptr<context_impl> &context() const { return context_; }
  device_impl &device() const { return device_; }
  const command &action() const { return action_; }
  /// The kernel's function object, or the pattern of a fill.
  std::string_view payload() const { return payload_; }

  dependency_list dependencies{&arena_};
  /// What the command's pointers point into.
  std::pmr::vector<std::shared_ptr<const void>> owners{&arena_};
  /// What to do on the host when the command has ended.
  std::pmr::vector<std::shared_ptr<completion>> completions{&arena_};
  /// Null unless the group has a kernel bundle or specialization constants.
  std::shared_ptr<specialization> specialized;

private:
  void add_red_zone(std::size_t least_bytes);
  void set_action(const command &action);
  void set_kernel(const ready_kernel &kernel, const kernel_launch &launch);
  /// Zeroes make up any difference between \p size and \p stored_size.
  char *store_payload(const void *bytes, std::size_t size,
                      std::size_t stored_size);
  /// Binds the placeholder accessors, and adds the implicit arguments.
  void complete_object(char *object, const ready_kernel &kernel) const;

  const std::shared_ptr<context_impl> &context_;
  device_impl &device_;
  buffer_requirements buffers_{arena_};
  command action_;
  std::string_view payload_;
  std::size_t local_bytes_ = 0;
  /// Around the local accessors. One of the `owners` has it.
  std::vector<red_zone> *red_zones_ = nullptr;
  /// Set for the launch of a function object.
  const format::KernelDescriptor *descriptor_ = nullptr;
  /// Set for the launch of a kernel object.
  const kernel_identity *free_function_ = nullptr;
  opencl::user_launch *foreign_launch_ = nullptr;
  std::pmr::vector<kernel_argument> arguments_{&arena_};
};

} // namespace sycl::detail

#endif
