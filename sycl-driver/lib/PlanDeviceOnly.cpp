//===- PlanDeviceOnly.cpp - The jobs of -fsycl-device-only ----------------===//

#include "DeviceArguments.h"
#include "Planner.h"

#include "scythe/Support/Files.h"
#include "clang/Driver/Compilation.h"
#include "clang/Options/Options.h"

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

static StringRef actionFor(types::ID OutputType) {
  switch (OutputType) {
  case types::TY_Nothing:
    return "-fsyntax-only";
  case types::TY_Dependencies:
    return "-Eonly";
  case types::TY_PP_CXX:
    return "-E";
  case types::TY_PP_Asm:
  case types::TY_LLVM_IR:
  case types::TY_LTO_IR:
    return "-emit-llvm";
  default:
    return "-emit-llvm-bc";
  }
}

/// As DPC++ names it.
static std::string defaultOutput(StringRef Stem, const Device &Dev,
                                 StringRef Action) {
  return (Stem + "-sycl-" + Dev.family().FullName +
          (Dev.Arch.empty() ? "" : "-" + asFileName(Dev.Arch)) +
          (Action == "-emit-llvm" ? ".ll" : ".bc"))
      .str();
}

void scythe::planDeviceOnly(PlanContext &Context, const Job &HostJob,
                            types::ID OutputType, StringRef Stem) {
  StringRef Action = actionFor(OutputType);
  bool HasOutput = Action.starts_with("-emit") || Action == "-E";
  bool HasOneOutput =
      Action == "-E" ||
      (HasOutput && Context.Host.getArgs().hasArg(clang::options::OPT_o));
  ArrayRef<TargetRequest> Targets = Context.Opts.Link.Targets;
  if (HasOneOutput && Targets.size() > 1 && Context.Opts.Link.TargetsAreExact)
    return Context.refuse("-fsycl-device-only has an output for each target; "
                          "name one target, or remove -o and -E");
  if (HasOneOutput)
    Targets = Targets.take_front();

  ArrayRef<std::string> HostArgs = cc1Arguments(HostJob);
  for (const TargetRequest &Target : Targets) {
    Job J = {
        {Context.Executable, "-cc1"}, HostJob.Inputs, {}, "", HostJob.Unit};
    append_range(J.Argv, deriveDeviceArguments(HostArgs, Target, Context.Opts));
    if (&Target == Targets.begin())
      append_range(J.Argv, dependencyArguments(HostArgs));
    J.Argv.push_back(Action.str());
    if (HasOutput)
      append_values(J.Argv, "-o",
                    J.Outputs.emplace_back(
                        HasOneOutput
                            ? HostJob.Outputs[0]
                            : defaultOutput(Stem, *Target.Dev, Action)));
    listDependencyFile(J);
    Context.Jobs.push_back(std::move(J));
  }
}
