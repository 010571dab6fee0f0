//===- PlanLink.cpp - The jobs for one link -------------------------------===//

#include "Planner.h"

#include "scythe/Link/HostLink.h"
#include "scythe/Link/Progress.h"
#include "scythe/Support/Files.h"
#include "scythe/Support/ResponseFiles.h"
#include "clang/Driver/Action.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

bool scythe::isLink(const Command &Cmd) {
  return Cmd.getSource().getKind() == Action::LinkJobClass;
}

static HostLink hostLinkOf(const Compilation &Host, const Job &J) {
  HostLink Link = {J.Argv, Host.getDefaultToolChain().getTriple()};
  // Clang's default, link.exe, runs on Windows alone.
  if (Link.isMicrosoft() &&
      !Host.getArgs().hasArg(clang::options::OPT_fuse_ld_EQ))
    Link.Argv[0] = SCYTHE_LLVM_BIN_DIR "/lld-link";
  return Link;
}

/// For the bitcode and assembly that a command compiles before it links.
static bool compilesDeviceCode(const InputInfo &Input) {
  types::ID Type = Input.getType();
  if (!types::isLLVMIR(Type) && Type != types::TY_PP_Asm &&
      Type != types::TY_Asm)
    return false;
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      sys::fs::is_regular_file(Input.getFilename())
          ? MemoryBuffer::getFile(Input.getFilename())
          : std::make_error_code(std::errc::not_supported);
  return File && (mentionsDeviceCode((*File)->getBuffer()) ||
                  holdsDeviceCode({"", {}, **File, nullptr}));
}

bool scythe::linksDeviceCode(const Compilation &Host) {
  bool Compiles = false;
  for (const Command &Cmd : Host.getJobs()) {
    Compiles |= any_of(Cmd.getInputInfos(), compilesDeviceCode);
    if (!isLink(Cmd))
      continue;
    HostLink Link = hostLinkOf(Host, copyJob(Cmd));
    if (!Link.isRelocatable() && (Compiles || mayTakeDeviceCode(Link)))
      return true;
  }
  return false;
}

/// How many of the linker's arguments follow the last of the user's inputs.
static ptrdiff_t countAfterInputs(const Compilation &Host, const Command &Cmd) {
  ArrayRef<const char *> Args = Cmd.getArguments();
  SmallVector<const char *> Wanted;
  for (const InputInfo &Input : Cmd.getInputInfos())
    Wanted.push_back(Input.getFilename());
  for (const opt::Arg *A : Host.getArgs()) {
    if (A->getOption().hasFlag(clang::options::LinkerInput)) {
      opt::ArgStringList Rendered;
      A->renderAsInput(Host.getArgs(), Rendered);
      append_range(Wanted, Rendered);
    }
  }

  ptrdiff_t After = Args.end() - Args.begin();
  for (const char *Text : Wanted) {
    // Equal text may be another argument, such as the output's name. Clang
    // passes on the very same string, unless it has to spell an option anew.
    const char *const *Found = find(Args, Text);
    if (Found == Args.end())
      Found = find(Args, StringRef(Text));
    if (Found != Args.end())
      After = std::min(After, Args.end() - Found - 1);
  }
  return After;
}

/// What a program with kernels needs after its own inputs.
static std::vector<std::string> runtimeArguments(const PlanContext &Context,
                                                 const Triple &Host) {
  std::vector<std::string> Args;
  // CPU kernels call the C library's maths.
  if (!Host.isOSWindows())
    Args = {"-lm"};
  if (Context.Opts.NoLibSYCL)
    return Args;

  std::string Directory = Context.installedPath("lib");
  std::string ForWindows =
      Directory + "/" + Host.getArchName().str() +
      (Host.isWindowsMSVCEnvironment() ? "-pc-windows-msvc"
                                       : "-w64-windows-gnu");
  if (Host.isWindowsMSVCEnvironment())
    return {"-libpath:" + ForWindows, "sycl.lib"};
  if (Host.isOSWindows())
    return {"-L" + ForWindows, "-lsycl"};

  if (Context.Host.getArgs().hasArg(clang::options::OPT_static,
                                    clang::options::OPT_static_pie)) {
    // Without -fsycl, the link stage refuses once it takes a kernel.
    if (Context.Opts.Enabled)
      Context.refuse(NoStaticRuntime);
    return Args;
  }
  // The run path lets the program start with no set-up.
  append_values(Args, "-L" + Directory, "-rpath", Directory);
  // An archive's device code may turn out not to be needed.
  if (Context.Opts.Enabled)
    Args.emplace_back("-lsycl");
  else
    append_values(Args, "--push-state", "--as-needed", "-lsycl", "--pop-state");
  return Args;
}

/// They precede the user's, and so give way to them.
static std::vector<std::string> defaultArguments(const HostLink &Link) {
  std::vector<std::string> Args;
  // The same inputs give the same bytes.
  if (Link.Host.isOSWindows())
    Args.emplace_back(Link.isMicrosoft() ? "-Brepro" : "--no-insert-timestamp");
  // Its child would outlive an interrupt.
  if (Link.isNamed("mold"))
    Args.emplace_back("--no-fork");
  return Args;
}

/// The part of \p Word that names an input which may be read only once: a
/// response file that is a pipe, a shell's <(...), or /dev/stdin. Else empty.
static StringRef findPipe(StringRef Word) {
  if (bool IsOther = false; Word.starts_with("@") &&
                            !sys::fs::is_other(Word.drop_front(), IsOther) &&
                            IsOther)
    return Word.drop_front();
  StringRef Path =
      Word.substr(std::min(Word.find("/dev/"), Word.find("/proc/")));
  if (Path.empty() || sys::fs::is_directory(Path) ||
      (Path != Word && sys::fs::exists(Word)))
    return "";
  std::optional<int> Descriptor = findDescriptor(Path);
  return Descriptor && (fcntl(*Descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY
             ? Path
             : "";
}

/// The plan, the link stage and a trial link all read them before the linker.
static void copyPipes(const PlanContext &Context, HostLink &Link) {
  for (auto [Index, Word] : enumerate(Link.Argv)) {
    StringRef Pipe = findPipe(Word);
    if (Pipe.empty())
      continue;
    std::string Copy =
        Context.intermediateFile("link", "pipe" + utostr(Index), "txt");
    // Enough for the link stage to refuse a response file that has no end.
    Expected<std::string> Contents =
        readStart(Pipe, Word.front() == '@' ? MaxResponseBytes + 1 : SIZE_MAX);
    if (Error E = Contents ? writeFile(Copy, *Contents) : Contents.takeError())
      Context.refuse("cannot copy '" + Word + "': " + toString(std::move(E)));
    Word.replace(Word.size() - Pipe.size(), Pipe.size(), Copy);
  }
}

/// The linker's list of what it read would name \p Temporaries, and a build
/// tool would link again every time for want of them.
static void addHostLink(PlanContext &Context, Job J, const HostLink &Link,
                        ArrayRef<std::string> Temporaries) {
  J.Argv = Link.Argv;
  append_range(J.Inputs, Temporaries);
  std::string Path = Link.valueOf("dependency-file");
  if (Path.empty())
    return Context.Jobs.push_back(std::move(J));
  // The user's may be a stream, which cannot be read back.
  std::string Whole = Context.intermediateFile(
      sys::path::filename(J.Outputs[0]), "linker", "d");
  J.Argv.push_back("--dependency-file=" + J.Outputs.emplace_back(Whole));
  Job Prune = {
      {Context.Executable, "--sycl-prune-dependencies", "-o", Path, Whole},
      {Whole},
      {Path},
      J.Purpose,
      J.Unit};
  append_range(Prune.Argv, Temporaries);
  append_values(Context.Jobs, J, Prune);
}

void scythe::planLink(PlanContext &Context, const Command &Cmd, Job HostJob) {
  const Compilation &Host = Context.Host;
  HostLink Link = hostLinkOf(Host, HostJob);
  if (!Host.getArgs().hasArg(clang::options::OPT__HASH_HASH_HASH))
    copyPipes(Context, Link);
  // It keeps device bitcode as it is.
  if (Link.isRelocatable()) {
    HostJob.Argv = std::move(Link.Argv);
    return Context.Jobs.push_back(std::move(HostJob));
  }
  std::string Stem = sys::path::filename(HostJob.Outputs[0]).str();
  HostJob.Purpose = "link '" + HostJob.Outputs[0] + "'";

  Job Stage = HostJob;
  Stage.Argv = {Context.Executable, "--sycl-device-link"};
  append_range(Stage.Argv, renderOptions(Context.Opts));
  Stage.Argv.push_back("--host-triple=" + Link.Host.str());
  if (Host.getDriver().isSaveTempsEnabled())
    Stage.Argv.push_back("--save-temps=" + Context.savedPath(Stem));
  if (Host.getArgs().hasArg(clang::options::OPT_v))
    Stage.Argv.emplace_back("-v");
  // What a job prints is held back until it ends.
  if (std::string Terminal = findTerminal(); !Terminal.empty())
    Stage.Argv.push_back("--progress=" + Terminal);
  auto AddStage = [&] {
    append_values(Stage.Argv, "-o", Stage.Outputs[0], "--host-link");
    append_range(Stage.Argv, Link.Argv);
    Context.Jobs.push_back(Stage);
  };
  if (Context.Opts.Mode == Options::DeviceLinkOnly)
    return AddStage();

  // After the user's inputs, and before the C++ and C libraries.
  ptrdiff_t FromEnd = Link.isMicrosoft() ? 0 : countAfterInputs(Host, Cmd);
  auto Insert = [&](ArrayRef<std::string> Args) {
    Link.Argv.insert(Link.Argv.end() - FromEnd, Args.begin(), Args.end());
    FromEnd += static_cast<ptrdiff_t>(Args.size());
  };
  Insert(runtimeArguments(Context, Link.Host));
  // Where -pthread puts it, for a static runtime or C++ library.
  if (auto CRuntime = find(Link.Argv, "-lmingw32");
      CRuntime != Link.Argv.end()) {
    Link.Argv.insert(CRuntime, "-lpthread");
    ++FromEnd;
  }
  std::vector<std::string> Defaults = defaultArguments(Link);
  Link.Argv.insert(Link.Argv.begin() + 1, Defaults.begin(), Defaults.end());

  // CMake would take a ".a" in the output of -v for one of C++'s own libraries.
  Stage.Outputs = {Context.intermediateFile(Stem, "sycl-wrapper", "o"),
                   Context.intermediateFile(Stem, "sycl-cpu", "ar")};
  Stage.Argv.push_back("--cpu-images=" + Stage.Outputs[1]);
  AddStage();

  Insert(Stage.Outputs);
  addHostLink(Context, std::move(HostJob), Link, Stage.Outputs);
}
