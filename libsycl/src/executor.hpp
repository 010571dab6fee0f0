// Puts a queue's commands into its stream.

#ifndef LIBSYCL_SRC_EXECUTOR_HPP
#define LIBSYCL_SRC_EXECUTOR_HPP

#include "src/command_group.hpp"
#include "src/device_memory.hpp"

#include <cstddef>
#include <string>

namespace sycl::detail {

/// The stream is in order, so one workspace serves all its kernels. Wait for
/// the stream before destroying an executor that holds_memory().
class executor {
public:
  explicit executor(device_impl &dev) : device_(dev) {}

  void run(stream &target, const command_group &group);
  void launch(stream &target, const kernel_command &what,
              std::string_view object);

  bool holds_memory() const {
    return workspace_.memory || object_.memory || constants_.memory;
  }

private:
  struct growing_block {
    device_memory memory;
    std::size_t bytes = 0;
  };

  /// True if the block is new.
  bool grow(growing_block &block, std::size_t bytes, stream &target,
            const char *purpose);
  void launch_specialized(stream &target, const kernel_command &what,
                          std::string_view object, const std::string &table);

  device_impl &device_;
  growing_block workspace_;
  /// Stays false if the fill of a new workspace fails.
  bool counters_are_zero_ = false;
  growing_block object_;
  growing_block constants_;
  /// What constants_ holds.
  std::string last_table_;
};

} // namespace sycl::detail

#endif
