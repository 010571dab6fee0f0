#include "src/device_module.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <cstring>
#include <exception>
#include <set>

namespace sycl::detail {
namespace {

std::string find_defect(const format::BundleHeader &header) {
  if (std::memcmp(header.Magic, format::BundleMagic, sizeof header.Magic) != 0)
    return "the program's device code is corrupt; link the program again";
  if (header.Version != format::BundleVersion)
    return concat("the program's device code has format version ",
                  header.Version, ", and this libsycl reads version ",
                  format::BundleVersion,
                  "; run it with the libsycl of the compiler that linked it");
  return {};
}

std::string aspect_names(scythe::AspectSet aspects) {
  std::vector<const char *> names;
#define SCYTHE_ASPECT(name, value)                                             \
  if ((aspects >> (value) & 1) != 0)                                           \
    names.push_back("aspect::" #name);
#include "scythe/Target/DeviceConfigFile.inc"
  return join(names, ", ");
}

} // namespace

device_module::device_module(const format::ModuleRecord &record)
    : bundle_(record), defect_(find_defect(*record.Bundle)) {}

void device_module::require_readable() const {
  if (!defect_.empty())
    fail(errc::runtime, defect_);
}

bool device_module::has_image_for(const device_impl &dev) const {
  for (std::uint64_t i = 0; defect_.empty() && i < bundle_.image_count(); ++i)
    if (dev.rank(bundle_.image(i)) != 0)
      return true;
  return false;
}

bool device_module::has_image_for(const device_impl &dev,
                                  std::uint64_t kernel) const {
  return !fitting_variants(dev, bundle_.kernels()[kernel]).empty();
}

std::string_view device_module::identity(std::uint64_t kernel) const {
  return bundle_.text(bundle_.kernels()[kernel].Identity);
}

std::optional<std::uint64_t>
device_module::find_kernel(std::string_view wanted) const {
  for (std::uint64_t i = 0; defect_.empty() && i < bundle_.kernels().count; ++i)
    if (identity(i) == wanted)
      return i;
  return std::nullopt;
}

device_module::variant_list
device_module::fitting_variants(const device_impl &dev,
                                const format::KernelRecord &kernel) const {
  auto rank = [&](const format::VariantRecord *variant) {
    return dev.rank(bundle_.image(variant->Image));
  };
  variant_list fitting;
  for (const format::VariantRecord &variant : bundle_.read(kernel.Variants))
    if (rank(&variant) != 0)
      fitting.push_back(&variant);
  std::sort(fitting.begin(), fitting.end(),
            [&](auto *a, auto *b) { return rank(a) > rank(b); });
  return fitting;
}

void device_module::fail_no_image(const device_impl &dev,
                                  const format::KernelRecord &kernel) const {
  std::set<std::string_view> targets;
  for (const format::VariantRecord &variant : bundle_.read(kernel.Variants))
    targets.insert(bundle_.image(variant.Image).target);
  const device_properties &facts = dev.properties;
  fail(errc::kernel_not_supported, "kernel '", bundle_.text(kernel.DisplayName),
       "' has no image for '", facts.name, "' (", facts.arch,
       "): it was built for ", join(targets, ", "), "; add ", facts.target,
       " to the -fsycl-targets= list when compiling and linking");
}

void device_module::require_support(
    const device_impl &dev, const format::KernelRecord &kernel,
    const format::VariantRecord &variant) const {
  const device_properties &facts = dev.properties;
  auto refuse = [&](const auto &...reason) {
    fail(errc::kernel_not_supported, "kernel '",
         bundle_.text(kernel.DisplayName), "' cannot run on '", facts.name,
         "': ", reason...);
  };
  if ((variant.Flags & format::Omitted) != 0)
    refuse(bundle_.text(variant.OmittedBecause));
  if (scythe::AspectSet missing = variant.RequiredAspects & ~facts.aspects)
    refuse("it needs ", aspect_names(missing), ", which the device lacks");
  if ((variant.Flags & format::RequiresSubGroupSize) != 0 &&
      !(is_power_of_two(variant.SubGroupSize) &&
        (variant.SubGroupSize & facts.sub_group_sizes) != 0))
    refuse("it requires sub-groups of ", variant.SubGroupSize,
           ", which is not among the device's info::device::sub_group_sizes");
}

std::shared_ptr<ready_kernel>
device_module::load(device_impl &dev, const format::KernelRecord &kernel,
                    const format::VariantRecord &variant) {
  auto ready = std::make_shared<ready_kernel>();
  ready->provider = this;
  ready->name = bundle_.text(kernel.DisplayName);
  ready->kind = kernel.Kind;
  ready->dimensions = static_cast<int>(kernel.Dimensions);
  ready->object_size = kernel.ObjectSize;
  ready->object_by_pointer = (variant.Flags & format::ObjectByPointer) != 0;
  try {
    std::shared_ptr<program> &image = programs_[{&dev, variant.Image}];
    if (!image)
      image = dev.load(bundle_.image(variant.Image));
    ready->image = image;
    ready->native =
        image->find_kernel(bundle_.c_string(variant.Symbol), variant);
  } catch (const exception &error) {
    throw exception(error.code(),
                    concat("cannot load kernel '", ready->name, "' on '",
                           dev.properties.name, "': ", error.what()));
  }
  return ready;
}

const ready_kernel &device_module::prepare(device_impl &dev,
                                           std::uint64_t kernel) {
  std::lock_guard lock(loading_);
  std::shared_ptr<ready_kernel> &ready = kernels_[{&dev, kernel}];
  if (ready)
    return *ready;

  // A driver may refuse a binary from a newer toolkit and still take the PTX.
  const format::KernelRecord &record = bundle_.kernels()[kernel];
  std::exception_ptr first_error;
  for (const format::VariantRecord *variant : fitting_variants(dev, record)) {
    try {
      require_support(dev, record, *variant);
      ready = load(dev, record, *variant);
      return *ready;
    } catch (const exception &) {
      if (!first_error)
        first_error = std::current_exception();
    }
  }
  if (first_error)
    std::rethrow_exception(first_error);
  fail_no_image(dev, record);
}

} // namespace sycl::detail
