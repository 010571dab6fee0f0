#include "src/device_globals.hpp"

#include "src/command_group.hpp"
#include "src/device_memory.hpp"
#include "src/immortal.hpp"

#include <sycl/handler.hpp>

#include <map>
#include <tuple>

namespace sycl {
namespace detail {
namespace {

struct device_copy {
  device_memory memory;
  void *address;
  const void *module;
  std::weak_ptr<context_impl> context;
};

device_copy make_copy(const format::VariableRecord &variable,
                      const std::shared_ptr<context_impl> &ctx,
                      device_impl &dev) {
  std::size_t slack =
      variable.Alignment > allocation_alignment ? variable.Alignment : 0;
  device_memory memory =
      allocate_on(dev, variable.Size + slack, "a device_global");
  void *address = aligned_within(memory.get(), variable.Alignment);
  std::unique_ptr<stream> upload = dev.make_stream(/*timed=*/false);
  upload->copy(address, variable.Address, variable.Size);
  upload->synchronize();
  return {std::move(memory), address, os::module_holding(variable.Address),
          ctx};
}

/// Neither a driver nor the loader is called under the mutex, since a module
/// that is being unloaded takes it.
class variable_table {
public:
  void *address_of(const format::VariableRecord &variable,
                   const std::shared_ptr<context_impl> &ctx, device_impl &dev) {
    key wanted(variable.Address, variable.Size, ctx.get(), &dev);
    {
      std::lock_guard lock(mutex_);
      if (auto found = copies_.find(wanted);
          found != copies_.end() && !found->second.context.expired())
        return found->second.address;
    }
    free_if([](const device_copy &each) { return each.context.expired(); });
    // If another thread comes first, this one's is freed after unlocking.
    device_copy made = make_copy(variable, ctx, dev);
    std::lock_guard lock(mutex_);
    return copies_.try_emplace(wanted, std::move(made)).first->second.address;
  }

  template <class Predicate>
  void free_if(Predicate is_dead) {
    std::map<key, device_copy> freed_after_unlocking;
    std::lock_guard lock(mutex_);
    for (auto each = copies_.begin(); each != copies_.end();)
      if (auto current = each++; is_dead(current->second))
        freed_after_unlocking.insert(copies_.extract(current));
  }

private:
  /// A library with no kernels is unloaded unseen, and another variable may
  /// take the address. With the size here, no copy is ever too small.
  using key = std::tuple<const void *, std::size_t, const context_impl *,
                         const device_impl *>;

  os::table_mutex mutex_;
  std::map<key, device_copy> copies_;
};

} // namespace

void *device_address_of(const format::VariableRecord &variable,
                        const std::shared_ptr<context_impl> &ctx,
                        device_impl &dev) {
  return immortal<variable_table>().address_of(variable, ctx, dev);
}

void forget_variables_beside(const void *address) {
  immortal<variable_table>().free_if(
      [gone = os::module_holding(address)](const device_copy &each) {
        return each.module == gone;
      });
}

} // namespace detail

void *handler::locate(const detail::variable_part &part) {
  std::size_t length = part.size / part.element_size;
  if (part.start > length || part.count > length - part.start)
    detail::fail(errc::invalid, "cannot copy ", part.count,
                 part.element_size == 1 ? " bytes" : " elements", " at offset ",
                 part.start, " of a device_global that has ", length);
  void *whole =
      detail::device_address_of({part.address, part.size, part.alignment},
                                group_->context(), group_->device());
  return static_cast<char *>(whole) + part.start * part.element_size;
}

} // namespace sycl
