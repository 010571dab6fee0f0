// A graph of commands as plain data, and what it gives when run in sequence.

#ifndef SCYTHE_TEST_GRAPH_HPP
#define SCYTHE_TEST_GRAPH_HPP

#include <cstddef>
#include <cstdint>
#include <vector>

namespace graph {

using word = std::uint32_t;
using words = std::vector<word>;

/// Of every buffer. Such a row may start a sub-buffer on any device.
constexpr std::size_t columns = 32;

/// Memory in `host` belongs to one step, and so records what that has read.
enum class space { buffer, usm, host };

enum class mode {
  write,
  read_write,
  write_no_init,
  read_write_no_init,
  discard_write,
  discard_read_write,
  count
};

/// Where a step's elements lie.
struct operand {
  space where = space::host;
  std::size_t memory = 0;
  /// The rows of the buffer or sub-buffer that the accessor is made from.
  std::size_t first_row = 0;
  std::size_t rows = 0;
  /// The first element, within those rows or within other memory.
  std::size_t offset = 0;
  bool is_placeholder = false;
};

/// Commands with operands come first, then other commands, then the rest.
enum class action {
  kernel,
  host_task,
  /// With the accessors of a kernel.
  device_task,
  copy,
  fill,
  memset,
  update_host,
  empty_group,
  barrier,
  partial_barrier,
  /// A host task that blocks until the next `release`.
  gate,
  host_access,
  /// Its accessor is used, and destroyed, at the next `release`.
  held_access,
  release,
  wait_for_events,
  wait_for_queue,
  poll_events,
  /// Destroys the source buffer, and makes another of what that wrote back.
  renew_buffer,
};

struct step {
  action what = action::release;
  std::size_t queue = 0;
  operand from;
  operand to;
  /// The shape of both.
  std::size_t height = 0;
  std::size_t width = 0;
  mode how = mode::write;
  word salt = 0;
  /// Makes it slow, so that a command which fails to wait overtakes it.
  bool dawdles = false;
  /// The steps whose events it names.
  std::vector<std::size_t> after;
  /// Most events are dropped at once, and the runtime then reuses them.
  bool keeps_event = false;

  std::size_t size() const { return height * width; }
};

struct queue_spec {
  std::size_t device;
  bool has_own_context;
  bool is_in_order;
  bool is_profiled;
};

enum class backing { user_data, const_data, iterators, none, mutex, count };
enum class usm_kind { device, host, shared, count };

struct memory_spec {
  words initial;
  space where;
  backing backed_by = backing::user_data;
  usm_kind kind = usm_kind::device;
  /// The queue that allocates USM.
  std::size_t queue = 0;
};

struct program {
  std::vector<queue_spec> queues;
  std::vector<memory_spec> memories;
  std::vector<step> steps;
};

/// No two orders of steps give the same result.
inline word mix(word old, word input, word salt) {
  word mixed = (old * 0x9e3779b1 + input) ^ salt;
  return (mixed ^ mixed >> 15) * 0x85ebca6b;
}

inline void apply(const step &each, std::vector<words> &contents) {
  auto at = [&](const operand &of, std::size_t i) -> word & {
    std::size_t pitch = of.where == space::buffer ? columns : each.width;
    return contents[of.memory][of.first_row * columns + of.offset +
                               i / each.width * pitch + i % each.width];
  };
  for (std::size_t i = 0; i < each.size(); ++i) {
    word &target = at(each.to, i);
    if (each.what == action::fill)
      target = each.salt;
    else if (each.what == action::memset)
      target = (each.salt & 0xff) * 0x01010101;
    else if (each.what == action::copy || each.what == action::renew_buffer)
      target = at(each.from, i);
    else if (each.what != action::update_host)
      target = mix(each.how == mode::read_write ? target : 0, at(each.from, i),
                   each.salt);
  }
}

/// What each memory holds in the end.
inline std::vector<words> run_in_sequence(const program &graph) {
  std::vector<words> contents;
  contents.reserve(graph.memories.size());
  for (const memory_spec &each : graph.memories)
    contents.push_back(each.initial);
  for (const step &each : graph.steps)
    apply(each, contents);
  return contents;
}

} // namespace graph

#endif
