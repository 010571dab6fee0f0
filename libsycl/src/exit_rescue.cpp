#include "src/exit_rescue.hpp"

#include "src/buffer_impl.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <mutex>
#include <set>

namespace sycl::detail {
namespace {

struct rescue_list {
  os::table_mutex mutex;
  std::set<const device_impl *> devices;
  std::set<buffer_impl *> buffers;
};

void rescue_buffers() {
  if (os::process_is_ending())
    return;
  auto &list = immortal<rescue_list>();
  std::lock_guard lock(list.mutex);
  for (buffer_impl *buffer : list.buffers)
    buffer->rescue();
}

} // namespace

void schedule_rescue(const device_impl &dev) {
  auto &list = immortal<rescue_list>();
  std::lock_guard lock(list.mutex);
  if (list.devices.insert(&dev).second)
    os::run_at_exit(rescue_buffers);
}

void enrol_for_rescue(buffer_impl &buffer) {
  auto &list = immortal<rescue_list>();
  std::lock_guard lock(list.mutex);
  list.buffers.insert(&buffer);
}

void withdraw_from_rescue(buffer_impl &buffer) {
  auto &list = immortal<rescue_list>();
  std::lock_guard lock(list.mutex);
  list.buffers.erase(&buffer);
}

} // namespace sycl::detail
