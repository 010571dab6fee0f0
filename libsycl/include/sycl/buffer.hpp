// An array whose copies the runtime keeps coherent across devices.

#ifndef SYCL_BUFFER_HPP
#define SYCL_BUFFER_HPP

#include <sycl/access.hpp>
#include <sycl/buffer_properties.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/buffer_base.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/property_list.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {

template <class T>
using buffer_allocator = std::allocator<T>;

namespace detail {

/// Keeps a parameter out of deduction.
template <class T>
using non_deduced_t = typename std::enable_if<true, T>::type;

template <class Iterator>
using iterator_kind_t =
    typename std::iterator_traits<Iterator>::iterator_category;

template <class Container>
using element_of_t =
    std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

/// An allocator of const elements is ill-formed.
template <class Allocator, class T>
using rebound_allocator_t = typename std::allocator_traits<
    Allocator>::template rebind_alloc<std::remove_const_t<T>>;

} // namespace detail

template <class T, int Dimensions = 1,
          class Allocator = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::buffer_base {
  using element = std::remove_const_t<T>;
  using extent = range<Dimensions>;

  template <class Container>
  using if_container = std::enable_if_t<
      Dimensions == 1 &&
          std::is_same_v<const detail::element_of_t<Container>, const T>,
      int>;

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using allocator_type = Allocator;

  buffer(const extent &size, const property_list &properties = {})
      : buffer(size, Allocator(), properties) {}
  buffer(const extent &size, Allocator allocator,
         const property_list &properties = {})
      : buffer(size, allocator, properties, {}) {}

  // The data is written back, unless it or T is const.
  buffer(element *data, const extent &size,
         const property_list &properties = {})
      : buffer(data, size, Allocator(), properties) {}
  buffer(element *data, const extent &size, Allocator allocator,
         const property_list &properties = {})
      : buffer(size, allocator, properties, {data, !std::is_const_v<T>, {}}) {}
  template <class = void>
  buffer(const T *data, const extent &size,
         const property_list &properties = {})
      : buffer(data, size, Allocator(), properties) {}
  // Deduction must not take a property for the allocator.
  template <class = void>
  buffer(const T *data, const extent &size,
         detail::non_deduced_t<Allocator> allocator,
         const property_list &properties = {})
      : buffer(size, allocator, properties, {data, false, {}}) {}

  template <class Container, if_container<Container> = 0>
  buffer(Container &container, const property_list &properties = {})
      : buffer(container, Allocator(), properties) {}
  template <class Container, if_container<Container> = 0>
  buffer(Container &container, Allocator allocator,
         const property_list &properties = {})
      : buffer(std::data(container), extent(std::size(container)), allocator,
               properties) {}

  template <class U>
  buffer(const std::shared_ptr<U> &data, const extent &size,
         const property_list &properties = {})
      : buffer(data, size, Allocator(), properties) {}
  template <class U>
  buffer(const std::shared_ptr<U> &data, const extent &size,
         Allocator allocator, const property_list &properties = {})
      : buffer(size, allocator, properties,
               {static_cast<T *>(data.get()), !std::is_const_v<T>, data}) {}

  template <class U, class Deleter>
  buffer(std::unique_ptr<U, Deleter> &&data, const extent &size,
         const property_list &properties = {})
      : buffer(std::move(data), size, Allocator(), properties) {}
  template <class U, class Deleter>
  buffer(std::unique_ptr<U, Deleter> &&data, const extent &size,
         Allocator allocator, const property_list &properties = {})
      : buffer(std::shared_ptr<U>(std::move(data)), size, allocator,
               properties) {}

  // The elements are copied, and never written back.
  template <class Iterator, class = detail::iterator_kind_t<Iterator>>
  buffer(Iterator first, Iterator last, const property_list &properties = {})
      : buffer(first, last, Allocator(), properties) {}
  template <class Iterator, class = detail::iterator_kind_t<Iterator>>
  buffer(Iterator first, Iterator last, Allocator allocator,
         const property_list &properties = {})
      : buffer(copy_of(first, last, allocator, properties)) {}

  /// A sub-buffer. The block must be contiguous in \p whole.
  buffer(buffer &whole, const id<Dimensions> &offset, const extent &size)
      : buffer_base(whole, detail::describe_block(whole.range_, size, offset)),
        range_(size), allocator_(whole.allocator_) {}

  extent get_range() const { return range_; }
  std::size_t size() const noexcept { return range_.size(); }
  std::size_t byte_size() const noexcept { return size() * sizeof(T); }
  std::size_t get_count() const noexcept { return size(); }
  std::size_t get_size() const noexcept { return byte_size(); }
  Allocator get_allocator() const { return allocator_; }

  template <access_mode Mode = detail::default_mode<T>,
            target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &cgh) {
    return {*this, cgh};
  }
  template <access_mode Mode = detail::default_mode<T>,
            target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &cgh, extent covered,
                                                   id<Dimensions> offset = {}) {
    return {*this, cgh, covered, offset};
  }
  template <class... Args>
  auto get_access(Args &&...args) {
    return accessor(*this, args...);
  }

  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer>
  get_access(extent covered, id<Dimensions> offset = {}) {
    return {*this, covered, offset};
  }
  template <class... Args>
  auto get_host_access(Args &&...args) {
    return host_accessor(*this, args...);
  }

  /// Takes nullptr, an output iterator, or a weak or shared pointer.
  template <class Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    if constexpr (std::is_convertible_v<Destination, element *> ||
                  std::is_same_v<Destination, void *>)
      write_back_to(static_cast<element *>(destination));
    else
      write_back_with(make_writer(destination, size()));
  }

  template <class U, int D>
  buffer<U, D, detail::rebound_allocator_t<Allocator, U>>
  reinterpret(range<D> size) const {
    require_same_size(&size[0], D, sizeof(U));
    using rebound = detail::rebound_allocator_t<Allocator, U>;
    // The memory still comes from the first buffer's allocator.
    if constexpr (std::is_constructible_v<rebound, const Allocator &>)
      return {*this, size, rebound(allocator_)};
    else
      return {*this, size, rebound()};
  }
  template <class U, int D = Dimensions,
            class = std::enable_if_t<D == 1 || (D == Dimensions &&
                                                sizeof(U) == sizeof(T))>>
  buffer<U, D, detail::rebound_allocator_t<Allocator, U>> reinterpret() const {
    if constexpr (D == 1)
      return reinterpret<U>(range<1>(byte_size() / sizeof(U)));
    else
      return reinterpret<U>(range_);
  }

private:
  template <class, int, class>
  friend class buffer;

  buffer(extent size, const Allocator &allocator,
         const property_list &properties, detail::host_data data)
      : buffer_base(&size[0], Dimensions, sizeof(T), alignof(T),
                    std::move(data), properties),
        range_(size), allocator_(allocator) {
    if constexpr (std::is_const_v<T>)
      declare_read_only();
    if constexpr (!std::is_same_v<Allocator, buffer_allocator<element>>)
      use_host_allocator([source = allocator, count = size.size()]() mutable {
        return std::shared_ptr<void>(source.allocate(count),
                                     [source, count](element *memory) mutable {
                                       source.deallocate(memory, count);
                                     });
      });
  }

  buffer(const buffer_base &same, extent size, const Allocator &allocator)
      : buffer_base(same), range_(size), allocator_(allocator) {}

  template <class Iterator>
  static buffer copy_of(Iterator first, Iterator last,
                        const Allocator &allocator,
                        const property_list &properties) {
    if constexpr (std::is_convertible_v<detail::iterator_kind_t<Iterator>,
                                        std::forward_iterator_tag>) {
      buffer result(extent(std::distance(first, last)), allocator, properties);
      std::uninitialized_copy(
          first, last, static_cast<element *>(result.initial_contents()));
      return result;
    } else {
      std::vector<element> read_once(first, last);
      return copy_of(read_once.begin(), read_once.end(), allocator, properties);
    }
  }

  template <class Iterator>
  static auto make_writer(Iterator destination, std::size_t count) {
    return [destination, count](const void *contents) {
      Iterator out = destination;
      for (std::size_t i = 0; i < count; ++i, ++out)
        *out = static_cast<const T *>(contents)[i];
    };
  }
  template <class U>
  static auto make_writer(std::weak_ptr<U> destination, std::size_t count) {
    return [destination, count](const void *contents) {
      if (auto alive = destination.lock())
        make_writer(alive.get(), count)(contents);
    };
  }
  template <class U>
  static auto make_writer(std::shared_ptr<U> destination, std::size_t count) {
    return make_writer(std::weak_ptr<U>(destination), count);
  }

  extent range_;
  Allocator allocator_;
};

template <class T, int Dimensions>
buffer(const T *, const range<Dimensions> &, const property_list & = {})
    -> buffer<T, Dimensions>;
template <class T, int Dimensions, class Allocator,
          class = typename Allocator::value_type>
buffer(const T *, const range<Dimensions> &, Allocator,
       const property_list & = {}) -> buffer<T, Dimensions, Allocator>;
template <class T, int Dimensions>
buffer(const std::shared_ptr<T> &, const range<Dimensions> &,
       const property_list & = {})
    -> buffer<std::remove_extent_t<T>, Dimensions>;
template <class T, int Dimensions, class Allocator,
          class = typename Allocator::value_type>
buffer(const std::shared_ptr<T> &, const range<Dimensions> &, Allocator,
       const property_list & = {})
    -> buffer<std::remove_extent_t<T>, Dimensions, Allocator>;
template <class Container>
buffer(Container &, const property_list & = {})
    -> buffer<std::remove_const_t<detail::element_of_t<Container>>>;
template <class Container, class Allocator,
          class = decltype(std::declval<Allocator &>().allocate(0))>
buffer(Container &, Allocator, const property_list & = {})
    -> buffer<std::remove_const_t<detail::element_of_t<Container>>, 1,
              Allocator>;
template <class Iterator>
buffer(Iterator, Iterator, const property_list & = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type>;
template <class Iterator, class Allocator,
          class = typename Allocator::value_type>
buffer(Iterator, Iterator, Allocator, const property_list & = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1,
              Allocator>;

} // namespace sycl

template <class T, int Dimensions, class Allocator>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::buffer<T, Dimensions, Allocator>>
    : sycl::detail::handle_hash {};

#endif
