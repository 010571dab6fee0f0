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
#include <utility>

namespace sycl {

class context;

namespace detail {
struct impl_access;
} // namespace detail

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
  exception(std::error_code code, const char *message = "");
  exception(const context &ctx, std::error_code code, const char *message = "");

  // Inline, because libstdc++ has two kinds of std::string.
  exception(std::error_code code, const std::string &message)
      : exception(code, message.c_str()) {}
  exception(const context &ctx, std::error_code code,
            const std::string &message)
      : exception(ctx, code, message.c_str()) {}
  exception(int value, const std::error_category &category,
            const std::string &message = {})
      : exception(std::error_code(value, category), message) {}
  exception(const context &ctx, int value, const std::error_category &category,
            const std::string &message = {})
      : exception(ctx, std::error_code(value, category), message) {}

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

  size_type size() const { return size_; }
  iterator begin() const { return first_.get(); }
  iterator end() const { return begin() + size(); }

private:
  friend struct detail::impl_access;
  exception_list(std::shared_ptr<const value_type> first, size_type size)
      : first_(std::move(first)), size_(size) {}

  std::shared_ptr<const value_type> first_;
  size_type size_ = 0;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {

/// Lets templates report errors in programs built with -fno-exceptions.
[[noreturn]] SCYTHE_EXPORT void throw_error(errc code, const char *message);

} // namespace detail
} // namespace sycl

#endif
