// Tells whether a stream may have work in flight, where no driver can be asked.

#ifndef LIBSYCL_SRC_STREAM_PROGRESS_HPP
#define LIBSYCL_SRC_STREAM_PROGRESS_HPP

#include "src/os.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace sycl::detail {

/// Counts a stream's commands, and those that a wait has shown to have ended.
class stream_progress : public std::enable_shared_from_this<stream_progress> {
public:
  /// The commands up to some moment.
  struct mark {
    std::weak_ptr<stream_progress> of;
    std::uint64_t count = 0;

    void note_reached() const;
  };

  /// Lives while a command is put into the stream, whose progress may be null.
  class new_command {
  public:
    explicit new_command(stream_progress *progress) : progress_(progress) {
      if (progress_)
        ++*progress_->unfinished_;
    }
    new_command(const new_command &) = delete;
    new_command &operator=(const new_command &) = delete;
    ~new_command() {
      if (progress_)
        ++progress_->issued_;
    }

  private:
    stream_progress *const progress_;
  };

  using counter = std::atomic<std::uint64_t>;

  /// Several streams may share one count of \p unfinished commands.
  explicit stream_progress(std::shared_ptr<counter> unfinished)
      : unfinished_(std::move(unfinished)) {}

  bool is_idle() const { return *unfinished_ == 0; }
  mark now() { return {weak_from_this(), issued_}; }
  /// The last command waits for \p earlier, which is of another stream.
  void follow(const mark &earlier);

private:
  struct link {
    std::uint64_t count;
    mark earlier;
  };

  void note_ended(std::uint64_t count);

  const std::shared_ptr<counter> unfinished_;
  counter issued_ = 0;
  counter ended_ = 0;

  os::mutex mutex_;
  /// The latest for each other stream.
  std::vector<link> links_;
};

} // namespace sycl::detail

#endif
