// Some of the program's kernels, for some devices, and the values of their
// specialization constants.

#ifndef SYCL_KERNEL_BUNDLE_HPP
#define SYCL_KERNEL_BUNDLE_HPP

#include <sycl/detail/free_function.hpp>
#include <sycl/device_image.hpp>
#include <sycl/kernel.hpp>
#include <sycl/specialization_id.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {
namespace detail {

class SCYTHE_EXPORT bundle_base
    : public handle<bundle_base, std::shared_ptr<bundle_impl>> {
public:
  bool empty() const noexcept;
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept {
    std::vector<device> devices;
    list_devices(devices);
    return devices;
  }

  bool has_kernel(const kernel_id &id) const noexcept;
  bool has_kernel(const kernel_id &id, const device &dev) const noexcept;
  template <class Name>
  bool has_kernel() const noexcept {
    return has_kernel(get_kernel_id<Name>());
  }
  template <class Name>
  bool has_kernel(const device &dev) const noexcept {
    return has_kernel(get_kernel_id<Name>(), dev);
  }
  std::vector<kernel_id> get_kernel_ids() const {
    std::vector<kernel_id> ids;
    list_kernels(ids);
    return ids;
  }

  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept { return false; }
  template <auto &Id>
  bool has_specialization_constant() const noexcept {
    return uses_constant(constant<Id>::key);
  }
  template <auto &Id>
  constant_t<Id> get_specialization_constant() const {
    return constant<Id>::value(find_constant(constant<Id>::key));
  }

protected:
  explicit bundle_base(std::shared_ptr<bundle_impl> impl) noexcept
      : handle(std::move(impl)) {}
  kernel find_kernel(const kernel_id &id) const;
  void set_constant(std::uint64_t key, const void *value, std::size_t bytes);
  /// An array of the device_image of the bundle's state.
  const void *images() const noexcept;
  std::size_t image_count() const noexcept;
  bool equals(const bundle_base &other) const noexcept;

private:
  friend struct bundle_hash;

  std::size_t hash() const noexcept;
  bool uses_constant(std::uint64_t key) const noexcept;
  const void *find_constant(std::uint64_t key) const;
  void list_devices(list_sink<device> devices) const;
  void list_kernels(list_sink<kernel_id> ids) const;
};

struct bundle_hash {
  std::size_t operator()(const bundle_base &bundle) const noexcept {
    return bundle.hash();
  }
};

} // namespace detail

template <bundle_state State>
class kernel_bundle : public detail::bundle_base {
  template <bundle_state Own, bundle_state Wanted>
  using if_state = std::enable_if_t<Own == Wanted, int>;

public:
  using device_image_iterator = const device_image<State> *;

  device_image_iterator begin() const {
    return static_cast<device_image_iterator>(images());
  }
  device_image_iterator end() const { return begin() + image_count(); }

  template <bundle_state Own = State,
            if_state<Own, bundle_state::executable> = 0>
  kernel get_kernel(const kernel_id &id) const {
    return find_kernel(id);
  }
  template <class Name, bundle_state Own = State,
            if_state<Own, bundle_state::executable> = 0>
  kernel get_kernel() const {
    return find_kernel(get_kernel_id<Name>());
  }

  template <auto &Id, bundle_state Own = State,
            if_state<Own, bundle_state::input> = 0>
  void set_specialization_constant(detail::constant_t<Id> value) {
    set_constant(detail::constant<Id>::key, std::addressof(value),
                 sizeof value);
  }

  friend bool operator==(const kernel_bundle &a,
                         const kernel_bundle &b) noexcept {
    return a.equals(b);
  }
  friend bool operator!=(const kernel_bundle &a,
                         const kernel_bundle &b) noexcept {
    return !a.equals(b);
  }

  template <auto *Function>
  detail::if_kernel<Function, bool> ext_oneapi_has_kernel() const {
    return has_kernel(id_of<Function>());
  }
  template <auto *Function>
  detail::if_kernel<Function, bool>
  ext_oneapi_has_kernel(const device &dev) const {
    return has_kernel(id_of<Function>(), dev);
  }
  template <auto *Function>
  detail::if_kernel<Function, kernel> ext_oneapi_get_kernel() const {
    return get_kernel(id_of<Function>());
  }

private:
  friend struct detail::impl_access;
  explicit kernel_bundle(std::shared_ptr<detail::bundle_impl> impl) noexcept
      : bundle_base(std::move(impl)) {}

  template <auto *Function>
  static kernel_id id_of() {
    return detail::identify(detail::free_function_descriptor<Function>());
  }
};

inline kernel_bundle<bundle_state::executable>
kernel::get_kernel_bundle() const {
  return detail::impl_access::make<kernel_bundle<bundle_state::executable>>(
      owner());
}

} // namespace sycl

template <sycl::bundle_state State>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::bundle_hash {};

#endif
