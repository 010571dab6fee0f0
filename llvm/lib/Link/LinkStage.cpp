//===- LinkStage.cpp - From objects' bitcode to a program's images --------===//

#include "scythe/Link/LinkStage.h"

#include "LinkCache.h"
#include "scythe/Format/Limits.h"
#include "scythe/Link/Progress.h"
#include "scythe/Link/Tasks.h"
#include "scythe/Support/Files.h"
#include "scythe/Support/Warnings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace scythe;

namespace {

struct Stage {
  const LinkPlan &Plan;
  const LinkOptions &Options;
  LinkCache Earlier = {Plan, Options};
  Progress Meter = Progress(Options.Terminal);

  Error run(StringRef Activity, ArrayRef<Task> Tasks) {
    Meter.begin(Activity, Tasks.size());
    return runTasks(Tasks, Options.Threads, &Meter);
  }
};

struct ImageJob {
  SplitModule Part;
  BuildSettings Settings;
  std::string Source;
  bool IsArchSpecific;
  BuiltPart Result = {};
};

} // namespace

static std::string describe(StringRef Source, const BuildSettings &Settings) {
  return ("'" + Source + "' for " + Settings.Dev->Name).str();
}

static std::string describe(const LinkUnit &Unit) {
  return describe(Unit.Sources[0].Code->Source, Unit.Settings);
}

static std::string describe(const ImageJob &Job) {
  return "kernel '" + Job.Part.Variants[0].Properties.DisplayName + "' of " +
         describe(Job.Source, Job.Settings);
}

/// LLVM reports an error to the context, and carries on.
static bool isSound(const LLVMContext &Context) {
  return !Context.getDiagHandlerPtr()->HasErrors;
}

static Error linkAndSplit(const Stage &S, const LinkUnit &Unit,
                          SplitUnit &Result, LLVMContext &Context) {
  TimeTraceScope Scope("LinkAndSplit", describe(Unit));
  Expected<LinkedModule> M = linkSources(Unit.Sources, S.Plan.Exports, Context);
  if (!M)
    return M.takeError();
  {
    TimeTraceScope Scope("Split");
    Result = {splitModule(*M->Code, *Unit.Settings.Dev, Unit.Split),
              M->IsArchSpecific};
  }
  if (isSound(Context))
    S.Earlier.store(Unit, *M, Result);
  return Error::success();
}

static Expected<std::vector<SplitUnit>> splitAll(Stage &S) {
  std::vector<SplitUnit> Results(S.Plan.Units.size());
  std::vector<Task> Tasks;
  for (size_t Index : seq(Results.size())) {
    const LinkUnit &Unit = S.Plan.Units[Index];
    SplitUnit &Result = Results[Index];
    if (std::optional<SplitUnit> Found = S.Earlier.find(Unit)) {
      Result = std::move(*Found);
      timeTraceAddInstantEvent("CachedSplit", [&] { return describe(Unit); });
      continue;
    }
    Task &T = Tasks.emplace_back();
    T.Purpose = "link " + describe(Unit);
    T.Run = [&](LLVMContext &Context) {
      return linkAndSplit(S, Unit, Result, Context);
    };
    for (const SourceKernels &Source : Unit.Sources)
      T.Cost += Source.Code->Bitcode->size();
  }
  if (Error E = S.run("Linking device code", Tasks))
    return E;
  return Results;
}

static std::vector<ImageJob> planImages(const Stage &S,
                                        std::vector<SplitUnit> Units) {
  std::vector<ImageJob> Jobs;
  StringMap<unsigned> Numbers;
  for (auto [Unit, Split] : zip_equal(S.Plan.Units, Units)) {
    for (SplitModule &Part : Split.Parts) {
      BuildSettings Settings = Unit.Settings;
      if (!S.Options.SaveTempsStem.empty())
        Settings.SaveTempsStem = S.Options.SaveTempsStem + "-" +
                                 asFileName(Settings.Dev->Name) + "-" +
                                 utostr(Numbers[Settings.Dev->Name]++);
      Jobs.push_back({std::move(Part), std::move(Settings),
                      Unit.Sources[0].Code->Source, Split.IsArchSpecific});
    }
  }
  return Jobs;
}

static std::string purposeOf(const ImageJob &Job) {
  ArrayRef<Variant> Kernels = Job.Part.Variants;
  std::string Purpose = "build " + describe(Job);
  if (Kernels.size() > 1)
    Purpose += ", or one of " + utostr(Kernels.size() - 1) +
               " more in its image (-fsycl-device-code-split=per_kernel tells "
               "which)";
  return Purpose;
}

static Error build(const Stage &S, ImageJob &Job, const CacheKey &Key,
                   LLVMContext &Context) {
  TimeTraceScope Scope("BuildImage", describe(Job));
  Job.Settings.Tools.Messages = &Job.Result.Messages;
  if (Error E = buildImages(Job.Part, Job.Settings, Context)
                    .moveInto(Job.Result.Images))
    return inFile(Job.Source, std::move(E));
  for (Image &I : Job.Result.Images) {
    if (I.Bytes.size() > format::MaxImageBytes)
      return createStringError(
          "the image with " + describe(Job) + " has " + utostr(I.Bytes.size()) +
          " bytes, and the limit is " + utostr(format::MaxImageBytes) +
          "; link with -fsycl-device-code-split=per_kernel");
    if (S.Options.CompressionLevel)
      compressImage(I, *S.Options.CompressionLevel);
  }
  if (isSound(Context))
    S.Earlier.store(Key, Job.Settings, Job.Result);
  return Error::success();
}

static void reportHit(const ImageJob &Job) {
  timeTraceAddInstantEvent("CachedImage", [&] { return describe(Job); });
  if (Job.Settings.Tools.Verbose)
    printMessage("note: the image with " + describe(Job) +
                 " comes from the cache\n");
  printMessage(Job.Result.Messages);
}

static Expected<std::vector<Image>> buildAll(Stage &S,
                                             std::vector<ImageJob> Jobs) {
  std::vector<Task> Tasks;
  for (ImageJob &Job : Jobs) {
    CacheKey Key = S.Earlier.keyOf(Job.Part, Job.Settings);
    if (std::optional<BuiltPart> Found =
            S.Earlier.find(Key, *Job.Settings.Dev)) {
      Job.Result = std::move(*Found);
      reportHit(Job);
      continue;
    }
    Tasks.push_back(
        {purposeOf(Job),
         [&, Key](LLVMContext &Context) { return build(S, Job, Key, Context); },
         Job.Part.Bitcode.size()});
  }
  if (Error E = S.run("Building device images", Tasks))
    return E;

  std::vector<Image> Images;
  for (ImageJob &Job : Jobs) {
    for (Image &I : Job.Result.Images) {
      if (Job.IsArchSpecific)
        I.Flags |= format::ArchSpecific;
      Images.push_back(std::move(I));
    }
  }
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
  TimeTraceScope Scope("MakeImages");
  LinkPlan Plan;
  if (Error E = planLink(Inputs, Options, Plan))
    return E;
  Stage S = {Plan, Options};
  std::vector<SplitUnit> Units;
  if (Error E = splitAll(S).moveInto(Units))
    return E;
  std::vector<ImageJob> Jobs = planImages(S, std::move(Units));
  if (Error E = warnOfUselessKernels(Plan, Jobs, Options))
    return E;
  std::vector<Image> Images;
  if (Error E = buildAll(S, std::move(Jobs)).moveInto(Images))
    return E;
  return LinkedCode{std::move(Plan.Kernels), std::move(Images)};
}
