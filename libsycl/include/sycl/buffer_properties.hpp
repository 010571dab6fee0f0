// The properties of a buffer that carry a value.

#ifndef SYCL_BUFFER_PROPERTIES_HPP
#define SYCL_BUFFER_PROPERTIES_HPP

#include <sycl/context.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/properties.hpp>

#include <mutex>
#include <utility>

namespace sycl::property::buffer {

class SCYTHE_EXPORT use_mutex
    : public detail::flag_property<16, detail::buffer_base> {
public:
  use_mutex(std::mutex &mutex) noexcept : mutex_(&mutex) {}

  std::mutex *get_mutex_ptr() const noexcept { return mutex_; }

  detail::property_set add_to(detail::property_set others) const;
  static use_mutex read_from(detail::property_set properties);

private:
  std::mutex *mutex_;
};

class SCYTHE_EXPORT context_bound
    : public detail::flag_property<17, detail::buffer_base> {
public:
  context_bound(context bound) noexcept : context_(std::move(bound)) {}

  context get_context() const { return context_; }

  detail::property_set add_to(detail::property_set others) const;
  static context_bound read_from(detail::property_set properties);

private:
  context context_;
};

} // namespace sycl::property::buffer

#endif
