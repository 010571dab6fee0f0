#include "src/async_errors.hpp"

#include "src/support.hpp"

#include <sycl/detail/handle.hpp>

#include <algorithm>
#include <utility>

namespace sycl::detail {

std::string describe_error(const std::exception_ptr &error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception &known) {
    return known.what();
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

[[noreturn]] static void default_error_handler(const exception_list &errors) {
  for (const std::exception_ptr &each : errors)
    warn("asynchronous error, and no async_handler: ", describe_error(each));
  std::terminate();
}

void async_errors::add(std::exception_ptr error) {
  std::lock_guard lock(mutex_);
  errors_.push_back(std::move(error));
}

void async_errors::report() {
  std::unique_lock lock(mutex_);
  if (errors_.empty())
    return;
  auto taken = std::make_shared<decltype(errors_)>(std::exchange(errors_, {}));
  lock.unlock();
  auto errors = impl_access::make<exception_list>(
      std::shared_ptr<const std::exception_ptr>(taken, taken->data()),
      taken->size());
  if (!on_error_)
    default_error_handler(errors);
  on_error_(std::move(errors));
}

void async_errors::note_upstream(const std::weak_ptr<async_errors> &other) {
  std::lock_guard lock(mutex_);
  erase_where(upstream_, [&](const std::weak_ptr<async_errors> &known) {
    return known.expired() ||
           (!known.owner_before(other) && !other.owner_before(known));
  });
  upstream_.push_back(other);
}

void async_errors::list_with_upstream(
    const std::shared_ptr<async_errors> &start, list &found) {
  if (!start || std::count(found.begin(), found.end(), start) != 0)
    return;
  found.push_back(start);
  std::unique_lock lock(start->mutex_);
  std::vector<std::weak_ptr<async_errors>> upstream = start->upstream_;
  lock.unlock();
  for (const std::weak_ptr<async_errors> &each : upstream)
    list_with_upstream(each.lock(), found);
}

} // namespace sycl::detail
