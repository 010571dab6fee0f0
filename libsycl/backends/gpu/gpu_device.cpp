#include "backends/gpu/gpu_device.hpp"

#include "backends/gpu/gpu_program.hpp"
#include "backends/gpu/gpu_stream.hpp"
#include "src/kernel_failures.hpp"
#include "src/options.hpp"
#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail::gpu {

/// Idle blocks take at most this fraction of the device's memory, as other
/// libraries and processes cannot claim them.
constexpr std::uint64_t pool_share_divisor = 16;
constexpr std::size_t max_idle_events = 1024;

void gpu_device::fail_to(const char *action, result outcome) const {
  abort_if_kernel_failed();
  fail(claim(outcome) == out_of_memory ? errc::memory_allocation
                                       : errc::runtime,
       "cannot ", action, " on '", properties.name, "': ", describe(outcome));
}

void gpu_device::check_query(result outcome) const {
  if (claim(outcome) != success)
    fail(errc::runtime, "cannot query a device: ", describe(outcome));
}

std::uint32_t gpu_device::attribute(int which) const {
  int value = 0;
  check_query(api.device_attribute(&value, which, native_id));
  return value;
}

std::uint32_t gpu_device::attribute_or_zero(int which) const {
  int value = 0;
  result outcome = claim(api.device_attribute(&value, which, native_id));
  if (outcome == invalid_value)
    return 0;
  check_query(outcome);
  return value;
}

void gpu_device::read_common_properties() {
  char name[256] = "";
  check_query(api.device_name(name, sizeof name - 1, native_id));
  properties.name = name;
  read_limits();
  read_memory_aspects();
  read_board();
}

void gpu_device::read_limits() {
  device_properties &facts = properties;
  facts.compute_units = attribute(api.multiprocessors);
  facts.clock_mhz = attribute(api.clock_khz) / 1000;
  facts.max_group_size =
      std::min(attribute(api.max_threads), format::MaxWorkGroupSize);
  facts.max_group_shape = {attribute(api.max_block_x),
                           attribute(api.max_block_y),
                           attribute(api.max_block_z)};
  facts.max_group_count = {attribute(api.max_grid_x), attribute(api.max_grid_y),
                           attribute(api.max_grid_z)};
  std::size_t total = 0;
  check_query(api.device_memory_size(&total, native_id));
  facts.memory_bytes = facts.max_allocation_bytes = total;
  facts.cache_bytes = attribute(api.l2_size);
  facts.local_memory_bytes = default_local_bytes = attribute(api.max_shared);
  facts.has_dedicated_local_memory = true;
  facts.has_error_correction = attribute(api.ecc_enabled) != 0;
  facts.max_fill_pattern = 4;
}

void gpu_device::read_memory_aspects() {
  using scythe::Aspect;
  auto offers = [&](int which) { return attribute_or_zero(which) != 0; };
  bool is_managed = offers(api.managed_memory);
  properties.set(Aspect::usm_shared_allocations, is_managed);
  properties.set(Aspect::usm_atomic_shared_allocations,
                 is_managed && offers(api.concurrent_managed));
  properties.set(Aspect::usm_atomic_host_allocations, offers(api.host_atomics));
  properties.set(Aspect::usm_system_allocations, offers(api.pageable_access));
}

void gpu_device::read_board() {
  device_properties &facts = properties;
  facts.set(scythe::Aspect::ext_intel_free_memory, true);
  facts.report(info_id::host_unified_memory, attribute_or_zero(api.integrated));
  // What the vendors document for an event's time and for printf.
  facts.report(info_id::profiling_timer_resolution, 500U);
  facts.report(info_id::printf_buffer_size, 1U << 20);

  char address[32] = "";
  if (claim(api.pci_address(address, sizeof address - 1, native_id)) == success)
    facts.report(info_id::pci_address, std::string(address));
  unsigned char uuid[16] = {};
  if (api.device_uuid && claim(api.device_uuid(uuid, native_id)) == success)
    facts.report(info_id::uuid,
                 std::vector<std::size_t>(std::begin(uuid), std::end(uuid)));

  std::uint64_t khz = attribute_or_zero(api.memory_clock_khz);
  std::uint64_t bits = attribute_or_zero(api.memory_bus_bits);
  if (khz == 0 || bits == 0)
    return;
  facts.report(info_id::memory_clock_rate, khz / 1000);
  facts.report(info_id::memory_bus_width, bits);
  // Memory transfers on both edges of its clock.
  facts.report(info_id::max_mem_bandwidth, 2 * khz * 1000 * bits / 8);
}

std::uint64_t gpu_device::free_bytes() {
  std::size_t unused = 0;
  std::size_t total = 0;
  drain_pool();
  check(call(&module_api::memory_use, &unused, &total), "query free memory");
  return unused;
}

bool gpu_device::can_access(std::uintptr_t peer, bool atomically) {
  int other = static_cast<int>(peer);
  int can = 0;
  check_query(api.can_access_peer(&can, native_id, other));
  if (can != 0 && atomically)
    check_query(api.peer_attribute(&can, api.peer_atomics, native_id, other));
  return can != 0;
}

bool gpu_device::set_access(std::uintptr_t peer, bool enabled) {
  direct_thread();
  result outcome = claim(set_peer_access(static_cast<int>(peer), enabled));
  if (outcome == peer_enabled || outcome == peer_not_enabled)
    return false;
  check(outcome, "change the access to a peer");
  return true;
}

void gpu_device::adopt(const scythe::Device &record) {
  properties.target = record.Name;
  properties.architecture = record.Architecture;
  properties.aspects |= record.Aspects;
  properties.sub_group_sizes = record.SubGroupSizes;
}

void *gpu_device::allocate(usm::alloc kind, std::size_t bytes) {
  if (kind == usm::alloc::device && bytes > properties.memory_bytes)
    return nullptr;
  direct_thread();
  bool is_pooled = kind == usm::alloc::device && options().pools_memory;
  void *pointer = is_pooled ? pool_.take(bytes) : nullptr;
  if (pointer)
    return pointer;
  result outcome =
      kind == usm::alloc::device
          ? call(&module_api::allocate_device, &pointer, bytes)
      : kind == usm::alloc::host
          ? call(&module_api::allocate_host, &pointer, bytes, host_memory_flags)
          : call(&module_api::allocate_managed, &pointer, bytes, attach_global);
  if (outcome == out_of_memory)
    return nullptr;
  check(outcome, kind == usm::alloc::shared
                     ? "allocate managed memory (SCYTHE_SHARED_USM=host does "
                       "without it)"
                     : "allocate memory");
  if (is_pooled)
    pool_.add(pointer, bytes);
  return pointer;
}

result gpu_device::launch(handle function, const dispatch &work, handle stream,
                          void **parameters, bool) noexcept {
  const std::uint32_t *shape = work.header.LocalSize;
  return call(&module_api::launch, function, work.groups[0], work.groups[1],
              work.groups[2], shape[0], shape[1], shape[2], work.local_bytes,
              stream, parameters, nullptr);
}

// Freeing fails only after an error that a wait reports, or at exit.
void gpu_device::deallocate(usm::alloc kind, void *pointer) noexcept {
  // Programs rely on a wait, which cuMemFree makes but does not promise.
  bool is_idle = call(&module_api::synchronize_device) == success;
  if (is_idle && kind == usm::alloc::device)
    return deallocate_idle(pointer);
  call(kind == usm::alloc::host ? &module_api::free_host
                                : &module_api::free_device,
       pointer);
}

void gpu_device::deallocate_idle(void *pointer) noexcept {
  if (options().pools_memory)
    free_blocks(
        pool_.put_back(pointer, properties.memory_bytes / pool_share_divisor));
  else
    free_blocks({pointer});
}

void gpu_device::free_blocks(const memory_pool::block_list &blocks) noexcept {
  if (!blocks.empty() && claim(make_current()) == success)
    for (void *block : blocks)
      claim(api.free_device(block));
}

bool gpu_device::drain_pool() noexcept {
  memory_pool::block_list blocks = pool_.drain();
  free_blocks(blocks);
  return !blocks.empty();
}

handle gpu_device::take_event(bool timed) {
  handle event = nullptr;
  if (std::lock_guard lock(events_mutex_); !idle_events_[timed].empty()) {
    event = idle_events_[timed].back();
    idle_events_[timed].pop_back();
    return event;
  }
  check(call(&module_api::create_event, &event, timed ? 0 : event_untimed),
        "create an event");
  return event;
}

void gpu_device::put_back_event(handle event, bool timed) noexcept {
  if (std::lock_guard lock(events_mutex_);
      idle_events_[timed].size() < max_idle_events)
    return idle_events_[timed].push_back(event);
  call(&module_api::destroy_event, event);
}

std::unique_ptr<stream> gpu_device::make_stream(bool,
                                                stream_priority priority) {
  return std::make_unique<gpu_stream>(*this, priority);
}

std::unique_ptr<stream> gpu_device::adopt_stream(void *native) {
  return owns_stream(native) ? std::make_unique<gpu_stream>(*this, native)
                             : nullptr;
}

std::unique_ptr<marker>
gpu_device::adopt_marker(const std::vector<void *> &natives) {
  return borrow_event(*this, natives.front());
}

std::unique_ptr<program> gpu_device::load(const device_image &image) {
  return std::make_unique<gpu_program>(*this, image);
}

} // namespace sycl::detail::gpu
