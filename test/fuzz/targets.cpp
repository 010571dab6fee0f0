// What users write to name targets: the driver's flags, and device files.

#include "parser.hpp"
#include "unit/compiler/Samples.h"

#include "lib/Targets.h"
#include "scythe/Format/KernelABI.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace scythe;

namespace fuzz {
namespace {

/// All that a device file or a target ID can change.
std::string facts_of(const Device &dev) {
  std::string facts;
  raw_string_ostream(facts)
      << dev.Name << ' ' << dev.Arch << ' ' << dev.Features << ' '
      << dev.Aspects << ' ' << dev.possibleAspects() << ' ' << dev.SubGroupSizes
      << ' ' << dev.DefaultSubGroupSize << ' ' << dev.MaxWorkGroupSize << '\n';
  return facts;
}

/// As the link does, from an object.
void require_restorable(const Device &dev) {
  DeviceCatalog other;
  Expected<const Device *> restored = other.restore(dev.Name, dev.Definition);
  std::string problem = toString(restored.takeError());
  require(problem.empty(), "a record can be read back: " + problem);
  require(facts_of(**restored) == facts_of(dev),
          "a record reads back the same");
}

/// Stands for offload-arch. As the last, it is the only one that can be run.
std::string arch_tool_flag() {
  std::string path = write_file(scratch_path("offload-arch"),
                                "#!/bin/sh\necho sm_90 gfx90a:xnack-\n");
  require(!sys::fs::setPermissions(path, sys::fs::owner_all),
          "can run " + path);
  return "--offload-arch-tool=" + path;
}

/// Nothing if the flags are refused.
std::optional<Options> resolve(const texts &flags) {
  static const std::string tool = arch_tool_flag();
  std::vector<const char *> argv;
  for (const std::string &flag : flags)
    argv.push_back(flag.c_str());
  // The first of them may be taken for another flag's value.
  append_values(argv, tool.c_str(), tool.c_str());
  Expected<opt::InputArgList> args =
      parseArguments(argv, UserOption | JobOption);
  if (errorToBool(args.takeError()) || args->hasArg(OPT_host_link))
    return std::nullopt;

  Options options;
  cantFail(options.Catalog->readConfig(samples::DeviceFile, ""));
  if (Error refusal = resolveTargets(*args, options)) {
    require(!toString(std::move(refusal)).empty(), "a refusal says why");
    return std::nullopt;
  }
  return options;
}

std::string plan_of(const std::optional<Options> &options, bool with_options) {
  if (!options)
    return "refused";
  std::string plan;
  for (const TargetRequest &target : options->Link.Targets)
    plan += facts_of(*target.Dev) +
            (with_options ? join(target.BackendOptions, "\n") : "");
  return plan;
}

/// Each line is an argument.
bool check_target_list(const std::string &input) {
  // Each use of the arch "native" starts a process.
  StringRef text = StringRef(input).split('\0').first;
  if (text.count("native") > text.count("native_cpu") + 2)
    return false;
  texts flags;
  for (StringRef line : split(text, '\n'))
    flags.push_back(line.str());
  std::optional<Options> options = resolve(flags);
  if (!options)
    return false;

  ArrayRef<TargetRequest> targets = options->Link.Targets;
  require(!targets.empty(), "there is a target");
  for (auto [earlier, later] : zip(targets, targets.drop_front()))
    require(options->Catalog->comesBefore(*earlier.Dev, *later.Dev),
            "each target comes once, in the table's order");
  for (const TargetRequest &target : targets) {
    require_restorable(*target.Dev);
    DeviceCode code;
    code.Dev = target.Dev;
    code.BackendOptions = target.BackendOptions;
    Error refusal = packDeviceCode(code).takeError();
    require(errorToBool(std::move(refusal)) !=
                json::isUTF8(join(target.BackendOptions, " ")),
            "an object stores exactly the options that are UTF-8");
  }
  require(plan_of(resolve(renderOptions(*options)), true) ==
              plan_of(options, true),
          "a job gets the driver's targets and their options");

  for (std::string &flag : flags) {
    auto [name, list] = StringRef(flag).split('=');
    if ((name == "-fsycl-targets" || name == "--offload-arch") &&
        !list.contains('"') && !list.contains('\'') && !list.contains('\\') &&
        none_of(list, isSpace)) {
      SmallVector<StringRef> items = to_vector(split(list, ','));
      flag = name.str() + "=" + join(reverse(items), ",");
    }
  }
  require(plan_of(resolve(flags), false) == plan_of(options, false),
          "the order within a list does not matter");
  return true;
}

/// Nothing if the file is refused.
std::optional<std::string> read_records(const std::string &text) {
  DeviceCatalog catalog;
  if (Error refusal = catalog.readConfig(text, "gpus.yaml")) {
    std::string message = toString(std::move(refusal));
    require(contains(message, "gpus.yaml"),
            "a refusal names the file: " + message);
    return std::nullopt;
  }
  std::string records;
  StringSet<> names;
  for (const Device &dev : make_pointee_range(catalog.devices())) {
    require(names.insert(dev.Name).second, "no two records share a name");
    if (dev.Definition.empty())
      continue;
    require(catalog.findByName(dev.Name) == &dev, "a record can be found");
    require((dev.DefaultSubGroupSize & ~dev.SubGroupSizes) == 0 &&
                dev.SubGroupSizes < 2 * format::MaxWorkGroupSize &&
                isPowerOf2_32(dev.MaxWorkGroupSize) &&
                dev.MaxWorkGroupSize <= format::MaxWorkGroupSize,
            "a record's sizes are in bounds");
    require(json::isUTF8(dev.Definition), "an object can store a record");
    require_restorable(dev);
    records += facts_of(dev);
  }
  return records;
}

bool check_device_file(const std::string &input) {
  std::optional<std::string> records = read_records(input);
  // LLVM takes a text that starts with other bytes for another encoding.
  if (!records || contains(input, "\r") || !all_of(input.substr(0, 4), isPrint))
    return records.has_value();
  SmallVector<StringRef> lines = to_vector(split(input, '\n'));
  require(read_records("\xef\xbb\xbf" + join(lines, "\r\n")) == records,
          "a file means the same when Windows has saved it");
  return true;
}

texts target_list_seeds() {
  texts seeds = {
      "-fsycl-targets=spir64,native_cpu,amd_gpu_gfx90a:xnack+:sramecc-,small",
      "--offload-arch=sm_90,gfx90a,pvc\n-Xcuda-ptxas\n-v\n-Xarch_device\n-O1",
      "-fsycl-targets=nvptx64,amdgcn\n-mcpu=gfx906\n-mwavefrontsize64",
      "-Xsycl-target-backend=nvptx64\n--cuda-gpu-arch=sm_80 -O1",
      "-fsycl-targets=spir64_gen\n-foffload-fp32-prec-div",
      "-Xs\n-device pvc,12.55.8,none -revision_id 3 -options '-cl-std=CL2 -g'",
      "-Xsycl-target-frontend=spir64\n-DA \"-DB=a b\"\n-Xsg",
      "--offload-arch=native"};
  // What the driver gives its jobs.
  texts flags = {"--offload-arch=sm_90,gfx1100", "-Xcuda-ptxas", "-v"};
  seeds.push_back(join(renderOptions(*resolve(flags)), "\n"));
  return seeds;
}

texts device_file_seeds() {
  texts seeds = {samples::DeviceFile.str(),
                 "spir64: {aspects: [fp64], sub-group-sizes: [8, 16]}\n"
                 "'native_cpu':\n"};
  // What objects carry.
  DeviceCatalog catalog;
  cantFail(catalog.readConfig(samples::DeviceFile, ""));
  for (const Device *dev : catalog.devices())
    if (!dev->Definition.empty())
      seeds.emplace_back(dev->Definition);
  return seeds;
}

} // namespace

const parser target_list = {"target-list",
                            check_target_list,
                            target_list_seeds,
                            {"\n-fsycl-targets=",
                             "\n--offload-arch=",
                             "\n-Xsycl-target-backend=",
                             "\n-Xs\n",
                             "\n-mcpu=gfx",
                             " -options ",
                             " -device ",
                             "spir64_gen",
                             "amdgcn",
                             "nvptx64",
                             "native_cpu",
                             "nvidia_gpu_",
                             "amd_gpu_",
                             "sm_90a",
                             "gfx11-generic",
                             ":xnack-",
                             ":sramecc+",
                             ",",
                             "'",
                             "*"}};

const parser device_file = {"device-file",
                            check_device_file,
                            device_file_seeds,
                            {"\n  based-on: ",
                             "\n  aspects: ",
                             "\n  sub-group-sizes: ",
                             "\n  max-work-group-size: ",
                             "\n  may_support_other_aspects: ",
                             "\n---\n",
                             "intel_gpu_",
                             "nvptx64",
                             "spir64_x86_64",
                             "native_cpu",
                             "ext_",
                             "[32]",
                             "[]",
                             "{}",
                             "\"",
                             "&a ",
                             "*a",
                             "!!str ",
                             "? ",
                             "|\n",
                             "<none>",
                             "null"}};

} // namespace fuzz
