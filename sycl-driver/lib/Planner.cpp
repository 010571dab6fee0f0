//===- Planner.cpp - Clang's jobs, with SYCL's added ----------------------===//

#include "Planner.h"

#include "scythe/Support/TemporaryFiles.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallPtrSet.h"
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

/// One job's output is another's input, where it must not pass for an option.
static std::string asOperand(StringRef Path) {
  return ((Path.starts_with("-") && Path != "-" ? "./" : "") + Path).str();
}

std::string PlanContext::savedPath(StringRef Stem) const {
  SmallString<128> Path;
  if (Host.getDriver().isSaveTempsObj())
    Path = sys::path::parent_path(
        Host.getArgs().getLastArgValue(clang::options::OPT_o));
  sys::path::append(Path, Stem);
  return asOperand(Path);
}

std::string PlanContext::intermediateFile(StringRef Stem, StringRef Role,
                                          StringRef Suffix) const {
  if (Host.getDriver().isSaveTempsEnabled())
    return savedPath((Stem + "-" + Role + "." + Suffix).str());
  // The temporary directory is this command's own, and goes with all it holds.
  return temporaryPath(Role, ("." + Suffix).str());
}

void scythe::listDependencyFile(Job &J) {
  for (auto [Flag, Path] : zip(J.Argv, drop_begin(J.Argv)))
    if (Flag == "-dependency-file" && !is_contained(J.Outputs, Path))
      J.Outputs.push_back(Path);
}

Job scythe::copyJob(const Command &Cmd) {
  Job J;
  SmallPtrSet<const char *, 8> Operands;
  for (const InputInfo &Input : Cmd.getInputInfos()) {
    Operands.insert(Input.getFilename());
    J.Inputs.push_back(asOperand(Input.getFilename()));
  }
  for (const std::string &Path : Cmd.getOutputFilenames())
    J.Outputs.push_back(asOperand(Path));
  J.Argv.emplace_back(Cmd.getExecutable());
  // Equal text may be an option, but Clang passes on an input's very string.
  for (const char *Word : Cmd.getArguments()) {
    bool IsPath = Operands.contains(Word) || J.Argv.back() == "-o";
    J.Argv.push_back(IsPath ? asOperand(Word) : Word);
  }
  if (!isLink(Cmd))
    listDependencyFile(J);
  // With /Yc, an earlier job of the same command writes it.
  for (auto [Flag, Value] : zip(J.Argv, drop_begin(J.Argv)))
    if (Flag == "-include-pch")
      J.Inputs.push_back(Value);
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
    else if (isLink(Cmd))
      planLink(Context, Cmd, std::move(J));
    else
      Context.Jobs.push_back(std::move(J));
  }
  return std::move(Context.Jobs);
}
