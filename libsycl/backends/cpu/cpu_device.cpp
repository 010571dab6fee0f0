// The native CPU device, whose kernels are ordinary code of the program.

#include "backends/cpu/cpu_level.hpp"
#include "backends/cpu/cpu_stream.hpp"
#include "src/backend.hpp"
#include "src/os.hpp"

#include <cstdint>
#include <new>

namespace sycl::detail {
namespace cpu {
namespace {

constexpr const scythe::Device &record =
    *scythe::findDeviceByName("native_cpu");
constexpr std::uint64_t local_memory_bytes =
    std::uint64_t{record.LocalMemoryKiB} * 1024;

class cpu_program final : public program {
public:
  explicit cpu_program(format::CPUEntry *const *entries) : entries_(entries) {}

  std::unique_ptr<native_kernel>
  find_kernel(const char *, const format::VariantRecord &variant) override {
    auto kernel = std::make_unique<cpu_kernel>();
    kernel->entry = entries_[variant.CPUEntryIndex];
    kernel->scratch_bytes = variant.ScratchSize;
    kernel->max_local_bytes = local_memory_bytes;
    return kernel;
  }

private:
  format::CPUEntry *const *entries_;
};

class cpu_device final : public device_impl {
public:
  cpu_device() {
    os::host_facts host = os::describe_host();
    device_properties &facts = properties;
    facts.type = info::device_type::cpu;
    facts.name = "SYCL Native CPU";
    facts.vendor = host.cpu_vendor;
    facts.vendor_id = host.cpu_vendor == "GenuineIntel"   ? 0x8086
                      : host.cpu_vendor == "AuthenticAMD" ? 0x1022
                                                          : 0;
    facts.version = facts.driver_version = SCYTHE_VERSION;
    facts.arch = "the host's instruction set";
    facts.target = record.Name;
    facts.architecture = record.Architecture;
    facts.aspects = record.Aspects;
    facts.sub_group_sizes = record.SubGroupSizes;
    facts.compute_units = os::usable_cores();
    facts.clock_mhz = host.clock_mhz;
    facts.max_group_size = record.MaxWorkGroupSize;
    facts.max_group_shape.fill(record.MaxWorkGroupSize);
    facts.max_group_count.fill(UINT64_MAX);
    facts.memory_bytes = facts.max_allocation_bytes = host.memory_bytes;
    facts.cache_bytes = host.cache_bytes;
    facts.cache_line_bytes = host.cache_line_bytes;
    facts.local_memory_bytes = local_memory_bytes;
    facts.max_fill_pattern = allocation_alignment;
    facts.runs_on_host = true;
    // Each level doubles SSE2's width.
    facts.vector_bytes = 16U << static_cast<unsigned>(level_);
    facts.report(info_id::profiling_timer_resolution, 1U);
    // Output goes straight to stdout.
    facts.report(info_id::printf_buffer_size, SIZE_MAX);
  }

  void *allocate(usm::alloc, std::size_t bytes) override {
    void *block = operator new(bytes, alignment, std::nothrow);
    os::prefer_huge_pages(block, bytes);
    return block;
  }

  void deallocate(usm::alloc, void *pointer) noexcept override {
    operator delete(pointer, alignment);
  }

  std::unique_ptr<stream> make_stream(bool, stream_priority) override {
    return std::make_unique<cpu_stream>(*this, level_);
  }

  unsigned rank(const device_image &image) const override {
    return image.kind == format::ImageKind::NativeCPU ? 1 : 0;
  }

  std::unique_ptr<program> load(const device_image &image) override {
    return std::make_unique<cpu_program>(image.cpu_entries);
  }

private:
  static constexpr std::align_val_t alignment{allocation_alignment};

  const format::CPULevel level_ = usable_level();
};

} // namespace
} // namespace cpu

probe_result probe_native_cpu() {
  probe_result found;
  found
      .add_platform(backend::ext_oneapi_native_cpu, "SYCL_NATIVE_CPU", "Scythe",
                    SCYTHE_VERSION)
      .devices.push_back(std::make_unique<cpu::cpu_device>());
  return found;
}

} // namespace sycl::detail
