// Launches every kernel of linked programs, through libsycl, on each GPU of the
// stand-in HIP library that they have an image for. The programs do not run.

#include "fake_hip.hpp"
#include "fixture_launch.hpp"

#include "scythe/Format/BundleReader.h"
#include "scythe/Object/FindBundles.h"

#include <sycl/queue.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace {

namespace format = scythe::format;
using format::KernelKind;
using format::KernelRecord;
using format::VariantRecord;
using std::to_string;
using sycl::detail::kernel_launch;

void require(bool holds, const std::string &otherwise) {
  if (!holds)
    throw std::runtime_error(otherwise);
}

/// No two nearby bytes are equal, and none is 0.
std::string pattern(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size; ++i)
    bytes[i] = static_cast<char>(1 + i % 251);
  return bytes;
}

template <class T>
T read_at(const std::string &bytes, std::size_t offset) {
  T value;
  std::memcpy(static_cast<void *>(&value), &bytes.at(offset), sizeof value);
  return value;
}

/// A bundle, registered as its program's constructor would.
class registered_bundle {
public:
  explicit registered_bundle(std::string bytes)
      : bytes_(std::move(bytes)),
        reader_(*reinterpret_cast<const format::BundleHeader *>(bytes_.data())),
        module_{&reader_.header(), nullptr, nullptr, nullptr} {
    for (const KernelRecord &kernel :
         reader_.readAll(reader_.header().Kernels)) {
      descriptors_.push_back({nullptr, &module_, descriptors_.size()});
      for (const VariantRecord &variant : reader_.readAll(kernel.Variants))
        for (std::uint32_t index : reader_.readAll(variant.Variables))
          values_.resize(std::max<std::size_t>(values_.size(), index + 1));
    }
    for (std::uint64_t &value : values_) {
      value = variables_.size();
      variables_.push_back({&value, sizeof value, alignof(std::uint64_t)});
    }
    module_.Variables = variables_.data();
    __scythe_register_module(&module_);
  }
  registered_bundle(const registered_bundle &) = delete;
  registered_bundle &operator=(const registered_bundle &) = delete;
  ~registered_bundle() { __scythe_unregister_module(&module_); }

  const format::BundleReader &reader() const { return reader_; }
  std::vector<format::KernelDescriptor> &descriptors() { return descriptors_; }

private:
  std::string bytes_;
  format::BundleReader reader_;
  format::ModuleRecord module_;
  std::vector<format::KernelDescriptor> descriptors_;
  /// Stand for the device_globals. Each holds its own index.
  std::vector<std::uint64_t> values_;
  std::vector<format::VariableRecord> variables_;
};

bool fits(const format::BundleReader &bundle, const format::ImageRecord &image,
          const fake_hip::gpu &gpu) {
  return image.Kind == format::ImageKind::HSACodeObject &&
         fake_hip::find_mismatch(bundle.cString(image.Arch), gpu).empty();
}

/// One kernel on one GPU. Throws if anything is wrong.
class trial {
public:
  trial(const format::BundleReader &bundle,
        format::KernelDescriptor &descriptor, const fake_hip::gpu &gpu,
        sycl::queue &queue)
      : bundle_(bundle), kernel_(bundle.kernel(descriptor.Kernel)),
        queue_(queue), object_(pattern(kernel_.ObjectSize)),
        request_{
            reinterpret_cast<sycl::detail::kernel_descriptor *>(&descriptor),
            object_.data(), object_.size()} {
    for (const VariantRecord &variant : bundle.readAll(kernel_.Variants))
      if (fits(bundle, bundle.image(variant.Image), gpu))
        variants_.push_back(variant);
  }

  /// False if the bundle says why the GPU cannot run it.
  bool run() {
    require(!variants_.empty(), "it has no variant, and no reason is given");
    auto usable = std::find_if(variants_.begin(), variants_.end(),
                               [&](auto &each) { return !is_excused(each); });
    if (usable == variants_.end()) {
      require(is_refused(), "libsycl takes it, though the GPU cannot run it");
      return false;
    }
    choose_geometry(*usable);
    queue_.single_task(request_).wait();
    auto launches = std::exchange(fake_hip::state().launches, {});
    require(launches.size() == 1,
            "it took " + to_string(launches.size()) + " launches");
    const VariantRecord &variant = variant_of(launches[0]);
    check_geometry(launches[0], variant);
    check_object(object_of(launches[0], variant), variant);
    check_layout(launches[0]);
    return true;
  }

private:
  bool is_excused(const VariantRecord &variant) const {
    if ((variant.Flags & format::Omitted) != 0)
      return variant.OmittedBecause.Count != 0;
    const sycl::device device = queue_.get_device();
    for (unsigned bit = 0; bit < 64; ++bit)
      if ((variant.RequiredAspects >> bit & 1) != 0 &&
          !device.has(static_cast<sycl::aspect>(bit)))
        return true;
    const std::uint32_t *shape = variant.RequiredGroupSize;
    return std::uint64_t{shape[0]} * shape[1] * shape[2] >
               format::MaxWorkGroupSize ||
           ((variant.Flags & format::RequiresSubGroupSize) != 0 &&
            variant.SubGroupSize !=
                device.get_info<sycl::info::device::sub_group_sizes>().at(0));
  }

  bool is_refused() {
    try {
      queue_.single_task(request_);
      return false;
    } catch (const sycl::exception &error) {
      return error.code() == sycl::errc::kernel_not_supported;
    }
  }

  void choose_geometry(const VariantRecord &variant) {
    if (kernel_.Kind == KernelKind::SingleTask)
      return;
    for (unsigned axis = 0; axis < kernel_.Dimensions; ++axis) {
      std::size_t required = variant.RequiredGroupSize[axis];
      request_.local_size[axis] = required != 0 ? required : 8 >> axis;
      request_.global_size[axis] = (3 + axis) * request_.local_size[axis];
    }
    if ((kernel_.Flags & format::NoLocalAccessor) == 0 &&
        kernel_.Kind != KernelKind::Range)
      request_.local_bytes = 48;
  }

  const VariantRecord &variant_of(const fake_hip::launch &seen) const {
    for (const VariantRecord &variant : variants_)
      if (seen.kernel.symbol == bundle_.text(variant.Symbol) &&
          seen.image == std::string("hsaco ") +
                            bundle_.cString(bundle_.image(variant.Image).Arch))
        return variant;
    throw std::runtime_error(seen.kernel.symbol + " of " + seen.image +
                             " ran, which is none of its variants");
  }

  void check_geometry(const fake_hip::launch &seen,
                      const VariantRecord &variant) const {
    for (unsigned axis = 0; axis < format::NumAxes; ++axis) {
      require(seen.header.Range[axis] == request_.global_size[axis] &&
                  seen.header.LocalSize[axis] == seen.block[axis] &&
                  seen.header.GroupCount[axis] == seen.grid[axis],
              "its header does not describe the launch");
      require(seen.kernel.required_block[axis] ==
                  variant.RequiredGroupSize[axis],
              "its code and the bundle require different work-groups");
    }
    require(seen.shared_bytes == request_.local_bytes,
            "it got " + to_string(seen.shared_bytes) + " bytes of LDS");
    require(seen.kernel.wave_size == variant.SubGroupSize,
            "its waves are not the bundle's sub-groups");
  }

  static std::size_t
  size_with_implicit_arguments(std::size_t size, const VariantRecord &variant) {
    std::size_t implicit =
        variant.Variables.Count * sizeof(void *) +
        (variant.Failures.Count != 0 ? sizeof(format::FailureChannel) : 0);
    return implicit != 0 ? format::implicitArgumentsOffset(size) + implicit
                         : size;
  }

  /// The stand-in's device memory is the host's, so pointers can be followed.
  std::string object_of(const fake_hip::launch &seen,
                        const VariantRecord &variant) const {
    std::size_t size = size_with_implicit_arguments(object_.size(), variant);
    bool by_pointer = (variant.Flags & format::ObjectByPointer) != 0;
    const fake_hip::argument &second = seen.kernel.arguments[1];
    std::size_t passed = by_pointer ? sizeof(void *) : size;
    require(second.size == passed &&
                second.kind == (by_pointer ? "global_buffer" : "by_value"),
            "libsycl passes " + to_string(passed) +
                " bytes, and its code takes " + to_string(second.size) + " " +
                second.kind);
    return by_pointer ? std::string(read_at<const char *>(seen.object, 0), size)
                      : seen.object;
  }

  void check_object(const std::string &received,
                    const VariantRecord &variant) const {
    require(received.compare(0, object_.size(), object_) == 0,
            "its function object arrived with other bytes");
    std::size_t at = format::implicitArgumentsOffset(object_.size());
    for (std::uint32_t index : bundle_.readAll(variant.Variables)) {
      require(*read_at<const std::uint64_t *>(received, at) == index,
              "it got the address of another device_global");
      at += sizeof(void *);
    }
    if (variant.Failures.Count == 0)
      return;
    auto channel = read_at<format::FailureChannel>(received, at);
    require(channel.Claim && *channel.Claim == 0 && channel.Report &&
                channel.Report->IsComplete == 0,
            "it has nowhere to report a failed assertion");
  }

  /// The bundle does not hold the object's alignment. If it is above the
  /// header's, it is the segment's.
  void check_layout(const fake_hip::launch &seen) const {
    const fake_hip::kernel_facts &code = seen.kernel;
    require(code.arguments[0].offset == 0 &&
                code.arguments[1].offset ==
                    std::max(sizeof seen.header, code.segment_alignment) &&
                code.segment_alignment >= alignof(format::LaunchHeader),
            "its arguments are misaligned");
    for (std::size_t i = 2; i < code.arguments.size(); ++i) {
      const fake_hip::argument &each = code.arguments[i];
      if (each.kind == "hidden_dynamic_lds_size")
        require(read_at<std::uint32_t>(seen.segment, each.offset) ==
                    seen.shared_bytes,
                "it was told the wrong size of its LDS");
      else
        require(each.is_hidden, "its code takes more than two arguments");
    }
  }

  const format::BundleReader &bundle_;
  KernelRecord kernel_;
  sycl::queue &queue_;
  std::string object_;
  kernel_launch request_;
  std::vector<VariantRecord> variants_;
};

struct tally {
  int launched = 0;
  int excused = 0;
  int failed = 0;
};

void launch_on(std::size_t number, registered_bundle &code, const char *path,
               tally &count) {
  const format::BundleReader &bundle = code.reader();
  const fake_hip::gpu &gpu = fake_hip::installed().gpus[number];
  auto images = bundle.readAll(bundle.header().Images);
  if (std::none_of(images.begin(), images.end(),
                   [&](auto &image) { return fits(bundle, image, gpu); }))
    return;
  // A context of its own keeps the device_globals of two bundles apart.
  const sycl::device device = sycl::device::get_devices().at(number);
  sycl::queue queue(sycl::context(device), device);
  for (format::KernelDescriptor &descriptor : code.descriptors()) {
    try {
      ++(trial(bundle, descriptor, gpu, queue).run() ? count.launched
                                                     : count.excused);
    } catch (const std::exception &error) {
      ++count.failed;
      std::fprintf(stderr, "%s: kernel '%s' on %s: %s\n", path,
                   bundle.cString(bundle.kernel(descriptor.Kernel).DisplayName),
                   gpu.target_id.c_str(), error.what());
    }
  }
}

bool has_image_for(const format::BundleReader &bundle,
                   std::string_view target) {
  auto processor = [](std::string_view name) {
    return name.substr(0, name.find(':'));
  };
  auto images = bundle.readAll(bundle.header().Images);
  return std::any_of(images.begin(), images.end(), [&](auto &image) {
    return processor(bundle.text(image.Device)) == processor(target);
  });
}

bool launch_all(const char *path, const std::vector<const char *> &expected) {
  llvm::Expected<std::vector<std::string>> bundles = scythe::findBundles(path);
  if (!bundles) {
    std::fprintf(stderr, "%s\n", llvm::toString(bundles.takeError()).c_str());
    return false;
  }
  tally count;
  for (std::string &bytes : *bundles) {
    registered_bundle code(std::move(bytes));
    for (const char *target : expected) {
      if (!code.descriptors().empty() &&
          !has_image_for(code.reader(), target)) {
        ++count.failed;
        std::fprintf(stderr, "%s: it has no image for %s\n", path, target);
      }
    }
    for (std::size_t gpu = 0; gpu < fake_hip::installed().gpus.size(); ++gpu)
      launch_on(gpu, code, path, count);
  }
  std::printf("%s: %d launched, %d left out with a reason, %d failed\n", path,
              count.launched, count.excused, count.failed);
  return count.failed == 0;
}

} // namespace

int main(int argc, char **argv) {
  std::vector<const char *> expected;
  char **programs = argv + 1;
  for (; programs + 1 < argv + argc && std::strcmp(*programs, "--expect") == 0;
       programs += 2)
    expected.push_back(programs[1]);
  if (!*programs) {
    std::fputs("usage: hip_launch_all [--expect TARGET]... PROGRAM...\n",
               stderr);
    return EXIT_FAILURE;
  }
  setenv("ONEAPI_DEVICE_SELECTOR", "hip:*", /*overwrite=*/1);
  unsetenv("SYCL_DEVICE_ALLOWLIST");
  unsetenv("SYCL_CONFIG_FILE_NAME");
  int status = EXIT_SUCCESS;
  for (; *programs; ++programs)
    if (!launch_all(*programs, expected))
      status = EXIT_FAILURE;
  return status;
}
