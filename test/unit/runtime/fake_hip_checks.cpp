// The facts here are ROCm's, and on purpose not taken from the device table.
// Where the real library would let a kernel run wrongly, this one refuses.

#include "fake_hip_checks.hpp"

#include <cstdint>

using std::to_string;

namespace fake_hip {
namespace {

bool starts_with(const std::string &text, const std::string &prefix) {
  return text.rfind(prefix, 0) == 0;
}

std::string processor_of(const std::string &target_id) {
  return target_id.substr(0, target_id.find(':'));
}

bool is_generic(const std::string &target_id) {
  return target_id.find("-generic") != std::string::npos;
}

bool covers(const std::string &generic, const std::string &processor) {
  const std::map<std::string, std::vector<const char *>> prefixes = {
      {"gfx9-generic",
       {"gfx900", "gfx902", "gfx904", "gfx906", "gfx909", "gfx90c"}},
      {"gfx9-4-generic", {"gfx942", "gfx950"}},
      {"gfx10-1-generic", {"gfx101"}},
      {"gfx10-3-generic", {"gfx103"}},
      {"gfx11-generic", {"gfx11"}},
      {"gfx12-generic", {"gfx120"}}};
  if (auto found = prefixes.find(generic); found != prefixes.end())
    for (const char *prefix : found->second)
      if (starts_with(processor, prefix))
        return true;
  return false;
}

unsigned wave_size_of(const gpu &device) {
  return starts_with(device.target_id, "gfx1") ? 32 : 64;
}

bool is_known_to_be_hidden(const std::string &kind) {
  if (kind == "hidden_dynamic_lds_size")
    return !predates(6, 1);
  for (const char *known :
       {"block_count_", "group_size_", "remainder_", "global_offset_",
        "grid_dims", "none", "printf_buffer", "hostcall_buffer", "heap_v1",
        "default_queue", "completion_action", "multigrid_sync_arg",
        "private_base", "shared_base", "queue_ptr"})
    if (starts_with(kind, std::string("hidden_") + known))
      return true;
  return false;
}

std::string find_obstacle(const code_object &code, const gpu &device) {
  if (!code.defect.empty())
    return code.defect;
  int newest = predates(5, 3) ? 4 : predates(6, 2) ? 5 : 6;
  if (code.version > newest)
    return "its version is " + to_string(code.version) +
           ", and the newest is " + to_string(newest);
  if (is_generic(code.target_id) && predates(6, 4))
    return "its target is generic";
  if (std::string mismatch = find_mismatch(code.target_id, device);
      !mismatch.empty())
    return mismatch;
  for (const kernel_facts &kernel : code.kernels) {
    if (kernel.wave_size != wave_size_of(device))
      return "its waves have " + to_string(kernel.wave_size) +
             " lanes, and the GPU's " + to_string(wave_size_of(device));
    for (const argument &each : kernel.arguments)
      if (each.kind != "by_value" && each.kind != "global_buffer" &&
          each.kind != "hidden_dynamic_lds_size" &&
          !is_known_to_be_hidden(each.kind))
        return "no ROCm knows the kind of argument " + each.kind;
  }
  return {};
}

} // namespace

std::string find_mismatch(const std::string &code, const gpu &device) {
  std::string built = processor_of(code);
  std::string present = processor_of(device.target_id);
  if (built != present && !covers(built, present))
    return "it is for " + built + ", and the GPU is " + present;
  for (const char *mode : {":sramecc+", ":sramecc-", ":xnack+", ":xnack-"})
    if (code.find(mode) != std::string::npos &&
        device.target_id.find(mode) == std::string::npos)
      return std::string("it needs ") + (mode + 1) + ", and the GPU is " +
             device.target_id;
  return {};
}

int admit(code_object &code) {
  std::string obstacle =
      find_obstacle(code, installed().gpus.at(current_device));
  if (!obstacle.empty())
    return refuse(predates(6, 1) ? error_shared_object_init_failed
                                 : error_no_binary_for_gpu,
                  "cannot load the code object: " + obstacle);
  // HIP takes an argument of a kind that it does not know for the user's.
  for (kernel_facts &kernel : code.kernels)
    for (argument &each : kernel.arguments)
      each.is_hidden = is_known_to_be_hidden(each.kind);
  return 0;
}

} // namespace fake_hip

int fake_driver::check_launch(const launch &work, const object &) {
  using namespace fake_hip;
  const kernel_facts &kernel = work.kernel;
  std::uint64_t threads = 1;
  for (unsigned axis = 0; axis < work.grid.size(); ++axis) {
    std::uint64_t items = std::uint64_t{work.grid[axis]} * work.block[axis];
    if (items == 0 || items > UINT32_MAX)
      return refuse(error_invalid_configuration,
                    "an axis has " + to_string(items) + " work-items");
    // The limit that HIP reports from ROCm 5.7, and that gfx12 has.
    if (axis != 0 && work.grid[axis] > 65536)
      return refuse(error_invalid_value, "a slow axis has " +
                                             to_string(work.grid[axis]) +
                                             " blocks");
    threads *= work.block[axis];
  }

  std::string block = "the block has " + to_string(threads) + " threads";
  if (threads > 1024)
    return refuse(predates(7, 0) ? error_invalid_value
                                 : error_invalid_configuration,
                  block + ", and the GPU allows 1024");
  if (threads > kernel.max_threads)
    return refuse(error_launch_failure, block + ", and the kernel allows " +
                                            to_string(kernel.max_threads));
  if (kernel.required_block[0] != 0 && work.block != kernel.required_block)
    return refuse(error_invalid_value,
                  "the block is not the one that the kernel requires");
  if (std::uint64_t{kernel.static_shared_bytes} + work.shared_bytes >
      fake_hip::shared_bytes)
    return refuse(error_invalid_value, to_string(kernel.static_shared_bytes) +
                                           " static and " +
                                           to_string(work.shared_bytes) +
                                           " dynamic bytes do not fit the LDS");
  return 0;
}
