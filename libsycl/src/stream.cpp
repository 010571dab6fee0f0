#include "src/command_group.hpp"
#include "src/completion.hpp"
#include "src/device_memory.hpp"
#include "src/stream_printer.hpp"
#include "src/support.hpp"

#include <sycl/handler.hpp>
#include <sycl/stream.hpp>

#include <algorithm>
#include <atomic>
#include <cstdio>

namespace sycl {
namespace detail {

/// An entry for each character, and two for a manipulator of its own.
static std::uint32_t capacity_for(std::size_t characters) {
  constexpr std::size_t most_characters = std::size_t{2} << 20;
  return 3 * std::min(characters, most_characters) + 256;
}

static void print(stream_log &log, std::size_t size) {
  std::string text = format_stream(log.entries(), log.capacity);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  if (log.has_overflowed != 0)
    warn("a kernel wrote more than its sycl::stream of ", size,
         " bytes holds, and the rest is lost");
}

} // namespace detail

void stream::open(handler &cgh) {
  using detail::stream_log;
  static std::atomic<std::size_t> streams = 0;
  serial_ = ++streams;

  detail::command_group &group = *cgh.group_;
  detail::device_impl &dev = group.device();
  std::uint32_t capacity = detail::capacity_for(size_);
  std::shared_ptr<void> used = detail::allocate_counter(dev, "a sycl::stream");
  void *memory = detail::allocate_for_output(
      dev, sizeof(stream_log) + capacity * sizeof(detail::stream_entry),
      "a sycl::stream");
  log_ = new (memory)
      stream_log{static_cast<std::uint32_t *>(used.get()), capacity, 0};
  std::fill_n(log_->entries(), capacity, detail::stream_entry{});

  std::shared_ptr<stream_log> log(log_, [&dev](stream_log *gone) {
    dev.deallocate(usm::alloc::host, gone);
  });
  group.completions.push_back(std::make_shared<detail::completion>(
      [log, used, size = size_] { detail::print(*log, size); }));
}

} // namespace sycl
