// The asynchronous errors of one queue, and their way to its handler.

#ifndef LIBSYCL_SRC_ASYNC_ERRORS_HPP
#define LIBSYCL_SRC_ASYNC_ERRORS_HPP

#include "src/os.hpp"

#include <sycl/exception.hpp>

#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace sycl::detail {

/// A pointer to it shares the ownership of its queue.
class async_errors {
public:
  using list = std::vector<std::shared_ptr<async_errors>>;

  explicit async_errors(async_handler on_error)
      : on_error_(std::move(on_error)) {}

  bool has_handler() const { return static_cast<bool>(on_error_); }
  void add(std::exception_ptr error);
  /// Passes them to the handler. With none, it prints them and terminates.
  void report();

  /// Calls `wait()`. What that throws is for the handler, if the user gave one.
  template <class Wait>
  void catch_device_failure(Wait wait) {
    try {
      wait();
    } catch (const exception &) {
      if (!has_handler())
        throw;
      add(std::current_exception());
    }
  }

  /// A command of this queue depends on one of the other.
  void note_upstream(const std::weak_ptr<async_errors> &other);
  /// Adds \p start, and all that lie upstream of it, unless they are in \p
  /// found.
  static void list_with_upstream(const std::shared_ptr<async_errors> &start,
                                 list &found);

private:
  const async_handler on_error_;
  os::mutex mutex_;
  std::vector<std::exception_ptr> errors_;
  std::vector<std::weak_ptr<async_errors>> upstream_;
};

std::string describe_error(const std::exception_ptr &error);

} // namespace sycl::detail

#endif
