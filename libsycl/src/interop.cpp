#include "src/interop.hpp"

#include "backends/opencl/opencl_driver.hpp"
#include "src/deferral.hpp"
#include "src/discovery.hpp"
#include "src/immortal.hpp"
#include "src/queue_impl.hpp"
#include "src/support.hpp"

#include <sycl/interop.hpp>

#include <algorithm>
#include <map>

namespace sycl::detail {
namespace {

/// OpenCL's objects outlive SYCL's, until the user releases them.
native_handle give(backend id, void *object,
                   opencl::result (*opencl::core_api::*retain)(void *)) {
  if (id == backend::opencl)
    opencl::check((opencl::api().*retain)(object), "retain an object");
  return to_handle(object);
}

[[noreturn]] void fail_unknown(backend id, const char *object) {
  fail(errc::invalid, "this ", backend_label(id), " ", object,
       " is none that the program can use; sycl-ls --verbose tells why one is "
       "left out");
}

context_impl &context_of(backend id, const context &ctx) {
  require_backend(id, ctx.get_backend(), "context");
  return *impl_access::get(ctx);
}

/// One with a queue if there is any, so as to open no other rank's GPU.
device_impl &any_device_of(const context_impl &ctx) {
  auto used = std::find_if(
      ctx.devices.begin(), ctx.devices.end(),
      [](const device_impl *each) { return each->has_had_queue.load(); });
  return ctx.runner_of(used != ctx.devices.end() ? **used : *ctx.devices[0]);
}

/// Devices in contexts of the user's. Like all devices, they are never
/// destroyed, since loaded images and buffers refer to them.
class device_copies {
public:
  device_impl &of(device_impl &dev, void *context) {
    std::lock_guard lock(mutex_);
    device_impl *&known = copies_[{&dev, context}];
    if (known)
      return *known;
    std::unique_ptr<device_impl> copy = dev.copy_into(context);
    if (!copy)
      fail(errc::feature_not_supported,
           "make_context takes only the primary "
           "context of '",
           dev.properties.name, "', which cuDevicePrimaryCtxRetain gives");
    // No event crosses between contexts, as none does between platforms.
    platform_impl &platform = platforms_[context];
    platform.id = dev.platform->id;
    copy->platform = &platform;
    copy->properties = dev.properties;
    copy->number = dev.number;
    known = platform.devices.emplace_back(std::move(copy)).get();
    return *known;
  }

private:
  os::mutex mutex_;
  std::map<void *, platform_impl> platforms_;
  std::map<std::pair<device_impl *, void *>, device_impl *> copies_;
};

} // namespace

void require_backend(backend wanted, backend actual, const char *object) {
  if (wanted != actual)
    fail(errc::backend_mismatch, "the ", object, " belongs to the ",
         backend_label(actual), " back end, not to ", backend_label(wanted),
         "; check get_backend() first");
}

void list_native(backend id, const platform &object, native_sink handles) {
  require_backend(id, object.get_backend(), "platform");
  const platform_impl &impl = *impl_access::get(object);
  if (impl.native)
    return handles.append(to_handle(impl.native));
  for (const device_impl *dev : impl.visible_devices)
    handles.append(dev->native_device());
}

void list_native(backend id, const device &object, native_sink handles) {
  require_backend(id, object.get_backend(), "device");
  handles.append(impl_access::get(object)->native_device());
}

void list_native(backend id, const context &object, native_sink handles) {
  const context_impl &ctx = context_of(id, object);
  for (device_impl *dev : ctx.devices) {
    handles.append(give(id, ctx.runner_of(*dev).native_context(),
                        &opencl::core_api::retain_context));
    if (id == backend::opencl)
      break;
  }
}

void list_native(backend id, const queue &object, native_sink handles) {
  require_backend(id, object.get_backend(), "queue");
  timeline &line = impl_access::get(object)->line();
  line.expose();
  handles.append(
      give(id, line.native_stream(), &opencl::core_api::retain_queue));
}

void list_native(backend id, const event &object, native_sink handles) {
  require_backend(id, object.get_backend(), "event");
  const std::shared_ptr<event_impl> &event = impl_access::get(object);
  if (!has_work(event)) {
    if (id != backend::opencl)
      handles.append(0);
    return;
  }

  std::shared_ptr<marker> point = std::atomic_load(&event->exposed);
  if (!point) {
    event->is_referred_to = true;
    wait_for_release(*event);
    auto made = event->where.line->marker_for(event->where.ticket);
    if (std::atomic_compare_exchange_strong(&event->exposed, &point, made))
      point = made;
  }
  for (void *each : point->natives())
    handles.append(give(id, each, &opencl::core_api::retain_event));
}

device adopt_device(backend id, native_handle handle) {
  for (device_impl *dev : visible_devices(id))
    if (dev->native_device() == handle)
      return impl_access::make<device>(dev);
  fail_unknown(id, "device");
}

platform adopt_platform(backend id, native_span handles) {
  for (platform_impl *each : visible_platforms(id)) {
    if (each->native && to_handle(each->native) != *handles.begin())
      continue;
    if (!each->native)
      for (native_handle dev : handles)
        adopt_device(id, dev);
    return impl_access::make<platform>(each);
  }
  fail_unknown(id, "platform");
}

context adopt_context(backend id, native_handle handle,
                      const async_handler &on_error) {
  void *native = from_handle<void *>(handle);
  std::vector<device> devices;
  std::vector<device_impl *> runners;
  for (device_impl *dev : visible_devices(id))
    if (dev->is_in(native)) {
      devices.push_back(impl_access::make<device>(dev));
      runners.push_back(dev->native_context() == native
                            ? dev
                            : &immortal<device_copies>().of(*dev, native));
    }
  if (devices.empty())
    fail(errc::invalid, "this ", backend_label(id),
         " context has no device that the program can use");
  context result(devices, on_error);
  impl_access::get(result)->runners = std::move(runners);
  return result;
}

queue adopt_queue(backend id, native_handle handle, const context &ctx,
                  const async_handler &on_error) {
  const context_impl &owner = context_of(id, ctx);
  for (device_impl *dev : owner.devices) {
    device_impl &runner = owner.runner_of(*dev);
    auto commands = runner.adopt_stream(from_handle<void *>(handle));
    if (!commands)
      continue;
    const property_list in_order{property::queue::in_order()};
    auto impl =
        queue_impl::create(impl_access::get(ctx), runner, std::move(commands),
                           on_error, in_order.bits());
    impl->line().expose();
    return impl_access::make<queue>(std::move(impl), in_order);
  }
  // HIP has no contexts of its own.
  if (id == backend::ext_oneapi_hip)
    fail(errc::invalid, "this hip stream belongs to no device of the context "
                        "given; call hipSetDevice with what get_native gives "
                        "for one, then create the stream");
  fail(errc::invalid, "this ", backend_label(id),
       " queue was not created in the context given; make it in the one that "
       "get_native gives, or give the one that make_context does");
}

event adopt_event(backend id, native_span handles, const context &ctx) {
  device_impl &dev = any_device_of(context_of(id, ctx));
  std::vector<void *> natives;
  for (native_handle each : handles)
    natives.push_back(from_handle<void *>(each));
  if (std::count(natives.begin(), natives.end(), nullptr) != 0)
    fail(errc::invalid, "make_event was given a null event");

  auto impl = std::make_shared<event_impl>(/*is_held_back=*/false);
  impl->where = {std::make_shared<timeline>(dev, dev.adopt_marker(natives)),
                 natives.empty() ? 0U : 1U};
  return impl_access::make<event>(std::move(impl));
}

} // namespace sycl::detail
