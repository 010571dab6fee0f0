#include "src/address_sanitizer.hpp"
#include "src/context_impl.hpp"
#include "src/immortal.hpp"
#include "src/options.hpp"
#include "src/os.hpp"
#include "src/support.hpp"
#include "src/usm_registry.hpp"

#include <sycl/usm.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <mutex>
#include <optional>

namespace sycl {
namespace detail {
namespace {

struct allocation {
  std::size_t bytes;
  usm::alloc kind;
  /// What the back end was asked for, and what it gave.
  usm::alloc backing;
  void *block;
  device_impl *device;
  std::shared_ptr<context_impl> context;
};

class allocation_table {
public:
  void add(const void *start, allocation record) {
    std::lock_guard lock(mutex_);
    by_start_.insert_or_assign(address_of(start), std::move(record));
  }

  std::optional<allocation> take(const void *start) {
    std::lock_guard lock(mutex_);
    auto node = by_start_.extract(address_of(start));
    return node ? std::optional(std::move(node.mapped())) : std::nullopt;
  }

  std::optional<allocation> containing(const void *pointer) {
    std::lock_guard lock(mutex_);
    auto after = by_start_.upper_bound(address_of(pointer));
    if (after == by_start_.begin())
      return std::nullopt;
    const auto &[start, record] = *std::prev(after);
    if (address_of(pointer) - start >= record.bytes)
      return std::nullopt;
    return record;
  }

private:
  static std::uintptr_t address_of(const void *pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
  }

  os::table_mutex mutex_;
  std::map<std::uintptr_t, allocation> by_start_;
};

std::optional<allocation> find_in(const context &ctx, const void *pointer) {
  auto found = immortal<allocation_table>().containing(pointer);
  return found && found->context == impl_access::get(ctx) ? found
                                                          : std::nullopt;
}

void require_kind(const device_properties &facts, usm::alloc kind) {
  using scythe::Aspect;
  if (kind == usm::alloc::shared && !facts.has(Aspect::usm_shared_allocations))
    fail(errc::feature_not_supported, "'", facts.name,
         "' has no shared USM; set SCYTHE_SHARED_USM=host to use host memory "
         "for it");
  if (kind == usm::alloc::host && !facts.has(Aspect::usm_host_allocations))
    fail(errc::feature_not_supported, "'", facts.name, "' has no host USM");
  if (kind == usm::alloc::unknown)
    fail(errc::invalid, "cannot allocate memory of kind usm::alloc::unknown");
}

device_impl &choose_device(usm::alloc kind, const device *dev,
                           const context_impl &owner) {
  device_impl *chosen = dev ? impl_access::get(*dev) : nullptr;
  auto has_host_usm = [](const device_impl *each) {
    return each->properties.has(scythe::Aspect::usm_host_allocations);
  };
  // The queue's own device if it will do, so as to open no other rank's GPU.
  if (kind == usm::alloc::host &&
      !(owner.holds(chosen) && has_host_usm(chosen)))
    // The last one gets the blame if none has it.
    chosen = *std::find_if(owner.devices.begin(), owner.devices.end() - 1,
                           has_host_usm);
  owner.require_member(*chosen);
  require_kind(chosen->properties, kind);
  return owner.runner_of(*chosen);
}

} // namespace

void require_usm(usm::alloc kind, const device &dev, const context &ctx) {
  choose_device(kind, &dev, *impl_access::get(ctx));
}

void *usm_allocate(usm::alloc kind, std::size_t count, std::size_t element_size,
                   std::size_t alignment, const device *dev,
                   const context &ctx) {
  const std::shared_ptr<context_impl> &owner = impl_access::get(ctx);
  device_impl &target = choose_device(kind, dev, *owner);

  if (alignment != 0 && !is_power_of_two(alignment))
    return nullptr;
  alignment = std::max(alignment, allocation_alignment);
  std::size_t bytes = 0;
  std::ptrdiff_t padded = 0;
  if (count == 0 || __builtin_mul_overflow(count, element_size, &bytes) ||
      __builtin_add_overflow(bytes, alignment - allocation_alignment, &padded))
    return nullptr;

  usm::alloc backing =
      kind == usm::alloc::shared ? options().shared_backing : kind;
  void *block = target.allocate(backing, padded);
  if (!block)
    return nullptr;
  void *start = aligned_within(block, alignment);
  if (asan::is_present() && target.properties.runs_on_host) {
    asan::poison(block, padded);
    asan::unpoison(start, bytes);
  }
  immortal<allocation_table>().add(
      start, {bytes, kind, backing, block, &target, owner});
  return start;
}

bool can_migrate(const void *pointer) {
  auto found = immortal<allocation_table>().containing(pointer);
  return found && found->backing == usm::alloc::shared;
}

} // namespace detail

void free(void *pointer, const context &) {
  if (!pointer)
    return;
  auto found = detail::immortal<detail::allocation_table>().take(pointer);
  if (!found)
    detail::fail(errc::invalid, "sycl::free was given a pointer that no USM "
                                "allocation returned, or one freed already");
  found->device->deallocate(found->backing, found->block);
}

usm::alloc get_pointer_type(const void *pointer, const context &ctx) {
  auto found = detail::find_in(ctx, pointer);
  return found ? found->kind : usm::alloc::unknown;
}

device get_pointer_device(const void *pointer, const context &ctx) {
  auto found = detail::find_in(ctx, pointer);
  if (!found)
    detail::fail(errc::invalid, "get_pointer_device was given a pointer that "
                                "is in no USM allocation of the context");
  return detail::impl_access::make<device>(
      found->kind == usm::alloc::host
          ? found->context->devices.front()
          : &found->context->device_run_by(*found->device));
}

} // namespace sycl
