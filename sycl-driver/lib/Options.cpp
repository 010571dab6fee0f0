//===- Options.cpp - The SYCL options -------------------------------------===//

#include "scythe/Driver/Options.h"

#include "Targets.h"
#include "clang/Options/Options.h"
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
    Table()
        : GenericOptTable(OptionStrTable, OptionPrefixesTable, OptionList) {}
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

static Error invalidValue(const Arg &A, const Twine &Choices) {
  return createStringError("invalid value '" + StringRef(A.getValue()) +
                           "' in " + A.getSpelling() + "; use " + Choices);
}

static Error readValues(const ArgList &Args, Options &Opts) {
  Error Problems = Error::success();
  auto Report = [&](Error E) {
    Problems = joinErrors(std::move(Problems), std::move(E));
  };

  if (const Arg *A = Args.getLastArg(OPT_code_split_EQ)) {
    Opts.Split = parseSplitMode(A->getValue());
    if (!Opts.Split)
      Report(invalidValue(*A, "per_kernel, per_source, auto or off"));
  }
  if (const Arg *A = Args.getLastArg(OPT_link_jobs_EQ))
    if (!to_integer(A->getValue(), Opts.LinkThreads) || !Opts.LinkThreads)
      Report(invalidValue(*A, "a positive number"));
  if (const Arg *A = Args.getLastArg(OPT_sycl_std_EQ))
    if (!A->containsValue("2020"))
      Report(invalidValue(*A, "2020"));
  for (const Arg *A : Args.filtered(OPT_Unsupported_Group))
    Report(createStringError(
        A->getSpelling() + " is not supported; --save-temps keeps the output " +
        "of each pass"));

  Opts.NoLibSYCL = Args.hasArg(OPT_nolibsycl);
  Opts.Tools.CUDAPath = Args.getLastArgValue(OPT_cuda_path_EQ);
  Opts.Tools.ROCmPath = Args.getLastArgValue(OPT_rocm_path_EQ);
  Opts.Tools.ROCmDeviceLibPath = Args.getLastArgValue(OPT_rocm_lib_path_EQ);
  Opts.Tools.NoDeviceLibraries = Args.hasArg(OPT_nogpulib);
  return Problems;
}

Expected<Options> scythe::readOptions(const ArgList &Args) {
  Options Opts;
  Opts.Enabled = Args.hasFlag(OPT_fsycl, OPT_fno_sycl, false);
  Error Problems = readValues(Args, Opts);
  if (Opts.Enabled) {
    Problems = joinErrors(std::move(Problems), resolveTargets(Args, Opts));
  } else if (const Arg *A = Args.getLastArg(OPT_Target_Group);
             A && !Args.hasArg(OPT_fno_sycl)) {
    Problems = joinErrors(
        std::move(Problems),
        createStringError("'" + A->getAsString(Args) + "' needs -fsycl"));
  }
  if (Problems)
    return Problems;
  return Opts;
}

std::vector<std::string> scythe::renderOptions(const Options &Opts) {
  std::vector<std::string> Args = {"-fsycl"};
  auto Add = [&](OptionID ID, StringRef Value) {
    if (!Value.empty())
      Args.push_back((optionTable().getOptionPrefixedName(ID) + Value).str());
  };

  if (Opts.TargetsAreExplicit) {
    SmallVector<StringRef> Names;
    for (const TargetRequest &Target : Opts.Targets)
      Names.push_back(Target.Dev->Name);
    Add(OPT_targets_EQ, join(Names, ","));
  }
  for (const TargetRequest &Target : Opts.Targets) {
    for (const std::string &Option : Target.BackendOptions) {
      Add(OPT_backend_option_EQ, Target.Dev->Name);
      Args.push_back(Option);
    }
  }
  Add(OPT_code_split_EQ, Opts.Split ? splitModeName(*Opts.Split) : "");
  Add(OPT_link_jobs_EQ, Opts.LinkThreads ? utostr(Opts.LinkThreads) : "");
  Add(OPT_cuda_path_EQ, Opts.Tools.CUDAPath);
  Add(OPT_rocm_path_EQ, Opts.Tools.ROCmPath);
  Add(OPT_rocm_lib_path_EQ, Opts.Tools.ROCmDeviceLibPath);
  if (Opts.Tools.NoDeviceLibraries)
    Args.emplace_back("-nogpulib");
  return Args;
}

Expected<CommandLine> scythe::parseCommandLine(ArrayRef<const char *> Args,
                                               bool IsCLMode) {
  InputArgList Ours(Args.begin(), Args.end());
  Visibility ClangMode(IsCLMode ? clang::options::CLOption
                                : clang::options::ClangOption);
  // For each argument, the option of ours that it is part of.
  std::vector<const Arg *> Owners;
  for (unsigned Index = 0; Index < Args.size();) {
    unsigned Next = Index;
    // A response file marks the end of a line with null.
    if (!Args[Index] || !*Args[Index]) {
      Owners.resize(++Index);
      continue;
    }
    std::unique_ptr<Arg> A =
        optionTable().ParseOneArg(Ours, Next, Visibility(UserOption));
    if (!A)
      return createStringError("'" + StringRef(Args[Index]) +
                               "' needs an argument after it");
    if (A->getOption().matches(OPT_INPUT) ||
        A->getOption().matches(OPT_UNKNOWN)) {
      // Clang knows how many values its option takes, as in "-o -fsycl".
      clang::getDriverOptTable().ParseOneArg(Ours, Index, ClangMode);
      Owners.resize(std::min<size_t>(Index, Args.size()));
      continue;
    }
    Index = Next;
    Owners.resize(Index, A.get());
    Ours.append(A.release());
  }

  CommandLine Result;
  if (Error E = readOptions(Ours).moveInto(Result.SYCL))
    return E;
  for (auto [Text, Owner] : zip_equal(Args, Owners))
    if (!Owner ||
        (!Result.SYCL.Enabled && Owner->getOption().hasFlag(SharedWithClang)))
      Result.ForClang.push_back(Text);
  return Result;
}
