//===- DeviceArguments.cpp - A device pass's -cc1 arguments ---------------===//

#include "DeviceArguments.h"
#include "Macros.h"

#include "scythe/IR/AddressSanitizer.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

namespace cc1 = clang::options;

// These lists hold the starts of options' names.

/// What a pass writes beside its output. Only the host's writes it.
static constexpr StringLiteral SideOutputs[] = {"-M",
                                                "-H",
                                                "-dependency-",
                                                "-sys-header-deps",
                                                "-header-include-",
                                                "--show-includes",
                                                "-module-file-deps",
                                                "-serialize-diagnostic",
                                                "-diagnostic-log-file",
                                                "-ftime-",
                                                "-opt-record-",
                                                "-stats-file",
                                                "-stack-usage-file",
                                                "-split-dwarf-",
                                                "-fthin-link-bitcode",
                                                "-verify"};

/// Hardening, instrumentation and ways of linking.
static constexpr StringLiteral HostOnly[] = {"-stack-protector",
                                             "-mstack-",
                                             "-fstack-",
                                             "-fsplit-stack",
                                             "-fcf-protection",
                                             "-mfunction-return",
                                             "-mindirect-branch",
                                             "-mharden-sls",
                                             "-fzero-call-used-regs",
                                             "-ftrapv",
                                             "-fsanitize",
                                             "-fno-sanitize",
                                             "-fprofile-",
                                             "-fcoverage-",
                                             "-coverage-",
                                             "-fmcdc",
                                             "-fmemory-profile",
                                             "-fxray-",
                                             "-finstrument-",
                                             "-pg",
                                             "-mfentry",
                                             "-mnop-mcount",
                                             "-mrecord-mcount",
                                             "-fpatchable-function-entry",
                                             "-flto",
                                             "-ffat-lto-objects",
                                             "-fsplit-lto-unit",
                                             "-funified-lto",
                                             "-fwhole-program-vtables",
                                             "-fvirtual-function-elimination",
                                             "-fbasic-block-",
                                             "-fembed-",
                                             "-fopenmp",
                                             "-fpass-plugin",
                                             "-mllvm",
                                             "-mcmodel",
                                             "-mlarge-data-threshold",
                                             "-fmath-errno",
                                             "-frounding-math",
                                             "-ffp-exception-behavior"};

/// These describe the host's processor, which the CPU target shares.
static constexpr StringLiteral HostProcessor[] = {"-triple",
                                                  "-target-",
                                                  "-tune-cpu",
                                                  "-mfpmath",
                                                  "-mprefer-vector-width",
                                                  "-mframe-pointer",
                                                  "-funwind-tables",
                                                  "-exception-model",
                                                  "-mtls-",
                                                  "-ftls-model",
                                                  "-disable-red-zone",
                                                  "-mlong-double-",
                                                  "-gcodeview",
                                                  "-gkey-instructions",
                                                  "-debug-info-macro"};

static bool isAmong(const Arg &A, ArrayRef<StringLiteral> Prefixes) {
  StringRef Name = A.getOption().getPrefixedName();
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

static bool isAboutOutput(const Arg &A) {
  const Option &O = A.getOption();
  return O.matches(cc1::OPT_Action_Group) || O.matches(cc1::OPT_o) ||
         O.matches(cc1::OPT_v) || isAmong(A, SideOutputs);
}

static InputArgList parse(ArrayRef<std::string> Args) {
  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  return clang::getDriverOptTable().ParseArgs(
      map_to_vector(Args, [](const std::string &A) { return A.c_str(); }),
      MissingIndex, MissingCount, Visibility(cc1::CC1Option));
}

static void append(std::vector<std::string> &Result, const Arg &A,
                   const ArgList &Args) {
  ArgStringList Rendered;
  A.render(Args, Rendered);
  append_range(Result, Rendered);
}

static unsigned optLevel(const ArgList &Host) {
  const Arg *A = Host.getLastArg(cc1::OPT_O_Group);
  if (!A)
    return Host.hasArg(cc1::OPT_debug_info_kind_EQ) ? 0 : 2;
  if (A->getOption().matches(cc1::OPT_O0))
    return 0;
  StringRef Level = A->getOption().matches(cc1::OPT_O) ? A->getValue() : "3";
  unsigned Number = Level == "g" ? 1 : 2;
  to_integer(Level, Number);
  return std::min(Number, 3U);
}

unsigned scythe::deviceOptLevel(ArrayRef<std::string> Args) {
  return optLevel(parse(Args));
}

/// Headers were written for the host, so its macros stay defined.
static void addTarget(std::vector<std::string> &Result, const ArgList &Host,
                      const Device &Dev) {
  append_values(Result, "-triple", std::string(Dev.family().Triple),
                "-aux-triple", Host.getLastArgValue(cc1::OPT_triple).str());
  for (const Arg *A :
       Host.filtered(cc1::OPT_target_cpu, cc1::OPT_target_feature))
    append_values(Result, "-aux" + A->getSpelling().str(), A->getValue());
  if (!Dev.ClangProcessor.empty())
    append_values(Result, "-target-cpu", std::string(Dev.ClangProcessor));
  for (StringRef Feature : split(Dev.Features, ','))
    if (!Feature.empty())
      append_values(Result, "-target-feature", Feature.str());
}

/// As Clang defines it, which takes any other version for 5.1.
static StringRef openMPMacro(const ArgList &Host) {
  return StringSwitch<StringRef>(
             Host.getLastArgValue(cc1::OPT_fopenmp_version_EQ))
      .Case("31", "-D_OPENMP=201107")
      .Case("40", "-D_OPENMP=201307")
      .Case("45", "-D_OPENMP=201511")
      .Case("50", "-D_OPENMP=201811")
      .Case("52", "-D_OPENMP=202111")
      .Case("60", "-D_OPENMP=202411")
      .Default("-D_OPENMP=202011");
}

static bool sanitizesKernels(const ArgList &Host, const Options &Opts) {
  auto NamesIt = [](StringRef Word) {
    return Word.consume_front("-fsanitize=") &&
           is_contained(split(Word, ','), "address");
  };
  auto IsCPU = [](const TargetRequest &Target) {
    return Target.Dev->family().RunsOnHost;
  };
  // The runtime finds the sanitizer's functions by weak symbols.
  return is_contained(Host.getAllArgValues(cc1::OPT_fsanitize_EQ), "address") &&
         none_of(Opts.HostOnlyArguments, NamesIt) &&
         any_of(Opts.Link.Targets, IsCPU) &&
         Triple(Host.getLastArgValue(cc1::OPT_triple)).isOSBinFormatELF();
}

/// Any pass may parse for the CPU's, so all get the flags that a parse keeps.
static void addSanitizer(std::vector<std::string> &Result, const ArgList &Host,
                         const Family &F) {
  Result.emplace_back("-fsanitize=address");
  for (const Arg *A : Host.filtered(cc1::OPT_fsanitize_ignorelist_EQ,
                                    cc1::OPT_fsanitize_system_ignorelist_EQ))
    append(Result, *A, Host);
  if (!F.RunsOnHost)
    return;
  auto Mark = [&](StringRef Attribute) {
    append_values(Result, "-default-function-attr", Attribute.str());
  };
  Mark(ASanAttribute);
  if (is_contained(Host.getAllArgValues(cc1::OPT_fsanitize_recover_EQ),
                   "address"))
    Mark(ASanRecoversAttribute);
  if (const Arg *A =
          Host.getLastArg(cc1::OPT_fsanitize_address_use_after_scope)) {
    append(Result, *A, Host);
    Mark(ASanScopesAttribute);
  }
}

/// As one word, which is how -Xarch_host has it.
static std::string joinedText(const Arg &A) {
  return A.getSpelling().str() + (A.getNumValues() ? A.getValue() : "");
}

std::vector<std::string>
scythe::deriveDeviceArguments(ArrayRef<std::string> HostArgs,
                              const TargetRequest &Target,
                              const Options &Opts) {
  InputArgList Host = parse(HostArgs);
  const Device &Dev = *Target.Dev;
  const Family &F = Dev.family();
  std::vector<std::string> Result = {"-fsycl-is-device"};
  if (!F.RunsOnHost)
    addTarget(Result, Host, Dev);
  // Code that tests for OpenMP must be the same in every pass. As in the
  // host's, the user's -D and -U have the last word.
  if (Host.hasArg(cc1::OPT_fopenmp))
    Result.emplace_back(openMPMacro(Host));

  // With /Yc or /Yu, the source itself includes what was precompiled.
  bool SkipsPCH = Host.hasArg(cc1::OPT_pch_through_header_EQ,
                              cc1::OPT_pch_through_hdrstop_use);
  for (const Arg *A : Host) {
    const Option &O = A->getOption();
    if (SkipsPCH &&
        isAmong(*A, {"-include-pch", "-pch-through-", "-building-pch-"}))
      continue;
    if (isAboutOutput(*A) || O.matches(cc1::OPT_O_Group) ||
        O.matches(cc1::OPT_fsycl_is_host) || isAmong(*A, HostOnly) ||
        is_contained(Opts.HostOnlyArguments, joinedText(*A)) ||
        (!F.RunsOnHost && isAmong(*A, HostProcessor)))
      continue;
    if (!O.matches(cc1::OPT_debug_info_kind_EQ) || F.DebugInfo == "host")
      append(Result, *A, Host);
    else if (!F.DebugInfo.empty())
      Result.push_back("-debug-info-kind=" + std::string(F.DebugInfo));
  }

  append_range(Result, macrosOfDevicePass(Opts, Dev));
  // The checked string functions are in the host's C library.
  Result.emplace_back("-U_FORTIFY_SOURCE");
  if (sanitizesKernels(Host, Opts))
    addSanitizer(Result, Host, F);
  // The link stage optimises.
  append_values(Result, "-O" + utostr(optLevel(Host)), "-disable-llvm-passes",
                "-disable-O0-optnone");
  append_range(Result, Target.FrontendOptions);
  return Result;
}

std::vector<std::string>
scythe::dependencyArguments(ArrayRef<std::string> HostArgs) {
  InputArgList Host = parse(HostArgs);
  std::vector<std::string> Result;
  for (const Arg *A : Host)
    if (isAmong(*A, {"-M", "-dependency-file", "-sys-header-deps"}))
      append(Result, *A, Host);
  return Result;
}

std::vector<std::string>
scythe::deriveSyntaxOnlyArguments(ArrayRef<std::string> HostArgs) {
  InputArgList Host = parse(HostArgs);
  std::vector<std::string> Result = {"-fsyntax-only", "-w"};
  for (const Arg *A : Host)
    if (!isAboutOutput(*A))
      append(Result, *A, Host);
  return Result;
}
