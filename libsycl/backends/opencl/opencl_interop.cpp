// The interoperability that only OpenCL has.

#include "backends/opencl/opencl_memory.hpp"
#include "src/context_impl.hpp"
#include "src/immortal.hpp"
#include "src/interop.hpp"
#include "src/kernel_impl.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <sycl/backend/opencl.hpp>
#include <sycl/kernel_bundle.hpp>

#include <algorithm>
#include <list>
#include <set>

namespace sycl {
namespace detail {
namespace {

using opencl::api;
namespace cl = opencl::cl;

/// The host memory of a buffer that make_buffer has made.
class adopted_memory {
public:
  adopted_memory(opencl::handle existing, device_impl &dev,
                 std::size_t alignment)
      : object(existing), stream_(dev.make_stream(/*timed=*/false)),
        block_(new char[object.bytes() + alignment]),
        copy(aligned_within(block_.get(), alignment)) {
    object.read(*stream_, copy);
    stream_->synchronize();
  }

  void copy_back() noexcept {
    try {
      if (opencl::has_shut_down())
        return;
      object.write(*stream_, copy);
      stream_->synchronize();
    } catch (const exception &error) {
      warn("cannot write a buffer back to its cl_mem: ", error.what());
    }
  }

  const opencl::memory_object object;

private:
  const std::unique_ptr<stream> stream_;
  const std::unique_ptr<char[]> block_;

public:
  void *const copy;
  const void *adopter = nullptr;
};

struct adoptions {
  os::mutex mutex;
  std::list<adopted_memory> all;
};

/// One for each device of its bundle that can run it.
std::vector<void *> functions_of(kernel_impl &object) {
  if (object.foreign)
    return {object.foreign->native()};
  std::vector<void *> functions;
  for (device_impl *dev : object.bundle.devices)
    if (is_compatible(object.identity, *dev)) {
      device_impl &runner = object.bundle.context->runner_of(*dev);
      functions.push_back(runner.native_function(*object.on(runner).native));
    }
  return functions;
}

template <class Query>
std::uint32_t count_of(Query query, void *object, int what) {
  return opencl::query_value<std::uint32_t>(query, object, what);
}

} // namespace

std::shared_ptr<void> adopt_memory(native_handle handle, const context &ctx,
                                   const event &available,
                                   std::size_t alignment, std::size_t &bytes) {
  require_backend(backend::opencl, ctx.get_backend(), "context");
  const context_impl &owner = *impl_access::get(ctx);
  device_impl &dev = owner.runner_of(*owner.devices.front());
  void *existing = from_handle<void *>(handle);
  if (opencl::query_value<void *>(api().memory_info, existing,
                                  cl::memory_context) != dev.native_context())
    fail(errc::invalid, "the cl_mem was not created in the context given");
  available.wait();

  std::list<adopted_memory> made;
  auto place = made.emplace(made.end(), existing, dev, alignment);
  bytes = place->object.bytes();
  auto &known = immortal<adoptions>();
  std::lock_guard lock(known.mutex);
  known.all.splice(known.all.end(), made);
  return {place->copy, [place, &known](void *) {
            place->copy_back();
            std::list<adopted_memory> ended;
            std::lock_guard lock(known.mutex);
            ended.splice(ended.end(), known.all, place);
          }};
}

void name_adopter(const void *copy, const buffer_base &adopter) {
  auto &known = immortal<adoptions>();
  std::lock_guard lock(known.mutex);
  for (adopted_memory &each : known.all)
    if (each.copy == copy)
      each.adopter = impl_access::get(adopter).get();
}

void list_native(backend, const buffer_base &object, native_sink handles) {
  auto &known = immortal<adoptions>();
  std::lock_guard lock(known.mutex);
  for (const adopted_memory &each : known.all)
    if (each.adopter == impl_access::get(object).get()) {
      opencl::check(api().retain_memory(each.object.native()),
                    "retain a cl_mem");
      handles.append(to_handle(each.object.native()));
    }
}

void list_native(backend id, const kernel &object, native_sink handles) {
  require_backend(id, object.get_backend(), "kernel");
  void *function = functions_of(*impl_access::get(object)).at(0);
  opencl::check(api().retain_kernel(function), "retain a kernel");
  handles.append(to_handle(function));
}

void list_native(backend id, const bundle_base &object, native_sink handles) {
  require_backend(id, object.get_backend(), "kernel bundle");
  std::set<void *> programs;
  for (const opencl::user_program &each :
       impl_access::get(object)->foreign_programs)
    programs.insert(each.get());
  for (auto &each : impl_access::get(object)->kernels)
    for (void *function : functions_of(each.second))
      programs.insert(opencl::query_value<void *>(
          api().kernel_object_info, function, cl::kernel_program));
  std::vector<opencl::owned> shares;
  shares.reserve(programs.size());
  for (void *each : programs)
    shares.push_back(
        opencl::retained(each, api().retain_program, api().release_program));
  for (opencl::owned &each : shares)
    handles.append(to_handle(each.release()));
}

std::shared_ptr<bundle_impl>
adopt_program(native_handle handle, const context &ctx, bundle_state state) {
  require_backend(backend::opencl, ctx.get_backend(), "context");
  const std::shared_ptr<context_impl> &owner = impl_access::get(ctx);
  auto bundle = std::make_shared<bundle_impl>(state, owner, owner->devices);
  bundle->foreign_programs = opencl::advance_programs(
      {opencl::share_program(from_handle<void *>(handle), *owner)}, state);
  return bundle;
}

kernel adopt_kernel(native_handle handle, const context &ctx) {
  require_backend(backend::opencl, ctx.get_backend(), "context");
  struct adopted_kernel {
    adopted_kernel(const std::shared_ptr<opencl::user_kernel> &function,
                   const context &owner)
        : identity{{}, function->name(), function->name(), false, {}, {}},
          bundle(adopt_program(to_handle(function->program()), owner,
                               bundle_state::executable)),
          object(identity, *bundle) {
      object.foreign = function;
    }

    kernel_identity identity;
    std::shared_ptr<bundle_impl> bundle;
    kernel_impl object;
  };
  auto made = std::make_shared<adopted_kernel>(
      std::make_shared<opencl::user_kernel>(from_handle<void *>(handle),
                                            *impl_access::get(ctx)),
      ctx);
  return impl_access::make<kernel>(
      std::shared_ptr<kernel_impl>(made, &made->object));
}

bool has_opencl_extension(const platform &object, const char *name) {
  require_backend(backend::opencl, object.get_backend(), "platform");
  std::string names =
      opencl::query_text(api().platform_info, impl_access::get(object)->native,
                         cl::platform_extensions);
  return concat(" ", names, " ").find(concat(" ", name, " ")) !=
         std::string::npos;
}

bool has_opencl_extension(const device &object, const char *name) {
  require_backend(backend::opencl, object.get_backend(), "device");
  return object.has_extension(name);
}

} // namespace detail

#define SCYTHE_REFERENCE_COUNT(Object, kind)                                   \
  std::uint32_t opencl::get_reference_count(Object *object) {                  \
    return detail::count_of(detail::api().kind##_info, object,                 \
                            detail::cl::kind##_references);                    \
  }
SCYTHE_REFERENCE_COUNT(_cl_device_id, device)
SCYTHE_REFERENCE_COUNT(_cl_context, context)
SCYTHE_REFERENCE_COUNT(_cl_command_queue, queue)
SCYTHE_REFERENCE_COUNT(_cl_event, event)
SCYTHE_REFERENCE_COUNT(_cl_mem, memory)
SCYTHE_REFERENCE_COUNT(_cl_program, program)
SCYTHE_REFERENCE_COUNT(_cl_kernel, kernel_object)
#undef SCYTHE_REFERENCE_COUNT

std::int32_t opencl::get_error_code(const exception &error) noexcept {
  return detail::opencl::error_named_in(error.what());
}

} // namespace sycl
