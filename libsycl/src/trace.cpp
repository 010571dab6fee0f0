#include "src/trace.hpp"

#include "src/immortal.hpp"
#include "src/options.hpp"
#include "src/per_process.hpp"
#include "src/support.hpp"
#include "src/trace_file.hpp"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

namespace sycl::detail {
namespace {

/// Perfetto wants the slices of a row apart, even after it has rounded them.
constexpr std::int64_t gap_nanoseconds = 2;

class process_trace {
public:
  /// Throws if it cannot be written.
  trace_file &file() {
    std::lock_guard lock(file_mutex_);
    if (!file_)
      file_ = std::make_unique<trace_file>(options().trace);
    return *file_;
  }

  void add(std::shared_ptr<stream_trace> added) {
    std::lock_guard lock(streams_mutex_);
    // A stream's commands may outlive it.
    auto is_done = [](const std::shared_ptr<stream_trace> &each) {
      return each.use_count() == 1 && each->collect();
    };
    erase_where(streams_, is_done);
    streams_.push_back(std::move(added));
  }

  std::vector<std::shared_ptr<stream_trace>> streams() {
    std::lock_guard lock(streams_mutex_);
    return streams_;
  }

  std::atomic<unsigned> rows = 0;
  std::atomic<unsigned> named_streams = 0;
  std::atomic<bool> is_exiting = false;

private:
  os::mutex file_mutex_;
  std::unique_ptr<trace_file> file_;
  os::mutex streams_mutex_;
  std::vector<std::shared_ptr<stream_trace>> streams_;
};

/// With no float, whose form would depend on the locale.
std::string microseconds(std::int64_t nanoseconds) {
  return concat(nanoseconds / 1000, ".",
                concat(1000 + nanoseconds % 1000).substr(1));
}

} // namespace

bool is_tracing() {
  const std::string &value = options().trace.value;
  return !value.empty() && value != "0";
}

void trace_row::write(const trace_label &label, std::int64_t start,
                      std::int64_t end) {
  auto &process = per_process<process_trace>();
  trace_file &file = process.file();
  if (std::exchange(named_in_, &file) != &file) {
    number_ = ++process.rows;
    file.add(number_, concat(R"("ph":"M","name":"thread_name","args":{"name":)",
                             json_string(name_), "}"));
  }
  file.add(number_,
           concat(R"("ph":"X","cat":")", label.category, R"(","name":)",
                  json_string(label.name), R"(,"ts":)", microseconds(start),
                  R"(,"dur":)", microseconds(end - start), R"(,"args":{)",
                  label.details, "}"));
}

std::shared_ptr<stream_trace>
stream_trace::open(const char *purpose, device_impl &dev, stream &target) {
  if (!is_tracing())
    return nullptr;
  auto &process = per_process<process_trace>();
  process.file();
  auto opened = std::make_shared<stream_trace>(
      concat(backend_label(dev.platform->id), ":", dev.number, " ",
             dev.properties.name, ", ", purpose, " ", ++process.named_streams),
      target);
  process.add(opened);
  return opened;
}

stream_trace::stream_trace(std::string name, stream &target)
    : row_(std::move(name)), latest_(target.record(/*timed=*/true)),
      latest_time_(now_in_nanoseconds()) {}

stream_trace::beginning stream_trace::begin(stream &target) {
  // A forked process opens its own here, where a failure can be thrown.
  per_process<process_trace>().file();
  return {now_in_nanoseconds(), target.record(/*timed=*/true)};
}

void stream_trace::end(stream &target, beginning start, trace_label label) {
  command issued{std::move(label), std::move(start),
                 target.record(/*timed=*/true)};
  {
    std::lock_guard lock(mutex_);
    in_flight_.push_back(std::move(issued));
  }
  write_commands(/*waits=*/per_process<process_trace>().is_exiting);
}

void stream_trace::write_timed(command &ended) {
  marker &first = *ended.start.point;
  std::int64_t length =
      std::max<std::int64_t>(ended.end->nanoseconds_since(first), 0);
  // The clocks drift apart, but the host knows when a command cannot have run.
  std::int64_t start =
      std::max({std::min(latest_time_ + first.nanoseconds_since(*latest_),
                         now_in_nanoseconds() - length),
                ended.start.issued, latest_time_ + gap_nanoseconds});
  latest_ = std::move(ended.end);
  latest_time_ = start + length;
  row_.write(ended.label, start, latest_time_);
}

bool stream_trace::write_commands(bool waits) noexcept {
  for (std::unique_lock lock(mutex_); !in_flight_.empty();
       in_flight_.pop_front()) {
    command &oldest = in_flight_.front();
    try {
      if (waits)
        oldest.end->wait();
      else if (!oldest.end->is_reached())
        return false;
      write_timed(oldest);
    } catch (const exception &error) {
      // The device has failed, or the user's stream keeps no times.
      std::string &details = oldest.label.details;
      details += concat(details.empty() ? "" : ",", R"("untimed":)",
                        json_string(error.what()));
      latest_time_ =
          std::max(oldest.start.issued, latest_time_ + gap_nanoseconds);
      row_.write(oldest.label, latest_time_, latest_time_);
    }
  }
  return true;
}

void trace_on_thread(const trace_label &label, std::int64_t start) {
  // On the heap, since a thread may outlive its variables' destructors.
  struct thread_rows {
    os::table_mutex mutex;
    std::deque<trace_row> all;
  };
  static thread_local trace_row *own = nullptr;
  std::int64_t end = now_in_nanoseconds();
  if (!own) {
    auto &rows = immortal<thread_rows>();
    std::lock_guard lock(rows.mutex);
    own = &rows.all.emplace_back(concat("host thread ", rows.all.size() + 1));
  }
  own->write(label, start, end);
}

void finish_trace() {
  if (!is_tracing())
    return;
  auto &process = per_process<process_trace>();
  process.is_exiting = true;
  for (const std::shared_ptr<stream_trace> &each : process.streams())
    each->finish();
}

} // namespace sycl::detail
