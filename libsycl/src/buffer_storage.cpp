#include "src/buffer_storage.hpp"

#include "src/abandoned_work.hpp"
#include "src/immortal.hpp"
#include "src/support.hpp"
#include "src/trace_labels.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <new>

namespace sycl::detail {
namespace {

using run = current_bytes::run;

/// For downloads that must not queue up behind the user's later commands.
std::shared_ptr<timeline> transfer_timeline(device_impl &dev) {
  struct transfer_timelines {
    os::table_mutex mutex;
    std::map<device_impl *, std::shared_ptr<timeline>> of;
  };
  auto &all = immortal<transfer_timelines>();
  std::lock_guard lock(all.mutex);
  std::shared_ptr<timeline> &line = all.of[&dev];
  if (!line)
    line = std::make_shared<timeline>(dev, dev.make_stream(is_tracing()),
                                      "downloads");
  return line;
}

/// Gives its ticket. \p name is for the trace.
std::uint64_t enqueue_copy(timeline &line, char *destination,
                           const char *source, std::size_t bytes,
                           const char *name) {
  return line.enqueue([&](stream &target) {
    if (!line.trace())
      return target.copy(destination, source, bytes);
    stream_trace::beginning start = stream_trace::begin(target);
    target.copy(destination, source, bytes);
    line.trace()->end(target, std::move(start), label_of_copy(name, bytes));
  });
}

void copy_to_host(char *destination, const char *source, std::size_t bytes,
                  const position &filled) {
  if (!filled.line) {
    std::memcpy(destination, source, bytes);
    return;
  }
  // Straight after the writer if nothing follows it, which saves one wait. A
  // stream that the user has may have more in it, or be gone.
  std::shared_ptr<timeline> line = filled.line;
  if (line->is_exposed() || line->last_ticket() != filled.ticket) {
    line = transfer_timeline(line->device());
    line->order_after(filled);
  }
  line->wait(enqueue_copy(*line, destination, source, bytes, "buffer to host"));
}

} // namespace

buffer_storage::buffer_storage(std::size_t bytes, std::size_t alignment,
                               host_data data)
    : user_data(std::move(data)),
      results_go_to_user_data(user_data.is_writable), bytes_(bytes),
      alignment_(std::max(alignment, allocation_alignment)) {
  if (user_data.address)
    on_host_.add({0, bytes}, {});
}

buffer_storage::~buffer_storage() {
  // In the loader, memory on a device is freed later.
  if (os::is_in_loader() && !host_ && !user_data.owner)
    return;
  // Deferred commands own the storage, so every user has been issued, or is the
  // one that is letting go of it.
  try {
    if (users.wait_for_issued())
      for (copy &each : copies_)
        if (each.memory)
          each.device->deallocate_idle(each.memory.release());
  } catch (const abandoned_work &) {
    // The parent has the buffer too, and sees its commands to the end.
    return;
  } catch (const std::exception &error) {
    warn("a command that used a buffer failed: ", error.what());
  }
}

std::shared_ptr<void> buffer_storage::allocate_on_host() {
  std::shared_ptr<void> memory;
  if (host_allocator && bytes_ != 0) {
    try {
      memory = host_allocator();
    } catch (const std::bad_alloc &) {
      memory = nullptr;
    }
  } else {
    std::align_val_t alignment{alignment_};
    memory = {operator new(bytes_, alignment, std::nothrow),
              [alignment](void *block) { operator delete(block, alignment); }};
    os::prefer_huge_pages(memory.get(), bytes_);
  }
  if (!memory)
    fail(errc::memory_allocation, "cannot allocate ", bytes_,
         " bytes for a buffer on the host");
  return memory;
}

const char *buffer_storage::host_contents() const {
  return host_ ? host_ : static_cast<const char *>(user_data.address);
}

char *buffer_storage::host_address() {
  if (host_)
    return host_;
  // The user's memory serves if the results are to end up there anyway.
  const char *initial = host_contents();
  if (initial &&
      (results_go_to_user_data || must_use_user_data || shares_user_data()))
    return host_ = const_cast<char *>(initial);

  host_memory_ = allocate_on_host();
  host_ = static_cast<char *>(host_memory_.get());
  on_host_.for_each_run({0, bytes_}, [&](run each) {
    if (each.filled)
      std::memcpy(host_ + each.bytes.begin, initial + each.bytes.begin,
                  each.bytes.size());
  });
  return host_;
}

buffer_storage::copy &buffer_storage::copy_on(device_impl &dev) {
  for (copy &each : copies_)
    if (each.device == &dev)
      return each;
  std::size_t padding = alignment_ - allocation_alignment;
  device_memory memory =
      allocate_on(dev, std::max<std::size_t>(bytes_ + padding, 1), "a buffer");
  auto *address = static_cast<char *>(aligned_within(memory.get(), alignment_));
  return copies_.emplace_back(copy{&dev, std::move(memory), address, {}});
}

char *buffer_storage::address_on(device_impl &dev) {
  return dev.properties.runs_on_host ? host_address() : copy_on(dev).address;
}

void buffer_storage::download(byte_range bytes, char *destination,
                              current_bytes &arrived, std::size_t source) {
  if (source == copies_.size())
    return;
  const copy &from = copies_[source];
  from.current.for_each_run(bytes, [&](run each) {
    char *to = destination + (each.bytes.begin - bytes.begin);
    if (!each.filled)
      return download(each.bytes, to, arrived, source + 1);
    copy_to_host(to, from.address + each.bytes.begin, each.bytes.size(),
                 *each.filled);
    arrived.add(each.bytes, {});
  });
}

void buffer_storage::fetch_to_host(byte_range bytes) {
  on_host_.for_each_run(bytes, [&](run each) {
    // Bytes that were never written need no memory on the host.
    auto has_some = [&](const copy &other) {
      run first = other.current.first_run(each.bytes);
      return first.filled || first.bytes.end != each.bytes.end;
    };
    if (!each.filled && std::any_of(copies_.begin(), copies_.end(), has_some))
      download(each.bytes, host_address() + each.bytes.begin, on_host_);
  });
}

void buffer_storage::upload(byte_range bytes, copy &destination,
                            const std::shared_ptr<timeline> &line) {
  position filled{line, enqueue_copy(*line, destination.address + bytes.begin,
                                     host_contents() + bytes.begin,
                                     bytes.size(), "buffer to device")};
  destination.current.add(bytes, filled);
  // The upload reads the host's memory even if its command then fails.
  users.add_command(dependency(filled), {bytes, /*writes=*/false});
}

void buffer_storage::fetch(byte_range bytes,
                           const std::shared_ptr<timeline> &line) {
  if (line->device().properties.runs_on_host)
    return fetch_to_host(bytes);
  copy &local = copy_on(line->device());
  local.current.for_each_run(bytes, [&](run wanted) {
    if (wanted.filled)
      return line->order_after(*wanted.filled);
    fetch_to_host(wanted.bytes);
    on_host_.for_each_run(wanted.bytes, [&](run each) {
      if (each.filled)
        upload(each.bytes, local, line);
    });
  });
}

void buffer_storage::note_host_write(byte_range bytes) {
  was_written = true;
  for (copy &each : copies_)
    each.current.remove(bytes);
  on_host_.add(bytes, {});
}

void buffer_storage::note_write(byte_range bytes, const position &writer) {
  device_impl &dev = writer.line->device();
  if (dev.properties.runs_on_host)
    return note_host_write(bytes);
  was_written = true;
  on_host_.remove(bytes);
  for (copy &each : copies_)
    if (each.device == &dev)
      each.current.add(bytes, writer);
    else
      each.current.remove(bytes);
}

void buffer_storage::read(byte_range bytes, char *destination) {
  current_bytes arrived;
  on_host_.for_each_run(bytes, [&](run each) {
    char *to = destination + (each.bytes.begin - bytes.begin);
    if (!each.filled)
      download(each.bytes, to, arrived);
    else if (const char *from = host_contents() + each.bytes.begin; from != to)
      std::memmove(to, from, each.bytes.size());
  });
}

void buffer_storage::rescue(byte_range bytes) {
  // Not into the user's memory: a buffer that was leaked may have outlived it.
  copy saved{nullptr, nullptr, nullptr, {}};
  on_host_.for_each_run(bytes, [&](run each) {
    if (each.filled)
      return;
    if (!saved.address)
      saved.address = static_cast<char *>(
          rescued_memory_.emplace_back(allocate_on_host()).get());
    download(each.bytes, saved.address + each.bytes.begin, saved.current);
  });
  // First, so that downloads prefer it.
  if (saved.address)
    copies_.insert(copies_.begin(), std::move(saved));
}

} // namespace sycl::detail
