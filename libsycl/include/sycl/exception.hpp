// Error codes, sycl::exception and asynchronous error handlers.

#ifndef SYCL_EXCEPTION_HPP
#define SYCL_EXCEPTION_HPP

#include <sycl/detail/export.hpp>

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace sycl {

class context;

enum class errc : int {
  success = 0,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

SCYTHE_EXPORT const std::error_category &sycl_category() noexcept;
SCYTHE_EXPORT std::error_code make_error_code(errc code) noexcept;

} // namespace sycl

template <>
struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

class SCYTHE_EXPORT exception : public virtual std::exception {
public:
  exception(std::error_code code, const std::string &message = {});
  exception(int value, const std::error_category &category,
            const std::string &message = {});
  exception(context ctx, std::error_code code, const std::string &message = {});
  exception(context ctx, int value, const std::error_category &category,
            const std::string &message = {});
  exception(const exception &) noexcept = default;
  exception &operator=(const exception &) noexcept = default;
  ~exception() override;

  const std::error_code &code() const noexcept;
  const std::error_category &category() const noexcept;
  const char *what() const noexcept override;
  bool has_context() const noexcept;
  context get_context() const;

private:
  struct state;
  std::shared_ptr<const state> state_;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using iterator = const value_type *;
  using const_iterator = const value_type *;

  exception_list() = default;
  explicit exception_list(std::vector<value_type> errors)
      : errors_(std::move(errors)) {}

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.data(); }
  iterator end() const { return begin() + size(); }

private:
  std::vector<value_type> errors_;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {

/// Lets templates report errors in programs built with -fno-exceptions.
[[noreturn]] SCYTHE_EXPORT void throw_error(errc code, const char *message);

} // namespace detail
} // namespace sycl

#endif
