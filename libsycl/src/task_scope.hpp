// What an interop_handle refers to: one call of a host task or native command.

#ifndef LIBSYCL_SRC_TASK_SCOPE_HPP
#define LIBSYCL_SRC_TASK_SCOPE_HPP

#include "backends/opencl/opencl_memory.hpp"
#include "src/command_group.hpp"

#include <sycl/host_task.hpp>

#include <exception>
#include <vector>

namespace sycl::detail {

class task_scope {
public:
  /// A native command runs within the timeline's enqueue(), and has \p entered.
  task_scope(timeline &line, const command_group &group, stream *entered)
      : line_(line), group_(group), entered_(entered) {}

  /// Gives what the task has thrown, if anything.
  std::exception_ptr run(const erased_task &task) noexcept;
  /// Copies what the task has written from where it did so to the buffers.
  void return_memory(stream &target);
  bool has_given_stream() const { return has_given_stream_; }

  device_impl &device() const { return line_.device(); }
  void *give_stream();
  void *give_memory(accessor_reference view, bool writes);

private:
  /// A buffer is USM, and OpenCL's own commands take a cl_mem.
  struct mirror {
    void *original;
    opencl::memory_object object;
    bool is_written;
  };

  timeline &line_;
  const command_group &group_;
  stream *const entered_;
  bool has_given_stream_ = false;
  std::vector<mirror> mirrors_;
};

} // namespace sycl::detail

#endif
