// Runs libsycl on a stand-in GPU driver and the native CPU, with bundles
// that are built by hand. Include it before any SYCL header.

#ifndef SCYTHE_TEST_RUNTIME_FIXTURE_HPP
#define SCYTHE_TEST_RUNTIME_FIXTURE_HPP

#include "fake_cuda.hpp"
#include "fixture_launch.hpp"

#include <sycl/accessor.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/usm.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

namespace test {

namespace format = scythe::format;
using format::ImageKind;
using format::KernelKind;
using sycl::detail::kernel_launch;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct image_spec {
  ImageKind kind;
  std::string arch;
  /// "cubin sm_90" and the like, if empty.
  std::string bytes = {};
};

/// A kernel with a variant in each image.
struct kernel_spec {
  KernelKind kind = KernelKind::SingleTask;
  unsigned dimensions = 1;
  std::vector<image_spec> images = {{ImageKind::Cubin, "sm_90"},
                                    {ImageKind::Cubin, "sm_86"},
                                    {ImageKind::NativeCPU, ""}};
  std::string identity = "kernel";
  std::size_t object_size = sizeof(void *);
  /// Its strings and its image are filled in.
  format::VariantRecord variant = {};
  /// It has a tuned entry if the variant gives that some Items.
  std::vector<format::CapturedValue> tuned_captures = {};
  format::CPUEntry *cpu_entry = [](const format::LaunchHeader *, const void *,
                                   std::uint64_t, std::uint64_t, void *,
                                   void *) {};
  std::uint32_t bundle_version = format::BundleVersion;
  std::uint32_t program_version = format::ProgramVersion;
};

/// A module of one kernel, named "my_kernel", registered while it lives.
class one_kernel {
public:
  explicit one_kernel(const kernel_spec &spec = {});
  one_kernel(const one_kernel &) = delete;
  one_kernel &operator=(const one_kernel &) = delete;
  ~one_kernel();

  /// Over one work-item. The function object is \p pointer.
  kernel_launch launch(const void *pointer = nullptr);

private:
  std::string bundle_;
  format::CPUEntry *cpu_entry_;
  format::ModuleRecord module_;
  format::KernelDescriptor descriptor_;
  const void *object_ = nullptr;
};

class runtime_test : public testing::Test {
protected:
  /// The default leaves out the machine's real drivers.
  explicit runtime_test(const char *device_selector = "!hip:*;!opencl:*");

  static sycl::device gpu(int index = 0);
  static sycl::device cpu();

  /// So that the next allocation is the driver's.
  static void empty_pool(const sycl::device &dev);

  /// Both also forget what they give.
  static std::vector<std::string> driver_calls();
  static std::vector<fake_cuda::launch> launches();
  /// Leaves out cuEventCreate, as that depends on what earlier tests have left.
  static std::vector<std::string> calls_with_pooled_events();
  static int calls_to(const std::string &function);

  /// For tests of what libsycl reads or does once. Null unsets the variable.
  static void in_new_process(const char *variable, const char *value,
                             const std::function<void()> &checks);
};

/// The message of the exception that \p action must throw.
std::string error_of(sycl::errc expected, const std::function<void()> &action);

} // namespace test

#endif
