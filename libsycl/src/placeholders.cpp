#include "src/placeholders.hpp"

#include "src/buffer_impl.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <atomic>
#include <cstring>
#include <string_view>
#include <unordered_map>

namespace sycl::detail {
namespace {

/// The top 16 bits of an unbound address. The rest is an offset in the buffer.
constexpr std::uint64_t unbound_prefix = 0xB5C7;
constexpr std::uint64_t unbound_base = unbound_prefix << 48;

/// Two members of buffer_view.
struct accessor_words {
  std::uint64_t identity;
  std::uint64_t origin;
};

struct registry {
  os::table_mutex mutex;
  std::unordered_map<std::uint32_t, std::weak_ptr<buffer_impl>> buffers;
  std::uint32_t last_serial = 0;
};

std::atomic<std::size_t> registered_count{0};

} // namespace

std::uint64_t new_accessor_identity() noexcept {
  static std::atomic<std::uint32_t> count{0};
  return static_cast<std::uint32_t>(
      (count.fetch_add(1, std::memory_order_relaxed) + 1) << 8);
}

std::uint64_t new_placeholder_identity(const std::shared_ptr<buffer_impl> &of) {
  auto &all = immortal<registry>();
  std::lock_guard lock(all.mutex);
  while (of->serial == 0) {
    // A large odd step visits every number, and avoids those common in data.
    all.last_serial += 0x9E3779B9;
    if (all.last_serial != 0 && all.buffers.emplace(all.last_serial, of).second)
      of->serial = all.last_serial;
  }
  registered_count = all.buffers.size();
  return std::uint64_t{of->serial} << 32 | new_accessor_identity() |
         placeholder_flag;
}

void *unbound_start() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<void *>(unbound_base);
}

std::shared_ptr<buffer_impl> buffer_of_placeholder(std::uint64_t identity) {
  auto &all = immortal<registry>();
  std::lock_guard lock(all.mutex);
  auto found = all.buffers.find(identity >> 32);
  return found == all.buffers.end() ? nullptr : found->second.lock();
}

void forget_placeholders(const buffer_impl &of) {
  if (of.serial == 0)
    return;
  auto &all = immortal<registry>();
  std::lock_guard lock(all.mutex);
  all.buffers.erase(of.serial);
  registered_count = all.buffers.size();
}

bool placeholders_exist() {
  return registered_count.load(std::memory_order_relaxed) != 0;
}

bool bind_placeholders(
    char *object, std::size_t size,
    const std::function<const void *(std::uint64_t)> &start_of) {
  // Every host is little-endian, so the two words end in the prefix.
  const std::string_view prefix(reinterpret_cast<const char *>(&unbound_prefix),
                                2);
  const std::size_t lead = sizeof(accessor_words) - prefix.size();
  const std::string_view bytes(object, size);
  for (std::size_t at = bytes.find(prefix, lead); at != std::string_view::npos;
       at = bytes.find(prefix, at + 1)) {
    accessor_words words;
    std::memcpy(&words, object + at - lead, sizeof words);
    if ((words.identity & placeholder_flag) == 0)
      continue;
    if (const void *start = start_of(words.identity)) {
      words.origin += reinterpret_cast<std::uintptr_t>(start) - unbound_base;
      std::memcpy(object + at - lead, &words, sizeof words);
    } else if (buffer_of_placeholder(words.identity)) {
      return false;
    }
  }
  return true;
}

void repoint_accessor(char *object, std::size_t size, std::uint64_t identity,
                      const memory_region &before, const void *start) {
  std::uint64_t base = (identity & placeholder_flag) != 0
                           ? unbound_base
                           : reinterpret_cast<std::uintptr_t>(before.start);
  accessor_words words;
  for (std::size_t at = 0; at + sizeof words <= size;
       at += alignof(accessor_words)) {
    std::memcpy(&words, object + at, sizeof words);
    if ((words.identity & ~property::no_init::bit) != identity ||
        words.origin - base > before.bytes())
      continue;
    words.origin += reinterpret_cast<std::uintptr_t>(start) - base;
    std::memcpy(object + at, &words, sizeof words);
  }
}

} // namespace sycl::detail
