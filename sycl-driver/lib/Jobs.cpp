//===- Jobs.cpp - The jobs that run in this executable --------------------===//

#include "scythe/Driver/MergePasses.h"
#include "scythe/Driver/Options.h"
#include "scythe/Driver/Tools.h"

#include "scythe/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

static Expected<InputArgList> parseJobArguments(ArrayRef<const char *> Argv) {
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  InputArgList Args = optionTable().ParseArgs(
      Argv, MissingIndex, MissingCount, Visibility(UserOption | JobOption));
  if (const Arg *Unknown = Args.getLastArg(OPT_UNKNOWN))
    return createStringError("unknown argument '" + Unknown->getSpelling() +
                             "'");
  if (MissingCount || !Args.hasArg(OPT_o))
    return createStringError("the job's command is incomplete; -### shows how "
                             "the driver runs it");
  return Args;
}

/// What each target's pass made. Empty if no target has anything to link.
static Expected<std::vector<DeviceCode>> gatherPasses(const ArgList &Args,
                                                      const Options &Opts) {
  DeviceCode Common;
  Common.Source = Args.getLastArgValue(OPT_source_EQ);
  Common.Split = Opts.Split.value_or(SplitMode::PerSource);
  to_integer(Args.getLastArgValue(OPT_opt_level_EQ), Common.OptLevel);
  if (Error E = readKernelReport(Args.getLastArgValue(OPT_host_report_EQ))
                    .moveInto(Common.Kernels))
    return E;

  std::vector<std::string> Bitcodes = Args.getAllArgValues(OPT_bitcode_EQ);
  std::vector<std::string> Reports = Args.getAllArgValues(OPT_device_report_EQ);
  if (Bitcodes.empty() && !Common.Kernels.empty())
    return createFileError(
        Common.Source,
        createStringError("it has kernels but was preprocessed for the host "
                          "alone; compile the original source file"));

  std::vector<DeviceCode> Passes;
  for (auto [Target, Bitcode, ReportPath] :
       zip(Opts.Targets, Bitcodes, Reports)) {
    KernelReport Report;
    if (Error E = readKernelReport(ReportPath).moveInto(Report))
      return E;
    if (Error E = checkReportsAgree(Common.Kernels, Report))
      return E;

    DeviceCode Code = Common;
    Code.Dev = Target.Dev;
    Code.BackendOptions = Target.BackendOptions;
    if (Error E = readFile(Bitcode).moveInto(Code.Bitcode))
      return E;
    if (Error E = findExports(Code.Bitcode).moveInto(Code.Exports))
      return E;
    if (!Code.Kernels.empty() || !Code.Exports.empty())
      Passes.push_back(std::move(Code));
  }
  return Passes;
}

/// Checks that a file's passes agree, and joins their outputs.
static Error runPack(const ArgList &Args, const Options &Opts) {
  std::vector<DeviceCode> Passes;
  if (Error E = gatherPasses(Args, Opts).moveInto(Passes))
    return E;
  std::string Packed;
  if (Error E = packDeviceCode(Passes).moveInto(Packed))
    return E;

  StringRef Output = Args.getLastArgValue(OPT_o);
  if (!Args.hasArg(OPT_host_object_EQ))
    return writeFile(Output, Packed);
  std::string Object;
  if (Error E =
          readFile(Args.getLastArgValue(OPT_host_object_EQ)).moveInto(Object))
    return E;
  if (!Packed.empty())
    if (Error E = embedInObject(Object, Packed).moveInto(Object))
      return E;
  return writeFile(Output, Object);
}

static Error runDeviceLink(const ArgList &Args, const Options &Opts) {
  LinkOptions Link;
  Link.Targets = Opts.Targets;
  Link.TargetsAreExact = Opts.TargetsAreExplicit;
  Link.Split = Opts.Split;
  Link.HostTriple = Triple(Args.getLastArgValue(OPT_host_triple_EQ));
  Link.Tools = Opts.Tools;
  Link.Tools.Verbose = Args.hasArg(OPT_v);
  Link.SaveTempsStem = Args.getLastArgValue(OPT_save_temps_EQ);
  Link.Threads = Opts.LinkThreads;

  std::vector<DeviceCode> Inputs;
  StringSet<> Seen;
  for (const std::string &Path : Args.getAllArgValues(OPT_INPUT)) {
    if (!Seen.insert(Path).second)
      continue;
    Expected<std::vector<DeviceCode>> Code = readDeviceCode(Path);
    if (!Code)
      return Code.takeError();
    move(*Code, std::back_inserter(Inputs));
  }

  Expected<LinkResult> Result = linkDeviceCode(Inputs, Link);
  if (!Result)
    return Result.takeError();
  if (Error E =
          writeFile(Args.getLastArgValue(OPT_cpu_images_EQ), Result->CPUImages))
    return E;
  return writeFile(Args.getLastArgValue(OPT_o), Result->Wrapper);
}

/// The first input is the host's.
static Error
runMerge(const ArgList &Args,
         function_ref<std::string(StringRef, ArrayRef<std::string>)> Merge) {
  std::vector<std::string> Texts;
  for (const std::string &Path : Args.getAllArgValues(OPT_INPUT))
    if (Error E = readFile(Path).moveInto(Texts.emplace_back()))
      return E;
  if (Texts.empty())
    return createStringError("no input files");
  return writeFile(Args.getLastArgValue(OPT_o),
                   Merge(Texts.front(), ArrayRef(Texts).drop_front()));
}

static Error runMergeDependencies(const ArgList &Args, const Options &) {
  return runMerge(Args, [&](StringRef Host, ArrayRef<std::string> Devices) {
    return mergeDependencies(Host, Devices, Args.hasArg(OPT_MP));
  });
}

static Error runMergePreprocessed(const ArgList &Args, const Options &) {
  return runMerge(Args, mergePreprocessed);
}

using JobFunction = Error(const ArgList &, const Options &);

static JobFunction *findJob(StringRef Name) {
  return StringSwitch<JobFunction *>(Name)
      .Case("--sycl-pack", runPack)
      .Case("--sycl-merge-dependencies", runMergeDependencies)
      .Case("--sycl-merge-preprocessed", runMergePreprocessed)
      .Case("--sycl-device-link", runDeviceLink)
      .Default(nullptr);
}

bool scythe::isOwnJob(StringRef Name) { return findJob(Name) != nullptr; }

Error scythe::runOwnJob(StringRef Name, ArrayRef<const char *> Argv) {
  Expected<InputArgList> Args = parseJobArguments(Argv);
  if (!Args)
    return Args.takeError();
  Expected<Options> Opts = readOptions(*Args);
  if (!Opts)
    return Opts.takeError();
  return findJob(Name)(*Args, *Opts);
}
