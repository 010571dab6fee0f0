//===- Options.cpp - The SYCL options -------------------------------------===//

#include "scythe/Driver/Options.h"

#include "Preprocessed.h"
#include "Targets.h"
#include "scythe/Support/Cache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Option.h"

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "scythe/Driver/Options.inc"
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef OPTTABLE_STR_TABLE_CODE

static constexpr OptTable::Info OptionList[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "scythe/Driver/Options.inc"
#undef OPTION
};

const OptTable &scythe::optionTable() {
  struct Table : GenericOptTable {
    Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, OptionList) {
      // For the tools, after which a file's name may start with a dash.
      setDashDashParsing(true);
    }
  };
  static const Table Instance;
  return Instance;
}

void scythe::printSYCLHelp(raw_ostream &OS) {
  std::string Help;
  raw_string_ostream HelpStream(Help);
  optionTable().printHelp(HelpStream, "", "", /*ShowHidden=*/false,
                          /*ShowAllAliases=*/false, Visibility(UserOption));
  // It follows Clang's help, which has an overview and a usage line already.
  OS << "\nSYCL " << StringRef(Help).substr(Help.find("OPTIONS:"));
}

Expected<InputArgList> scythe::parseArguments(ArrayRef<const char *> Argv,
                                              unsigned Visible) {
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  InputArgList Args = optionTable().ParseArgs(Argv, MissingIndex, MissingCount,
                                              Visibility(Visible));
  if (MissingCount)
    return createStringError("'" + StringRef(Argv[MissingIndex]) +
                             "' needs an argument after it");
  if (const Arg *Unknown = Args.getLastArg(OPT_UNKNOWN))
    return createStringError("unknown argument '" + Unknown->getSpelling() +
                             "'; --help lists them");
  return Args;
}

namespace {

/// Collects the mistakes in options' values.
class ValueReader {
public:
  explicit ValueReader(const ArgList &Args) : Args(Args) {}

  void fail(Error E) {
    Problems = joinErrors(std::move(Problems), std::move(E));
  }
  Error takeProblems() { return std::move(Problems); }

  /// Empty if the option is absent or wrong. The same holds for number().
  StringRef choice(OptionID ID, ArrayRef<StringRef> Choices) {
    const Arg *A = Args.getLastArg(ID);
    if (!A || is_contained(Choices, A->getValue()))
      return A ? A->getValue() : "";
    refuse(*A, join(Choices.drop_back(), ", ") +
                   (Choices.size() > 1 ? " or " : "") + Choices.back());
    return "";
  }

  std::optional<unsigned> number(OptionID ID, unsigned Min, unsigned Max,
                                 StringRef Wanted) {
    const Arg *A = Args.getLastArg(ID);
    if (!A)
      return std::nullopt;
    if (unsigned N = 0;
        to_integer(A->getValue(), N, 10) && N >= Min && N <= Max)
      return N;
    refuse(*A, Wanted);
    return std::nullopt;
  }

private:
  void refuse(const Arg &A, const Twine &Wanted) {
    fail(createStringError("invalid value '" + StringRef(A.getValue()) +
                           "' in " + A.getSpelling() + "; use " + Wanted));
  }

  const ArgList &Args;
  Error Problems = Error::success();
};

} // namespace

static void readLinkOptions(const ArgList &Args, ValueReader &Values,
                            LinkOptions &Link) {
  Link.Split = parseSplitMode(Values.choice(
      OPT_code_split_EQ, {"per_kernel", "per_source", "auto", "off"}));
  Link.Threads =
      Values.number(OPT_link_jobs_EQ, 1, UINT_MAX, "a positive number")
          .value_or(0);
  Link.CodeObjectVersion =
      Values.number(OPT_code_object_EQ, 4, 6, "4, 5 or 6").value_or(0);
  unsigned Level =
      Values.number(OPT_compression_level_EQ, 1, 22, "1 to 22").value_or(10);
  if (Args.hasFlag(OPT_compress, OPT_no_compress, false))
    Link.CompressionLevel = Level;
  for (const Arg *A : Args.filtered(OPT_Warning_Group))
    Link.Warnings.Flags.push_back(A->getSpelling().str());

  Link.Tools.CUDAPath = Args.getLastArgValue(OPT_cuda_path_EQ);
  Link.Tools.ROCmPath = Args.getLastArgValue(OPT_rocm_path_EQ);
  Link.Tools.ROCmDeviceLibPath = Args.getLastArgValue(OPT_rocm_lib_path_EQ);
  Link.Tools.NoDeviceLibraries = Args.hasArg(OPT_nogpulib);
  Link.Tools.Verbose = Args.hasArg(OPT_v);
  Link.HostTriple = Triple(Args.getLastArgValue(OPT_host_triple_EQ));
  Link.SaveTempsStem = Args.getLastArgValue(OPT_save_temps_EQ);
  Link.Terminal = Args.getLastArgValue(OPT_progress_EQ);
}

static void readMode(const ArgList &Args, Options &Opts) {
  const Arg *Switch =
      Args.getLastArg(OPT_fsycl, OPT_fno_sycl, OPT_device_only, OPT_host_only);
  Opts.Enabled = Switch && !Switch->getOption().matches(OPT_fno_sycl);
  const Arg *Mode =
      Args.getLastArg(OPT_device_only, OPT_host_only, OPT_device_link);
  if (!Mode || !Opts.Enabled)
    return;
  if (Mode->getOption().matches(OPT_device_link))
    Opts.Mode = Options::DeviceLinkOnly;
  else if (Mode->getOption().matches(OPT_host_only))
    Opts.Mode = Options::HostOnly;
  else
    Opts.Mode = Options::DeviceOnly;
}

Expected<Options> scythe::readOptions(const ArgList &Args, StringRef Source) {
  Options Opts;
  readMode(Args, Opts);
  Opts.PrintTargets = Args.hasArg(OPT_print_targets);
  Opts.NoLibSYCL = Args.hasArg(OPT_nolibsycl);
  Opts.FinishesEachFile = Args.hasFlag(OPT_no_rdc, OPT_rdc, false);
  Opts.UnnamedLambdas =
      Args.hasFlag(OPT_unnamed_lambda, OPT_no_unnamed_lambda, true);
  Opts.IDsFitInInt = Args.hasFlag(OPT_narrow_ids, OPT_no_narrow_ids, false);
  Opts.HostOnlyArguments = Args.getAllArgValues(OPT_Xarch_host);

  ValueReader Values(Args);
  readLinkOptions(Args, Values, Opts.Link);
  Values.choice(OPT_sycl_std_EQ, {"2020"});
  Values.choice(OPT_range_rounding_EQ, {"on", "disable", "force"});
  // Only -fsycl-device-only shows the form.
  if (Opts.Mode == Options::DeviceOnly)
    Values.choice(OPT_device_obj_EQ, {"llvmir"});
  else
    Values.choice(OPT_device_obj_EQ, {"llvmir", "spirv", "asm"});
  for (const Arg *A : Args.filtered(OPT_Refused_Group))
    if (Opts.Enabled || !A->getOption().hasFlag(SharedWithClang))
      Values.fail(createStringError(A->getSpelling() + " is not supported: " +
                                    A->getOption().getHelpText()));

  Opts.ConfigFile = Args.getLastArgValue(OPT_config_file_EQ);
  if (!Opts.ConfigFile.empty() && carriesDeviceFile(Source))
    Opts.ConfigFile = Source;
  // Its records may be among the targets, which would then seem misspelt.
  if (!Opts.ConfigFile.empty())
    if (Error E = readDeviceFile(Opts.ConfigFile, *Opts.Catalog))
      return joinErrors(Values.takeProblems(), std::move(E));

  if (Opts.Enabled) {
    Values.fail(resolveTargets(Args, Opts));
    Values.fail(CacheSettings::fromEnvironment().takeError());
  } else if (const Arg *A = Args.getLastArg(OPT_NeedsSYCL_Group);
             A && !Args.hasArg(OPT_fno_sycl)) {
    Values.fail(
        createStringError("'" + A->getAsString(Args) + "' needs -fsycl"));
  }
  if (Error E = Values.takeProblems())
    return E;
  return Opts;
}

std::vector<std::string> scythe::renderOptions(const Options &Opts) {
  const LinkOptions &Link = Opts.Link;
  std::vector<std::string> Args = {"-fsycl"};
  auto Add = [&](OptionID ID, StringRef Value) {
    if (!Value.empty())
      Args.push_back((optionTable().getOptionPrefixedName(ID) + Value).str());
  };
  auto AddNumber = [&](OptionID ID, unsigned Value) {
    Add(ID, Value ? utostr(Value) : "");
  };

  Add(OPT_config_file_EQ, Opts.ConfigFile);
  if (Link.TargetsAreExact) {
    SmallVector<StringRef> Names;
    for (const TargetRequest &Target : Link.Targets)
      Names.push_back(Target.Dev->Name);
    Add(OPT_targets_EQ, join(Names, ","));
  }
  for (const TargetRequest &Target : Link.Targets) {
    for (const std::string &Option : Target.BackendOptions) {
      Add(OPT_backend_option_EQ, Target.Dev->Name);
      Args.push_back(Option);
    }
  }
  Add(OPT_code_split_EQ, Link.Split ? splitModeName(*Link.Split) : "");
  AddNumber(OPT_link_jobs_EQ, Link.Threads);
  AddNumber(OPT_code_object_EQ, Link.CodeObjectVersion);
  if (Link.CompressionLevel) {
    Args.emplace_back("--offload-compress");
    AddNumber(OPT_compression_level_EQ, *Link.CompressionLevel);
  }
  Add(OPT_cuda_path_EQ, Link.Tools.CUDAPath);
  Add(OPT_rocm_path_EQ, Link.Tools.ROCmPath);
  Add(OPT_rocm_lib_path_EQ, Link.Tools.ROCmDeviceLibPath);
  if (Link.Tools.NoDeviceLibraries)
    Args.emplace_back("-nogpulib");
  if (Opts.NoLibSYCL)
    Args.emplace_back("-nolibsycl");
  if (Opts.FinishesEachFile)
    Args.emplace_back("-fno-sycl-rdc");
  append_range(Args, Link.Warnings.Flags);
  return Args;
}
