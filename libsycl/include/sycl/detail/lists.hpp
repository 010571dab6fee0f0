// How lists reach libsycl and come back. No standard container crosses, because
// its layout depends on the program's flags, such as -D_GLIBCXX_DEBUG.

#ifndef SYCL_DETAIL_LISTS_HPP
#define SYCL_DETAIL_LISTS_HPP

#include <cstddef>
#include <initializer_list>
#include <vector>

namespace sycl::detail {

/// A parameter that takes one T, a vector of them or a braced list.
template <class T>
class list_view {
public:
  list_view() = default;
  list_view(const T &one) noexcept : first_(&one), count_(1) {}
  list_view(const std::vector<T> &many) noexcept
      : first_(many.data()), count_(many.size()) {}
  list_view(const std::initializer_list<T> &many) noexcept
      : first_(many.begin()), count_(many.size()) {}

  const T *begin() const noexcept { return first_; }
  const T *end() const noexcept { return first_ + count_; }
  bool empty() const noexcept { return count_ == 0; }

private:
  const T *first_ = nullptr;
  std::size_t count_ = 0;
};

/// A parameter through which libsycl appends to the caller's vector.
template <class T>
class list_sink {
public:
  template <class Element>
  list_sink(std::vector<Element> &list) noexcept
      : list_(&list), append_([](void *erased, const T &value) {
          static_cast<std::vector<Element> *>(erased)->push_back(
              static_cast<Element>(value));
        }) {}

  void append(const T &value) const { append_(list_, value); }

private:
  void *list_;
  void (*append_)(void *list, const T &value);
};

} // namespace sycl::detail

#endif
