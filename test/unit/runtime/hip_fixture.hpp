// Runs libsycl on the stand-in HIP library.

#ifndef SCYTHE_TEST_RUNTIME_HIP_FIXTURE_HPP
#define SCYTHE_TEST_RUNTIME_HIP_FIXTURE_HPP

#include "fixture.hpp"

#include "fake_hip.hpp"

namespace test {

inline constexpr ImageKind hsaco = ImageKind::HSACodeObject;

class hip_test : public runtime_test {
protected:
  /// The numbers of the stand-in's GPUs.
  enum { gfx90a, gfx942, gfx1100 };

  hip_test() : runtime_test(selector) {
    spec.images = {{hsaco, "gfx90a"}, {hsaco, "gfx942"}, {hsaco, "gfx1100"}};
  }

  /// Runs \p checks before libsycl has opened the library.
  static void from_start(const std::function<void()> &checks) {
    in_new_process("ONEAPI_DEVICE_SELECTOR", selector, checks);
  }

  kernel_spec spec;

private:
  static constexpr char selector[] = "hip:*;native_cpu:*";
};

} // namespace test

#endif
