//===- LinkStage.cpp - From objects' bitcode to a program's images --------===//

#include "scythe/Link/LinkStage.h"

#include "LinkPlan.h"
#include "scythe/Link/Tasks.h"
#include "scythe/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

namespace {

struct ImageJob {
  SplitModule Part;
  BuildSettings Settings;
  std::string Source;
  bool IsArchSpecific;
  std::vector<Image> Result = {};
};

} // namespace

static Expected<std::vector<ImageJob>>
linkAndSplit(LinkPlan &Plan, const LinkOptions &Options) {
  std::vector<std::vector<SplitModule>> Parts(Plan.Units.size());
  std::vector<Task> Tasks;
  for (size_t Index : seq(Plan.Units.size())) {
    LinkUnit &Unit = Plan.Units[Index];
    const Device &Dev = *Unit.Settings.Dev;
    Tasks.push_back({"link '" + Unit.Sources[0].Code->Source + "' for " +
                         std::string(Dev.Name),
                     [&, Index](LLVMContext &Context) -> Error {
                       Expected<LinkedModule> M =
                           linkSources(Unit.Sources, Plan.Exports, Context);
                       if (!M)
                         return M.takeError();
                       Unit.IsArchSpecific = M->IsArchSpecific;
                       Parts[Index] = splitModule(*M->Code, Dev, Unit.Split);
                       return Error::success();
                     }});
  }
  if (Error E = runTasks(Tasks, Options.Threads))
    return E;

  std::vector<ImageJob> Jobs;
  StringMap<unsigned> Numbers;
  for (auto [Unit, OfUnit] : zip_equal(Plan.Units, Parts)) {
    for (SplitModule &Part : OfUnit) {
      BuildSettings Settings = Unit.Settings;
      if (!Options.SaveTempsStem.empty())
        Settings.SaveTempsStem = Options.SaveTempsStem + "-" +
                                 asFileName(Settings.Dev->Name) + "-" +
                                 utostr(Numbers[Settings.Dev->Name]++);
      Jobs.push_back({std::move(Part), std::move(Settings),
                      Unit.Sources[0].Code->Source, Unit.IsArchSpecific});
    }
  }
  return Jobs;
}

static std::string purposeOf(const ImageJob &Job) {
  ArrayRef<Variant> Kernels = Job.Part.Variants;
  std::string Purpose = "build kernel '" + Kernels[0].Properties.DisplayName +
                        "' of '" + Job.Source + "' for " +
                        std::string(Job.Settings.Dev->Name);
  if (Kernels.size() > 1)
    Purpose += ", or one of " + utostr(Kernels.size() - 1) +
               " more in its image (-fsycl-device-code-split=per_kernel tells "
               "which)";
  return Purpose;
}

static Expected<std::vector<Image>> buildAll(std::vector<ImageJob> Jobs,
                                             const LinkOptions &Options) {
  std::vector<Task> Tasks;
  Tasks.reserve(Jobs.size());
  for (ImageJob &Job : Jobs)
    Tasks.push_back({purposeOf(Job), [&](LLVMContext &Context) -> Error {
                       if (Error E =
                               buildImages(Job.Part, Job.Settings, Context)
                                   .moveInto(Job.Result))
                         return inFile(Job.Source, std::move(E));
                       for (Image &I : Job.Result) {
                         if (Job.IsArchSpecific)
                           I.Flags |= format::ArchSpecific;
                         if (Options.CompressionLevel)
                           compressImage(I, *Options.CompressionLevel);
                       }
                       return Error::success();
                     }});
  if (Error E = runTasks(Tasks, Options.Threads))
    return E;

  std::vector<Image> Images;
  for (ImageJob &Job : Jobs)
    move(Job.Result, std::back_inserter(Images));
  return Images;
}

/// A kernel that one target lacks is normal. One that all lack is a mistake.
static Error warnOfUselessKernels(const LinkPlan &Plan, ArrayRef<ImageJob> Jobs,
                                  const LinkOptions &Options) {
  StringMap<SmallVector<const Variant *>> Variants;
  for (const ImageJob &Job : Jobs)
    for (const Variant &Kernel : Job.Part.Variants)
      Variants[Kernel.EntrySymbol].push_back(&Kernel);

  Error Problems = Error::success();
  for (const ProgramKernel &Kernel : Plan.Kernels) {
    ArrayRef<const Variant *> All = Variants[Kernel.EntrySymbol];
    if (any_of(All, [](const Variant *V) { return V->OmittedBecause.empty(); }))
      continue;
    const KernelProperties &P = Kernel.Description.Properties;
    Diagnostic D = {
        {SourceLine::parse(P.Location),
         "no target can run kernel '" + P.DisplayName +
             "', so submitting it will throw: " + All.front()->OmittedBecause}};
    for (const Variant *Other : All.drop_front())
      D.push_back({{}, Other->OmittedBecause});

    WarningOptions Warnings = {Kernel.Silencers};
    append_range(Warnings.Flags, Options.Warnings.Flags);
    Problems = joinErrors(std::move(Problems),
                          Warnings.report(All.front()->LacksSubGroupSize
                                              ? SubGroupSizeWarning
                                              : TargetWarning,
                                          std::move(D)));
  }
  return Problems;
}

Expected<LinkedCode> scythe::linkDeviceCode(ArrayRef<DeviceCode> Inputs,
                                            const LinkOptions &Options) {
  LinkPlan Plan;
  if (Error E = planLink(Inputs, Options, Plan))
    return E;
  std::vector<ImageJob> Jobs;
  if (Error E = linkAndSplit(Plan, Options).moveInto(Jobs))
    return E;
  if (Error E = warnOfUselessKernels(Plan, Jobs, Options))
    return E;
  std::vector<Image> Images;
  if (Error E = buildAll(std::move(Jobs), Options).moveInto(Images))
    return E;
  return LinkedCode{std::move(Plan.Kernels), std::move(Images)};
}
