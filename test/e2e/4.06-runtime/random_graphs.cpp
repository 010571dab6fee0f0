// Random graphs of commands over several queues give what they would if run in
// sequence. The arguments are the first seed and the number of graphs.

// RUN: %{build} -Xarch_host -O0 %if windows %{ -femulated-tls %} -o %t.out
// RUN: %{run} %t.out 0 60

// Each graph then draws its queues from all devices.
// RUN: %{run-unfiltered-devices} %t.out 60 60

#include "check.hpp"
#include "watchdog.hpp"

#include <sycl/sycl.hpp>

// After the above, which can then be precompiled.
#include "Inputs/graph_generator.hpp"

#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

namespace {

using namespace graph;
using sycl::access_mode;
using sycl::target;
using matrix = sycl::buffer<word, 2>;

/// Memory that is no buffer's, or a host accessor's.
struct rows_at {
  word *start = nullptr;
  std::size_t pitch = 0;

  word &operator[](sycl::id<2> at) const {
    return start[at[0] * pitch + at[1]];
  }
};

/// A kernel, and a task for the host. It has one source and one destination,
/// and a member for each form of those, since one kernel builds faster than
/// six.
template <target Target>
struct mixer {
  explicit mixer(const step &each)
      : shape(each.height, each.width), salt(each.salt),
        reads_old(each.how == mode::read_write), dawdles(each.dawdles) {}

  void operator()(sycl::id<2> at) const {
    for (volatile int left = dawdles && at == sycl::id<2>() ? 20'000 : 0;
         left != 0;)
      left = left - 1;
    word &result = to.start          ? to[at]
                   : written.empty() ? updated[at]
                                     : written[at];
    result =
        mix(reads_old ? result : 0, from.start ? from[at] : read[at], salt);
  }

  void run_on_host() const {
    if (dawdles)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    for (std::size_t i = 0; i < shape.size(); ++i)
      (*this)({i / shape[1], i % shape[1]});
  }

  sycl::range<2> shape;
  word salt;
  bool reads_old;
  bool dawdles;
  rows_at from;
  sycl::accessor<word, 2, access_mode::read, Target> read;
  rows_at to;
  sycl::accessor<word, 2, access_mode::write, Target> written;
  sycl::accessor<word, 2, access_mode::read_write, Target> updated;
};

struct context_pair {
  sycl::device device;
  sycl::context usual = sycl::queue(device).get_context();
  sycl::context own{device};
};

class runner {
public:
  runner(const program &graph, const std::vector<context_pair> &devices)
      : graph_(graph), memories_(graph.memories.size()),
        events_(graph.steps.size()) {
    for (const queue_spec &each : graph.queues) {
      const context_pair &home = devices[each.device];
      queues_.emplace_back(each.has_own_context ? home.own : home.usual,
                           home.device, properties_of(each));
    }
    for (std::size_t i = 0; i < memories_.size(); ++i) {
      memories_[i].data = graph.memories[i].initial;
      create(i);
    }
  }

  /// What each memory holds in the end.
  std::vector<words> run() {
    for (std::size_t i = 0; i < graph_.steps.size(); ++i)
      if (sycl::event event = perform(graph_.steps[i]);
          graph_.steps[i].keeps_event)
        events_[i] = event;
    // First, so that they have to wait by themselves.
    for (memory &each : memories_)
      each.buffer.reset();
    for (sycl::queue &each : queues_)
      each.wait_and_throw();

    std::vector<words> contents;
    for (std::size_t i = 0; i < memories_.size(); ++i) {
      memory &each = memories_[i];
      if (graph_.memories[i].where == space::usm) {
        sycl::queue &home = queues_[graph_.memories[i].queue];
        home.copy(each.pointer, each.data.data(), each.data.size()).wait();
        sycl::free(each.pointer, home);
      }
      contents.push_back(std::move(each.data));
    }
    return contents;
  }

private:
  struct memory {
    words data;
    std::mutex mutex;
    std::optional<matrix> buffer;
    word *pointer = nullptr;
  };

  static sycl::property_list properties_of(const queue_spec &wanted) {
    using namespace sycl::property::queue;
    if (wanted.is_in_order && wanted.is_profiled)
      return {in_order(), enable_profiling()};
    if (wanted.is_in_order)
      return {in_order()};
    return wanted.is_profiled ? sycl::property_list{enable_profiling()}
                              : sycl::property_list{};
  }

  static matrix make_buffer(memory &from, backing how) {
    const sycl::range<2> shape(from.data.size() / columns, columns);
    if (how == backing::user_data)
      return {from.data.data(), shape};
    if (how == backing::mutex)
      return {from.data.data(), shape,
              sycl::property::buffer::use_mutex(from.mutex)};
    if (how == backing::const_data)
      return {std::as_const(from.data).data(), shape};
    if (how == backing::iterators)
      return sycl::buffer<word>(from.data.begin(), from.data.end())
          .reinterpret<word, 2>(shape);
    matrix made(shape);
    std::copy(from.data.begin(), from.data.end(),
              sycl::host_accessor(made, sycl::no_init).begin());
    return made;
  }

  void create(std::size_t index) {
    const memory_spec &spec = graph_.memories[index];
    memory &made = memories_[index];
    made.pointer = made.data.data();
    if (spec.where == space::buffer) {
      made.buffer = make_buffer(made, spec.backed_by);
      made.buffer->set_final_data(made.data.data());
      made.buffer->set_write_back();
    } else if (spec.where == space::usm) {
      sycl::queue &home = queues_[spec.queue];
      bool can_share =
          home.get_device().has(sycl::aspect::usm_shared_allocations);
      made.pointer = sycl::malloc<word>(
          made.data.size(), home,
          spec.kind == usm_kind::device ? sycl::usm::alloc::device
          : spec.kind == usm_kind::shared && can_share
              ? sycl::usm::alloc::shared
              : sycl::usm::alloc::host);
      home.copy(made.data.data(), made.pointer, made.data.size()).wait();
    }
  }

  /// Null for a buffer.
  rows_at pointer_to(const step &user, const operand &of) {
    if (of.where == space::buffer)
      return {};
    return {memories_[of.memory].pointer + of.offset, user.width};
  }

  /// \p cgh is a handler, or absent for a host accessor or a placeholder.
  template <class Accessor, class... Handler>
  Accessor access(const step &user, const operand &of, Handler &...cgh) {
    matrix view = *memories_[of.memory].buffer;
    if (of.rows != view.get_range()[0])
      view = matrix(view, {of.first_row, 0}, {of.rows, columns});
    sycl::property_list properties;
    if (&of == &user.to && (user.how == mode::write_no_init ||
                            user.how == mode::read_write_no_init))
      properties = {sycl::no_init};
    if (user.size() == view.size())
      return Accessor(view, cgh..., properties);
    return Accessor(view, cgh..., sycl::range(user.height, user.width),
                    sycl::id(of.offset / columns, of.offset % columns),
                    properties);
  }

  template <access_mode Mode, target Target = target::device>
  auto require(sycl::handler &cgh, const step &user, const operand &of) {
    using accessor = sycl::accessor<word, 2, Mode, Target>;
    // A placeholder does not keep a sub-buffer alive.
    if (!of.is_placeholder ||
        of.rows != memories_[of.memory].buffer->get_range()[0])
      return access<accessor>(user, of, cgh);
    auto placeholder = access<accessor>(user, of);
    cgh.require(placeholder);
    return placeholder;
  }

  /// With no accessors.
  template <target Target = target::device>
  mixer<Target> mixer_for(const step &each) {
    mixer<Target> work(each);
    work.from = pointer_to(each, each.from);
    work.to = pointer_to(each, each.to);
    return work;
  }

  template <target Target = target::device>
  mixer<Target> mixer_for(sycl::handler &cgh, const step &each) {
    mixer<Target> work = mixer_for<Target>(each);
    if (!work.from.start)
      work.read = require<access_mode::read, Target>(cgh, each, each.from);
    if (work.to.start)
      return work;
    if (each.how == mode::write || each.how == mode::write_no_init)
      work.written = require<access_mode::write, Target>(cgh, each, each.to);
    else
      work.updated =
          require<access_mode::read_write, Target>(cgh, each, each.to);
    return work;
  }

  /// A copy or a fill, into a buffer.
  template <access_mode Mode>
  void overwrite(sycl::handler &cgh, const step &each) {
    auto to = require<Mode>(cgh, each, each.to);
    if (each.what == action::fill)
      cgh.fill(to, each.salt);
    else if (each.from.where == space::buffer)
      cgh.copy(require<access_mode::read>(cgh, each, each.from), to);
    else
      cgh.copy(pointer_to(each, each.from).start, to);
  }

  void copy_or_fill(sycl::handler &cgh, const step &each) {
    if (word *to = pointer_to(each, each.to).start) {
      if (each.what == action::fill)
        cgh.fill(to, each.salt, each.size());
      else if (const word *from = pointer_to(each, each.from).start)
        cgh.memcpy(to, from, each.size() * sizeof(word));
      else
        cgh.copy(require<access_mode::read>(cgh, each, each.from), to);
    } else if (each.how == mode::discard_write) {
      overwrite<access_mode::discard_write>(cgh, each);
    } else if (each.how == mode::discard_read_write) {
      overwrite<access_mode::discard_read_write>(cgh, each);
    } else {
      overwrite<access_mode::write>(cgh, each);
    }
  }

  void describe(sycl::handler &cgh, const step &each) {
    switch (each.what) {
    case action::kernel:
      return cgh.parallel_for(sycl::range(each.height, each.width),
                              mixer_for(cgh, each));
    case action::host_task:
      return cgh.host_task([work = mixer_for<target::host_task>(cgh, each)] {
        work.run_on_host();
      });
    case action::device_task:
      return cgh.host_task(
          [work = mixer_for(cgh, each)] { work.run_on_host(); });
    case action::copy:
    case action::fill:
      return copy_or_fill(cgh, each);
    case action::update_host:
      return cgh.update_host(require<access_mode::read>(cgh, each, each.from));
    case action::gate: {
      auto opener = std::make_shared<std::promise<void>>();
      held_.emplace_back([opener] { opener->set_value(); });
      return cgh.host_task([opened = opener->get_future()] { opened.wait(); });
    }
    default:
      return;
    }
  }

  /// Makes the accessor now, and gives what uses it.
  std::function<void()> access_on_host(const step &each) {
    auto later = [&](auto accessor, rows_at mixer<target::device>::*role) {
      auto work = mixer_for(each);
      work.*role = {const_cast<word *>(&accessor[sycl::id<2>()]), columns};
      return [accessor, work] { work.run_on_host(); };
    };
    if (each.to.where == space::buffer)
      return later(access<sycl::host_accessor<word, 2>>(each, each.to),
                   &mixer<target::device>::to);
    return later(access<sycl::host_accessor<word, 2, access_mode::read>>(
                     each, each.from),
                 &mixer<target::device>::from);
  }

  void perform_on_host(const step &each,
                       const std::vector<sycl::event> &named) {
    switch (each.what) {
    case action::host_access:
      return access_on_host(each)();
    case action::held_access:
      return held_.push_back(access_on_host(each));
    case action::release:
      for (; !held_.empty(); held_.pop_back())
        held_.back()();
      return;
    case action::wait_for_events:
      return sycl::event::wait(named);
    case action::wait_for_queue:
      return queues_[each.queue].wait();
    case action::poll_events:
      for (const sycl::event &event : named)
        event.get_info<sycl::info::event::command_execution_status>();
      return;
    default:
      memories_[each.from.memory].buffer.reset();
      memories_[each.to.memory].data = memories_[each.from.memory].data;
      return create(each.from.memory);
    }
  }

  sycl::event perform(const step &each) {
    sycl::queue &queue = queues_[each.queue];
    std::vector<sycl::event> named;
    named.reserve(each.after.size());
    for (std::size_t earlier : each.after)
      named.push_back(events_[earlier]);

    if (each.what > action::gate) {
      perform_on_host(each, named);
      return {};
    }
    if (each.what == action::barrier)
      return queue.ext_oneapi_submit_barrier();
    if (each.what == action::partial_barrier)
      return queue.ext_oneapi_submit_barrier(named);
    if (each.what == action::memset)
      return queue.memset(pointer_to(each, each.to).start,
                          static_cast<int>(each.salt & 0xff),
                          each.size() * sizeof(word), named);
    // The queue's shortcut has a path of its own through the runtime.
    if (each.what == action::kernel && each.from.where == space::usm &&
        each.to.where == space::usm && each.salt % 4 != 0)
      return queue.parallel_for(sycl::range(each.height, each.width), named,
                                mixer_for(each));
    return queue.submit([&](sycl::handler &cgh) {
      cgh.depends_on(named);
      describe(cgh, each);
    });
  }

  const program &graph_;
  std::vector<sycl::queue> queues_;
  std::vector<memory> memories_;
  std::vector<sycl::event> events_;
  /// What the next release does.
  std::vector<std::function<void()>> held_;
};

std::atomic<unsigned> seed;

} // namespace

int main(int argc, char **argv) {
  CHECK(argc == 3);
  const unsigned first = std::stoul(argv[1]);
  const unsigned count = std::stoul(argv[2]);
  std::vector<context_pair> devices;
  for (const sycl::device &each : sycl::device::get_devices())
    if (sycl::is_compatible<mixer<target::device>>(each))
      devices.push_back({each});
  CHECK(!devices.empty());

  test::watch("graph", seed);
  std::size_t steps = 0;
  unsigned wrong = 0;
  for (seed = first; seed != first + count; ++seed) {
    const program graph = generator(seed, devices.size()).result();
    steps += graph.steps.size();
    if (runner(graph, devices).run() != run_in_sequence(graph)) {
      std::printf("graph %u differs from its run in sequence\n", seed.load());
      ++wrong;
    }
  }
  std::printf("%u graphs of %zu steps in all on %zu devices: %u wrong\n", count,
              steps, devices.size(), wrong);
  return wrong != 0;
}
