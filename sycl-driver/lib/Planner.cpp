//===- Planner.cpp - Clang's jobs, with SYCL's added ----------------------===//

#include "Planner.h"

#include "scythe/Support/Process.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

void PlanContext::refuse(const Twine &Message) const {
  clang::DiagnosticsEngine &Diags = Host.getDriver().getDiags();
  Diags.Report(Diags.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

std::string PlanContext::installedPath(StringRef Relative) const {
  SmallString<128> Path(
      sys::path::parent_path(sys::path::parent_path(Executable)));
  sys::path::append(Path, Relative);
  return std::string(Path);
}

std::string PlanContext::savedPath(StringRef Stem) const {
  SmallString<128> Path;
  if (Host.getDriver().isSaveTempsObj())
    Path = sys::path::parent_path(
        Host.getArgs().getLastArgValue(clang::options::OPT_o));
  sys::path::append(Path, Stem);
  return std::string(Path);
}

std::string PlanContext::intermediateFile(StringRef Stem, StringRef Role,
                                          StringRef Suffix) const {
  if (Host.getDriver().isSaveTempsEnabled())
    return savedPath((Stem + "-" + Role + "." + Suffix).str());
  // The temporary directory is this command's own, and goes with all it holds.
  SmallString<128> Path;
  sys::fs::createUniquePath(Role + "-%%%%%%%%%%." + Suffix, Path,
                            /*MakeAbsolute=*/true);
  return std::string(Path);
}

static Job copyJob(const Command &Cmd) {
  Job J;
  J.Argv.emplace_back(Cmd.getExecutable());
  append_range(J.Argv, Cmd.getArguments());
  for (const InputInfo &Input : Cmd.getInputInfos())
    J.Inputs.emplace_back(Input.getFilename());
  // With /Yc, an earlier job of the same command writes it.
  for (auto [Flag, Value] : zip(J.Argv, drop_begin(J.Argv)))
    if (Flag == "-include-pch")
      J.Inputs.push_back(Value);
  J.Outputs = Cmd.getOutputFilenames();
  return J;
}

Plan scythe::planJobs(Compilation &Host, const Options &Opts,
                      StringRef Executable) {
  PlanContext Context = {Host, Opts, Executable.str()};
  unsigned Unit = 0;
  for (const Command &Cmd : Host.getJobs()) {
    Job J = copyJob(Cmd);
    J.Unit = Unit++;
    if (Opts.Enabled && compilesCXX(Cmd))
      planCompile(Context, Cmd, std::move(J));
    else if (isFinalLink(Cmd))
      planLink(Context, Cmd, std::move(J));
    else
      Context.Jobs.push_back(std::move(J));
  }
  for (const char *Path : Host.getTempFiles())
    removeOnInterrupt(Path);
  return std::move(Context.Jobs);
}
