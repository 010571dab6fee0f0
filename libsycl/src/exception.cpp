#include "src/immortal.hpp"
#include "src/support.hpp"

#include <sycl/context.hpp>
#include <sycl/exception.hpp>

#include <iterator>
#include <optional>

namespace sycl {
namespace {

class sycl_error_category final : public std::error_category {
public:
  const char *name() const noexcept override { return "sycl"; }

  std::string message(int value) const override {
    static constexpr const char *texts[] = {"success",
                                            "runtime error",
                                            "kernel error",
                                            "accessor error",
                                            "invalid nd_range",
                                            "event error",
                                            "invalid kernel argument",
                                            "build failure",
                                            "invalid argument",
                                            "memory allocation failure",
                                            "platform error",
                                            "profiling error",
                                            "feature not supported",
                                            "kernel not supported",
                                            "back end mismatch"};
    auto index = static_cast<std::size_t>(value);
    return index < std::size(texts) ? texts[index] : "unknown error";
  }
};

std::string or_description(const char *message, std::error_code code) {
  return message && *message ? message : code.message();
}

} // namespace

const std::error_category &sycl_category() noexcept {
  return detail::immortal<sycl_error_category>();
}

std::error_code make_error_code(errc code) noexcept {
  return {static_cast<int>(code), sycl_category()};
}

struct [[gnu::visibility("hidden")]] exception::state {
  std::error_code code;
  std::string message;
  std::optional<context> source;
};

exception::exception(std::error_code code, const char *message)
    : state_(new state{code, or_description(message, code), std::nullopt}) {}

exception::exception(const context &ctx, std::error_code code,
                     const char *message)
    : state_(new state{code, or_description(message, code), ctx}) {}

exception::~exception() = default;

const std::error_code &exception::code() const noexcept { return state_->code; }

const std::error_category &exception::category() const noexcept {
  return state_->code.category();
}

const char *exception::what() const noexcept { return state_->message.c_str(); }

bool exception::has_context() const noexcept {
  return state_->source.has_value();
}

context exception::get_context() const {
  if (!state_->source)
    detail::fail(errc::invalid, "this exception has no context; check with "
                                "has_context() first");
  return *state_->source;
}

void detail::throw_error(errc code, const char *message) {
  throw exception(code, message);
}

} // namespace sycl
