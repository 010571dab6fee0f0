// Checks that run inside a kernel.

#ifndef SCYTHE_TEST_ON_DEVICE_HPP
#define SCYTHE_TEST_ON_DEVICE_HPP

#include "device_array.hpp"

/// Returns its line from the enclosing function if the condition is false.
#define EXPECT(...)                                                            \
  if (!(__VA_ARGS__))                                                          \
  return __LINE__

namespace test {

/// Runs Checks in a kernel. It is given a 1 that the compiler cannot see, and
/// returns the line that failed or 0.
template <int (*Checks)(int)>
void expect_on_device(sycl::queue &queue, const char *file = __builtin_FILE()) {
  const device_array<int> cell(queue, 1, 1);
  queue.single_task([value = cell.data()] { *value = Checks(*value); });
  if (const int line = cell.to_host()[0])
    fail(file, line, "in a kernel");
}

template <int (*Checks)(int)>
void expect_everywhere(sycl::queue &queue,
                       const char *file = __builtin_FILE()) {
  if (const int line = Checks(1))
    fail(file, line, "on the host");
  expect_on_device<Checks>(queue, file);
}

} // namespace test

#endif
