#include "fixture.hpp"

#include <sycl/ext/intel/device_info.hpp>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <utility>

namespace test {
namespace {

class bundle_writer {
public:
  template <class T>
  format::Span<T> add(const T *items, std::size_t count) {
    bytes.resize((bytes.size() / 8 + 1) * 8);
    format::Span<T> span{bytes.size(), count};
    bytes.append(reinterpret_cast<const char *>(items), count * sizeof(T));
    return span;
  }
  format::String add(const std::string &text) {
    return add(text.data(), text.size());
  }

  format::ImageRecord add(const image_spec &image) {
    bool is_amd = image.kind == ImageKind::HSACodeObject;
    std::string target = image.kind == ImageKind::NativeCPU ? "native_cpu"
                         : image.kind == ImageKind::SPIRV   ? "spir64"
                         : is_amd ? "amd_gpu_" + image.arch
                                  : "nvidia_gpu_" + image.arch;
    format::String code =
        add(!image.bytes.empty()           ? image.bytes
            : is_amd                       ? "hsaco " + image.arch
            : image.kind == ImageKind::PTX ? "ptx " + image.arch
                                           : "cubin " + image.arch);
    return {image.kind,      0,  add(target),
            add(image.arch), {}, {code.Offset, code.Count}};
  }

  std::string bytes = std::string(sizeof(format::BundleHeader), '\0');
};

std::string build_bundle(const kernel_spec &spec) {
  bundle_writer writer;
  std::vector<format::ImageRecord> images;
  std::vector<format::VariantRecord> variants;
  bool by_pointer = (spec.variant.Flags & format::ObjectByPointer) != 0;
  for (const image_spec &image : spec.images) {
    format::VariantRecord &variant = variants.emplace_back(spec.variant);
    variant.Image = images.size();
    variant.Symbol = writer.add(
        std::to_string(by_pointer ? sizeof(void *) : spec.object_size));
    if (variant.Tuned.Items != 0) {
      variant.Tuned.Symbol =
          writer.add(std::to_string(spec.object_size) + " tuned");
      variant.Tuned.Captures =
          writer.add(spec.tuned_captures.data(), spec.tuned_captures.size());
    }
    variant.OmittedBecause = writer.add("the compiler left it out");
    images.push_back(writer.add(image));
  }
  format::KernelRecord kernel{spec.kind,
                              spec.dimensions,
                              spec.object_size,
                              writer.add("my_kernel"),
                              writer.add(spec.identity),
                              writer.add(variants.data(), variants.size()),
                              {},
                              0,
                              {},
                              {}};

  format::BundleHeader header{};
  std::memcpy(header.Magic, format::BundleMagic, sizeof header.Magic);
  header.Version = spec.bundle_version;
  header.ProgramVersion = spec.program_version;
  header.Images = writer.add(images.data(), images.size());
  header.Kernels = writer.add(&kernel, 1);
  header.Size = writer.bytes.size();
  std::memcpy(writer.bytes.data(), &header, sizeof header);
  return writer.bytes;
}

/// A death test's process reports nothing by itself.
[[noreturn]] void exit_with_results() {
  const testing::TestResult &result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int i = 0; i < result.total_part_count(); ++i)
    std::cerr << result.GetTestPartResult(i) << '\n';
  std::exit(result.Failed() ? EXIT_FAILURE : EXIT_SUCCESS);
}

} // namespace

one_kernel::one_kernel(const kernel_spec &spec)
    : bundle_(build_bundle(spec)), cpu_entry_(spec.cpu_entry),
      module_{reinterpret_cast<const format::BundleHeader *>(bundle_.data()),
              &cpu_entry_, nullptr, nullptr},
      descriptor_{nullptr, &module_, 0} {
  __scythe_register_module(&module_);
}

one_kernel::~one_kernel() { __scythe_unregister_module(&module_); }

kernel_launch one_kernel::launch(const void *pointer) {
  object_ = pointer;
  return {reinterpret_cast<sycl::detail::kernel_descriptor *>(&descriptor_),
          static_cast<const void *>(&object_), sizeof object_};
}

runtime_test::runtime_test(const char *device_selector) {
  setenv("ONEAPI_DEVICE_SELECTOR", device_selector, /*overwrite=*/1);
  unsetenv("SCYTHE_SHARED_USM");
  unsetenv("SCYTHE_MEMORY_POOL");
  fake_cuda::state() = {};
}

sycl::device runtime_test::gpu(int index) {
  return sycl::device::get_devices(sycl::info::device_type::gpu).at(index);
}

sycl::device runtime_test::cpu() { return sycl::device(sycl::cpu_selector_v); }

void runtime_test::empty_pool(const sycl::device &dev) {
  dev.get_info<sycl::ext::intel::info::device::free_memory>();
}

std::vector<std::string> runtime_test::driver_calls() {
  return std::exchange(fake_cuda::state().calls, {});
}

std::vector<fake_cuda::launch> runtime_test::launches() {
  return std::exchange(fake_cuda::state().launches, {});
}

std::vector<std::string> runtime_test::calls_with_pooled_events() {
  std::vector<std::string> calls = driver_calls();
  calls.erase(std::remove(calls.begin(), calls.end(), "cuEventCreate"),
              calls.end());
  return calls;
}

int runtime_test::calls_to(const std::string &function) {
  const std::vector<std::string> &calls = fake_cuda::state().calls;
  return static_cast<int>(std::count(calls.begin(), calls.end(), function));
}

void runtime_test::in_new_process(const char *variable, const char *value,
                                  const std::function<void()> &checks) {
  // This style runs the executable again, where the default one only forks.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(
      {
        value ? setenv(variable, value, /*overwrite=*/1) : unsetenv(variable);
        checks();
        exit_with_results();
      },
      testing::ExitedWithCode(EXIT_SUCCESS), "")
      << variable << '=' << (value ? value : "(unset)");
}

std::string error_of(sycl::errc expected, const std::function<void()> &action) {
  try {
    action();
  } catch (const sycl::exception &error) {
    EXPECT_EQ(error.code(), expected) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "nothing was thrown";
  return {};
}

} // namespace test
