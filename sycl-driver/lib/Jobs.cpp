//===- Jobs.cpp - The jobs that run in this executable --------------------===//

#include "Preprocessed.h"
#include "scythe/Driver/MergePasses.h"
#include "scythe/Driver/Options.h"
#include "scythe/Driver/Tools.h"

#include "scythe/Link/HostLink.h"
#include "scythe/Link/HostObjects.h"
#include "scythe/Support/Files.h"
#include "scythe/Support/TimeTrace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

static Error incompleteJob() {
  return createStringError(
      "the job's command is incomplete; -### shows how the driver runs it");
}

static Error reportUndeclaredAspects(ArrayRef<KernelReport> Reports,
                                     const WarningOptions &Warnings) {
  Error Problems = Error::success();
  StringSet<> Seen;
  for (const KernelReport &Report : Reports)
    for (const Diagnostic &D : Report.UndeclaredAspects)
      if (Seen.insert(D.front().Where.str() + D.front().Text).second)
        Problems =
            joinErrors(std::move(Problems), Warnings.report(AspectWarning, D));
  return Problems;
}

static Error readPass(StringRef BitcodePath, const KernelReport &Report,
                      DeviceCode &Code) {
  Expected<std::string> Bitcode = readFile(BitcodePath);
  if (!Bitcode)
    return Bitcode.takeError();
  Code.Bitcode = std::make_shared<std::string>(std::move(*Bitcode));
  Code.IsArchSpecific = Report.IsArchSpecific;
  return findExports(*Code.Bitcode).moveInto(Code.Exports);
}

/// What each target's pass made. Empty if no target has anything to link.
static Expected<std::vector<DeviceCode>> gatherPasses(const ArgList &Args,
                                                      const LinkOptions &Link) {
  KernelReport Host;
  if (Error E = readKernelReport(Args.getLastArgValue(OPT_host_report_EQ))
                    .moveInto(Host))
    return E;
  DeviceCode Code;
  Code.Container = Args.getLastArgValue(OPT_o);
  // A name with no directory keeps the object the same wherever it is built.
  Code.Source = sys::path::filename(Host.Source);
  Code.Split = Link.Split.value_or(SplitMode::PerSource);
  Code.CodeObjectVersion = Link.CodeObjectVersion;
  Code.Silencers = Link.Warnings.silencers();
  Code.Kernels = Host.Kernels;
  Code.Aliases = Host.Aliases;
  for (KernelDescription &Kernel : Code.Kernels)
    Kernel.Layout = {};

  std::vector<std::string> Bitcodes = Args.getAllArgValues(OPT_bitcode_EQ);
  // No device pass runs for a file without SYCL.
  if (!Bitcodes.empty() && !sys::fs::exists(Bitcodes[0]))
    Bitcodes.clear();
  if (Bitcodes.empty() && !Code.Kernels.empty())
    return createFileError(
        Code.Source,
        createStringError("it has kernels but was preprocessed for the host "
                          "alone; preprocess it with -fsycl -E and no -P, or "
                          "compile the original source file"));

  std::vector<DeviceCode> Passes;
  std::vector<KernelReport> Reports;
  for (auto [Target, Bitcode, ReportPath, Level] :
       zip(Link.Targets, Bitcodes, Args.getAllArgValues(OPT_device_report_EQ),
           Args.getAllArgValues(OPT_opt_level_EQ))) {
    // A pass that did not run is served by the one before it.
    if (Reports.empty() || sys::fs::exists(Bitcode)) {
      KernelReport &Report = Reports.emplace_back();
      if (Error E = readKernelReport(ReportPath).moveInto(Report))
        return E;
      if (Error E = checkReportsAgree(Host, Report))
        return E;
      if (Error E = readPass(Bitcode, Report, Code))
        return E;
    }
    Code.Dev = Target.Dev;
    Code.BackendOptions = Target.BackendOptions;
    to_integer(Level, Code.OptLevel);
    if (!Code.Kernels.empty() || !Code.Exports.empty())
      Passes.push_back(Code);
  }
  if (Error E = reportUndeclaredAspects(Reports, Link.Warnings))
    return E;
  return Passes;
}

static Expected<std::string> pack(const ArgList &Args, const Options &Opts) {
  std::vector<DeviceCode> Passes;
  if (Error E = gatherPasses(Args, Opts.Link).moveInto(Passes))
    return E;
  if (Opts.FinishesEachFile)
    return finishAsBitcode(Passes, Opts.Link);

  StringRef HostPath = Args.getLastArgValue(OPT_host_object_EQ);
  Expected<std::string> Packed = packDeviceCode(Passes);
  if (!Packed || HostPath.empty())
    return Packed;
  Expected<std::string> Object = readFile(HostPath);
  return Object ? embedInObject(*Object, *Packed) : Object.takeError();
}

static Error writeOutput(const ArgList &Args, OptionID Path,
                         Expected<std::string> Contents) {
  return Contents ? writeFile(Args.getLastArgValue(Path), *Contents)
                  : Contents.takeError();
}

/// Checks that a file's passes agree, and joins their outputs.
static Error runPack(const ArgList &Args, const Options &Opts) {
  return writeOutput(Args, OPT_o, pack(Args, Opts));
}

static Error writeImages(const ArgList &Args, ArrayRef<DeviceCode> Inputs,
                         const LinkOptions &Options) {
  if (!Args.hasArg(OPT_cpu_images_EQ))
    return writeOutput(Args, OPT_o, finishAsObject(Inputs, Options));
  Expected<LinkedCode> Code = linkDeviceCode(Inputs, Options);
  if (!Code)
    return Code.takeError();
  const Triple &Host = Options.HostTriple;
  if (Error E =
          writeOutput(Args, OPT_cpu_images_EQ, archiveCPUImages(*Code, Host)))
    return E;
  return writeOutput(Args, OPT_o, emitWrapper(*Code, Host));
}

static Error runDeviceLink(const ArgList &Args, const Options &Opts) {
  HostLink Link = {Args.getAllArgValues(OPT_host_link), Opts.Link.HostTriple};
  if (Link.Argv.empty())
    return incompleteJob();
  // -fsycl-link cannot know what a later link will take.
  Expected<LinkedInputs> Inputs =
      readLinkedInputs(Link,
                       Args.hasArg(OPT_cpu_images_EQ) ? ArchiveMembers::Taken
                                                      : ArchiveMembers::All,
                       *Opts.Catalog, Opts.Link.Tools.Verbose);
  if (!Inputs)
    return Inputs.takeError();
  // The driver leaves the runtime out of a static link.
  if (!Link.isMicrosoft() && !is_contained(Link.Argv, "-lsycl") &&
      !Opts.NoLibSYCL && Args.hasArg(OPT_cpu_images_EQ) &&
      !all_of(Inputs->Code, std::mem_fn(&DeviceCode::IsSpare)))
    return createStringError(NoStaticRuntime);
  Error Problems = writeImages(Args, Inputs->Code, Opts.Link);
  // One of these may hold what is missing.
  if (Problems)
    for (const std::string &Problem : Inputs->Unreadable)
      Problems = joinErrors(std::move(Problems), createStringError(Problem));
  return Problems;
}

/// The first input is the host's. A device pass that did not run has none.
static Expected<PassTexts> readPassTexts(const ArgList &Args) {
  std::vector<std::string> Paths = Args.getAllArgValues(OPT_INPUT);
  if (Paths.empty())
    return incompleteJob();
  PassTexts Texts;
  if (Error E = readFile(Paths.front()).moveInto(Texts.Host))
    return E;
  for (const std::string &Path : drop_begin(Paths))
    if (std::string &Text = Texts.Devices.emplace_back(); sys::fs::exists(Path))
      if (Error E = readFile(Path).moveInto(Text))
        return E;
  return Texts;
}

static Error runMergeDependencies(const ArgList &Args, const Options &) {
  Expected<PassTexts> Rules = readPassTexts(Args);
  if (!Rules)
    return Rules.takeError();
  return writeOutput(
      Args, OPT_o,
      mergeDependencies(Rules->Host, Rules->Devices, Args.hasArg(OPT_MP)));
}

static Error runMergePreprocessed(const ArgList &Args, const Options &Opts) {
  Expected<PassTexts> Texts = readPassTexts(Args);
  if (!Texts)
    return Texts.takeError();
  if (Texts->Devices.size() != Opts.Link.Targets.size())
    return incompleteJob();
  Texts->IsUncacheable = Args.hasArg(OPT_uncacheable);
  return writeOutput(Args, OPT_o, joinPassTexts(*Texts, Opts));
}

/// The first input is the linker's list, and the others are to leave it.
static Error runPruneDependencies(const ArgList &Args, const Options &) {
  std::vector<std::string> Paths = Args.getAllArgValues(OPT_INPUT);
  if (Paths.empty())
    return incompleteJob();
  Expected<std::string> File = readFile(Paths.front());
  if (!File)
    return File.takeError();
  return writeOutput(Args, OPT_o,
                     removeDependencies(*File, ArrayRef(Paths).drop_front()));
}

using JobFunction = Error(const ArgList &, const Options &);

static JobFunction *findJob(StringRef Name) {
  return StringSwitch<JobFunction *>(Name)
      .Case("--sycl-pack", runPack)
      .Case("--sycl-merge-dependencies", runMergeDependencies)
      .Case("--sycl-merge-preprocessed", runMergePreprocessed)
      .Case("--sycl-device-link", runDeviceLink)
      .Case("--sycl-prune-dependencies", runPruneDependencies)
      .Default(nullptr);
}

bool scythe::isOwnJob(StringRef Name) { return findJob(Name) != nullptr; }

Error scythe::runOwnJob(StringRef Name, ArrayRef<const char *> Argv) {
  Expected<InputArgList> Args = parseArguments(Argv, UserOption | JobOption);
  if (!Args)
    return Args.takeError();
  if (!Args->hasArg(OPT_o))
    return incompleteJob();
  Expected<Options> Opts = readOptions(*Args);
  if (!Opts)
    return Opts.takeError();
  auto Run = [&] { return findJob(Name)(*Args, *Opts); };
  StringRef Trace = Args->getLastArgValue(OPT_time_trace_EQ);
  unsigned Granularity = 0;
  to_integer(Args->getLastArgValue(OPT_time_trace_granularity_EQ), Granularity);
  return Trace.empty() ? Run() : traceProcess(Trace, Granularity, Run);
}
