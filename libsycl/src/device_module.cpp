#include "src/device_module.hpp"

#include "src/decompress.hpp"
#include "src/geometry.hpp"
#include "src/kernel_failures.hpp"
#include "src/options.hpp"
#include "src/support.hpp"
#include "src/trace_labels.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <set>

namespace sycl::detail {

static std::string newer(const char *what, unsigned version, unsigned known) {
  return concat(what, " has format version ", version,
                ", and this libsycl reads up to version ", known,
                "; run it with the libsycl of the compiler that linked it");
}

static std::string find_defect(const format::BundleReader &bundle) {
  if (!bundle.hasMagic())
    return "the program's device code is corrupt; link the program again";
  if (!bundle.hasKnownVersion())
    return newer("the program's device code", bundle.header().Version,
                 format::BundleVersion);
  if (!bundle.hasKnownProgramVersion())
    return newer("the program", bundle.header().ProgramVersion,
                 format::ProgramVersion);
  return {};
}

device_module::device_module(const format::ModuleRecord &record)
    : bundle_(*record.Bundle), cpu_entries_(record.CPUEntries),
      variables_(record.Bundle->ProgramVersion >= 2 ? record.Variables
                                                    : nullptr),
      defect_(find_defect(bundle_)) {}

void device_module::require_readable() const {
  if (!defect_.empty())
    fail(errc::runtime, defect_);
}

std::uint64_t device_module::kernel_count() const {
  return defect_.empty() ? bundle_.header().Kernels.Count : 0;
}

device_image device_module::image(std::uint64_t index) const {
  format::ImageRecord record = bundle_.image(index);
  return {record.Kind,
          (record.Flags & format::ArchSpecific) != 0,
          bundle_.text(record.Device),
          bundle_.text(record.Arch),
          bundle_.cString(record.BuildOptions),
          bundle_.text(record.Bytes),
          cpu_entries_};
}

kernel_outlook device_module::outlook(const device_impl &dev) const {
  std::string objection;
  for (std::uint64_t i = 0;
       defect_.empty() && i < bundle_.header().Images.Count; ++i) {
    if (dev.rank(image(i)) == 0)
      continue;
    objection = dev.objection_to(image(i));
    if (objection.empty())
      return {image(i), {}};
  }
  return {std::nullopt, objection};
}

bool device_module::has_image_for(const device_impl &dev,
                                  std::uint64_t kernel) const {
  return !fitting_variants(dev, bundle_.kernel(kernel)).empty();
}

kernel_outlook device_module::outlook(const device_impl &dev,
                                      std::uint64_t kernel) const {
  format::KernelRecord record = bundle_.kernel(kernel);
  std::string first_obstacle;
  for (const format::VariantRecord &variant : fitting_variants(dev, record)) {
    std::string obstacle = find_unmet_need(dev.properties, record, variant);
    if (obstacle.empty())
      obstacle = dev.objection_to(image(variant.Image));
    if (obstacle.empty())
      return {image(variant.Image), {}};
    if (first_obstacle.empty())
      first_obstacle = obstacle;
  }
  return {std::nullopt, first_obstacle.empty() ? advise_on_targets(dev, record)
                                               : first_obstacle};
}

std::string_view device_module::identity(std::uint64_t kernel) const {
  return bundle_.text(bundle_.kernel(kernel).Identity);
}

std::optional<std::uint64_t>
device_module::find_kernel(std::string_view wanted) {
  std::call_once(indexing_, [&] {
    for (std::uint64_t i = 0; i < kernel_count(); ++i)
      by_identity_.emplace(identity(i), i);
  });
  auto found = by_identity_.find(wanted);
  return found == by_identity_.end() ? std::nullopt
                                     : std::optional(found->second);
}

device_module::variant_list
device_module::fitting_variants(const device_impl &dev,
                                const format::KernelRecord &kernel) const {
  auto rank = [&](const format::VariantRecord &variant) {
    return dev.rank(image(variant.Image));
  };
  variant_list fitting = bundle_.readAll(kernel.Variants);
  std::sort(fitting.begin(), fitting.end(),
            [&](auto &a, auto &b) { return rank(a) > rank(b); });
  while (!fitting.empty() && rank(fitting.back()) == 0)
    fitting.pop_back();
  return fitting;
}

std::string
device_module::advise_on_targets(const device_impl &dev,
                                 const format::KernelRecord &kernel) const {
  std::set<std::string_view> targets;
  for (const format::VariantRecord &variant : bundle_.readAll(kernel.Variants))
    targets.insert(image(variant.Image).target);
  return concat("it was built for ", join(targets, ", "), "; add ",
                dev.properties.target,
                " to the -fsycl-targets= list when compiling and linking");
}

std::string
device_module::find_unmet_need(const device_properties &facts,
                               const format::KernelRecord &kernel,
                               const format::VariantRecord &variant) const {
  if ((variant.Flags & format::Omitted) != 0)
    return std::string(bundle_.text(variant.OmittedBecause));

  std::vector<std::string> missing;
  for (unsigned bit = 0; bit < std::size(scythe::AspectNames); ++bit)
    if (((variant.RequiredAspects & ~facts.aspects) >> bit & 1) != 0) {
      std::string_view origin = bundle_.originOf(variant, bit);
      missing.push_back(
          concat("aspect::", scythe::AspectNames[bit],
                 origin.empty() ? "" : concat(" (", origin, ")")));
    }
  if (!missing.empty())
    return concat("it needs ", join(missing, ", "), ", which the device lacks");

  if ((variant.Flags & format::RequiresSubGroupSize) != 0 &&
      !(is_power_of_two(variant.SubGroupSize) &&
        (variant.SubGroupSize & facts.sub_group_sizes) != 0))
    return concat("it requires sub-groups of ", variant.SubGroupSize,
                  ", which is not among the device's "
                  "info::device::sub_group_sizes");
  if (!fits(variant.RequiredGroupSize, facts))
    return concat("it requires work-groups of ",
                  show_axes(variant.RequiredGroupSize, kernel.Dimensions),
                  ", and the device allows ", facts.max_group_size,
                  " work-items, within ",
                  show_axes(facts.max_group_shape, kernel.Dimensions));
  return {};
}

std::shared_ptr<program> device_module::load_image(device_impl &dev,
                                                   std::uint64_t index) {
  std::shared_ptr<program> &loaded = programs_[{&dev, index}];
  if (loaded)
    return loaded;
  device_image code = image(index);
  if ((bundle_.image(index).Flags & format::Compressed) != 0) {
    std::string &bytes = decompressed_[index];
    if (bytes.empty())
      bytes = decompress(code.bytes);
    code.bytes = bytes;
  }
  if (std::string objection = dev.objection_to(code); !objection.empty())
    fail(errc::build, objection);
  return loaded = dev.load(code);
}

void device_module::add_tuned_entry(ready_kernel &ready) const {
  const format::TunedRecord &tuned = ready.variant.Tuned;
  if (tuned.Symbol.Count == 0)
    return;
  const tuned_entry_use when = when_to_use_tuned_entries();
  if (when == tuned_entry_use::never)
    return;
  ready.tuned = {
      ready.image->find_kernel(bundle_.cString(tuned.Symbol), ready.variant),
      bundle_.readAll(tuned.Captures), when == tuned_entry_use::always};
}

void device_module::add_implicit_arguments(ready_kernel &ready,
                                           device_impl &dev) const {
  const format::VariantRecord &variant = ready.variant;
  if (variant.Variables.Count == 0 && variant.Failures.Count == 0)
    return;
  for (std::uint32_t index : bundle_.readAll(variant.Variables))
    ready.variables.push_back(variables_[index]);
  ready.implicit_offset = format::implicitArgumentsOffset(ready.object_size);
  ready.object_size =
      ready.implicit_offset + ready.variables.size() * sizeof(void *);
  if (variant.Failures.Count == 0)
    return;

  fallible_kernel kernel = {ready.name, ready.kind, ready.dimensions, {}};
  for (format::String message : bundle_.readAll(variant.Failures))
    kernel.messages.emplace_back(bundle_.text(message));
  ready.failures = open_failure_channel(dev, std::move(kernel));
  ready.object_size += sizeof(format::FailureChannel);
}

std::shared_ptr<ready_kernel>
device_module::load(device_impl &dev, const format::KernelRecord &kernel,
                    const format::VariantRecord &variant) {
  auto ready = std::make_shared<ready_kernel>();
  ready->provider = this;
  ready->name = bundle_.text(kernel.DisplayName);
  if (is_tracing())
    ready->name_in_trace =
        name_in_trace(ready->name, bundle_.text(kernel.Name));
  ready->kind = kernel.Kind;
  ready->dimensions = static_cast<int>(kernel.Dimensions);
  ready->may_hold_local_accessor =
      (kernel.Flags & format::NoLocalAccessor) == 0;
  ready->object_size = kernel.ObjectSize;
  ready->variant = variant;
  if (std::string need = find_unmet_need(dev.properties, kernel, variant);
      !need.empty())
    fail(errc::kernel_not_supported, "kernel '", ready->name,
         "' cannot run on '", dev.properties.name, "': ", need);
  try {
    ready->image = load_image(dev, variant.Image);
    ready->native =
        ready->image->find_kernel(bundle_.cString(variant.Symbol), variant);
    add_tuned_entry(*ready);
    add_implicit_arguments(*ready, dev);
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
  format::KernelRecord record = bundle_.kernel(kernel);
  std::exception_ptr first_error;
  for (const format::VariantRecord &variant : fitting_variants(dev, record)) {
    try {
      ready = load(dev, record, variant);
      return *ready;
    } catch (const exception &) {
      if (!first_error)
        first_error = std::current_exception();
    }
  }
  if (first_error)
    std::rethrow_exception(first_error);
  fail(errc::kernel_not_supported, "kernel '", bundle_.text(record.DisplayName),
       "' has no image for '", dev.properties.name, "' (", dev.properties.arch,
       "): ", advise_on_targets(dev, record));
}

} // namespace sycl::detail
