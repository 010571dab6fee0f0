// Device memory for end-to-end programs, checked element by element.

#ifndef SCYTHE_TEST_DEVICE_ARRAY_HPP
#define SCYTHE_TEST_DEVICE_ARRAY_HPP

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace test {

template <class T>
class device_array {
public:
  device_array(sycl::queue &queue, const std::vector<T> &values)
      : queue_(queue), size_(values.size()),
        data_(sycl::malloc_device<T>(size_, queue)) {
    CHECK(data_ != nullptr);
    queue_.copy(values.data(), data_, size_).wait();
  }
  device_array(sycl::queue &queue, std::size_t size, const T &value = {})
      : device_array(queue, std::vector<T>(size, value)) {}
  device_array(const device_array &) = delete;
  device_array &operator=(const device_array &) = delete;
  ~device_array() { sycl::free(static_cast<void *>(data_), queue_); }

  T *data() const { return data_; }

  /// Waits for all the queue's work first.
  std::vector<T> to_host() const {
    std::vector<T> values(size_);
    queue_.wait_and_throw();
    queue_.copy(data_, values.data(), size_).wait();
    return values;
  }

  /// Checks that element i is the number expected(i).
  template <class Reference>
  void check(Reference expected, const char *file = __builtin_FILE(),
             int line = __builtin_LINE()) const {
    const std::vector<T> values = to_host();
    for (std::size_t i = 0; i < size_; ++i)
      if (!(values[i] == static_cast<T>(expected(i))))
        check_equal(values[i], expected(i),
                    ("element " + std::to_string(i)).c_str(), file, line);
  }

private:
  sycl::queue &queue_;
  std::size_t size_;
  T *data_;
};

/// Says so if the checks that need `aspect` cannot run.
inline bool can_test(const sycl::queue &queue, sycl::aspect aspect,
                     const char *what) {
  const bool supported = queue.get_device().has(aspect);
  if (!supported)
    std::printf("not tested, as the device lacks it: %s\n", what);
  return supported;
}

} // namespace test

#endif
