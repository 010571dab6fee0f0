// What the stand-in HIP library has been asked to launch.

#ifndef SCYTHE_TEST_HIP_LAUNCHES_HPP
#define SCYTHE_TEST_HIP_LAUNCHES_HPP

#include "check.hpp"
#include "fake_hip.hpp"

#include <sycl/sycl.hpp>

#include <cstring>
#include <utility>

namespace test {

/// The one launch since the last call.
inline fake_hip::launch take_launch() {
  auto all = std::exchange(fake_hip::state().launches, {});
  CHECK_EQ(all.size(), 1);
  return all[0];
}

template <class T>
T read_at(const std::string &bytes, std::size_t offset) {
  CHECK(offset + sizeof(T) <= bytes.size());
  T value;
  std::memcpy(static_cast<void *>(&value), &bytes[offset], sizeof value);
  return value;
}

template <class Checks>
void on_each_gpu(Checks checks) {
  const std::vector<sycl::device> gpus = sycl::device::get_devices();
  CHECK_EQ(gpus.size(), 3);
  for (const sycl::device &gpu : gpus) {
    sycl::queue queue(gpu);
    checks(queue);
  }
}

} // namespace test

#endif
