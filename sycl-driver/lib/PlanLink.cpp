//===- PlanLink.cpp - The jobs for one link -------------------------------===//

#include "Planner.h"

#include "clang/Driver/Action.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

bool scythe::isFinalLink(const Command &Cmd) {
  // A relocatable link keeps device bitcode as it is.
  return Cmd.getSource().getKind() == Action::LinkJobClass &&
         !is_contained(Cmd.getArguments(), StringRef("-r"));
}

/// The linker's arguments from the first of the user's inputs to the last.
static ArrayRef<const char *> userArguments(const Compilation &Host,
                                            const Command &Cmd) {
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

  size_t Begin = Args.size();
  size_t End = 0;
  for (const char *Text : Wanted) {
    // Equal text may be another argument, such as the output's name. Clang
    // passes on the very same string, unless it has to spell an option anew.
    const char *const *Found = find(Args, Text);
    if (Found == Args.end())
      Found = find(Args, StringRef(Text));
    if (Found == Args.end())
      continue;
    Begin = std::min<size_t>(Begin, Found - Args.begin());
    End = std::max<size_t>(End, Found - Args.begin() + 1);
  }
  return Args.take_front(End).drop_front(std::min(Begin, End));
}

/// The file that the linker takes for -lName, if that is an archive.
static std::optional<std::string>
findArchive(StringRef Name, ArrayRef<StringRef> Directories, bool StaticOnly) {
  for (StringRef Directory : Directories) {
    std::string Stem = (Directory + "/lib" + Name).str();
    std::string Path = Name.starts_with(":")
                           ? (Directory + "/" + Name.drop_front()).str()
                           : Stem + ".a";
    if (!StaticOnly && sys::fs::exists(Stem + ".so"))
      return std::nullopt;
    if (sys::fs::exists(Path))
      return Path;
  }
  return std::nullopt;
}

/// The value of "-Xvalue" or "-X value" at \p Index, which moves past it.
static std::optional<StringRef> readValue(ArrayRef<const char *> Args,
                                          size_t &Index, StringRef Flag) {
  StringRef Arg = Args[Index];
  if (!Arg.consume_front(Flag))
    return std::nullopt;
  return Arg.empty() && Index + 1 < Args.size() ? Args[++Index] : Arg;
}

/// For -Wl,@file. The linker reports one that cannot be read.
static SmallVector<const char *>
expandResponseFiles(ArrayRef<const char *> Args, BumpPtrAllocator &Storage) {
  SmallVector<const char *> Expanded(Args);
  consumeError(cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Expanded));
  return Expanded;
}

std::vector<std::string> scythe::linkedFiles(const Compilation &Host,
                                             const Command &Cmd) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> All =
      expandResponseFiles(Cmd.getArguments(), Storage);
  SmallVector<StringRef> Directories;
  for (size_t Index = 0; Index < All.size(); ++Index)
    if (std::optional<StringRef> Directory = readValue(All, Index, "-L"))
      Directories.push_back(*Directory);

  std::vector<std::string> Files;
  bool StaticOnly = is_contained(All, StringRef("-static"));
  SmallVector<const char *> Args =
      expandResponseFiles(userArguments(Host, Cmd), Storage);
  for (size_t Index = 0; Index < Args.size(); ++Index) {
    StringRef Arg = Args[Index];
    auto IsThisInput = [&](const InputInfo &Input) {
      return Arg == Input.getFilename();
    };
    if (Arg == "-Bstatic" || Arg == "-Bdynamic") {
      StaticOnly = Arg == "-Bstatic";
    } else if (std::optional<StringRef> Name = readValue(Args, Index, "-l")) {
      if (std::optional<std::string> Path =
              findArchive(*Name, Directories, StaticOnly))
        Files.push_back(*Path);
    } else if (any_of(Cmd.getInputInfos(), IsThisInput) ||
               sys::fs::is_regular_file(Arg)) {
      Files.push_back(Arg.str());
    }
  }
  return Files;
}

void scythe::planLink(PlanContext &Context, const Command &Cmd, Job HostJob) {
  const Compilation &Host = Context.Host;
  const Triple &HostTriple = Host.getDefaultToolChain().getTriple();
  std::string Stem = sys::path::filename(HostJob.Outputs[0]).str();

  Job Link;
  Link.Argv = {Context.Executable, "--sycl-device-link"};
  append_range(Link.Argv, renderOptions(Context.Opts));
  Link.Argv.push_back("--host-triple=" + HostTriple.str());
  if (Host.getDriver().isSaveTempsEnabled())
    Link.Argv.push_back("--save-temps=" + Context.savedPath(Stem));
  if (Host.getArgs().hasArg(clang::options::OPT_v))
    Link.Argv.emplace_back("-v");
  Link.Inputs = linkedFiles(Host, Cmd);
  Link.Unit = HostJob.Unit;

  if (Context.Opts.Mode == Options::DeviceLinkOnly) {
    if (!HostTriple.isOSBinFormatELF())
      Context.refuse("-fsycl-link writes ELF objects only; link the whole "
                     "program with this compiler");
    Link.Outputs = HostJob.Outputs;
    append_values(Link.Argv, "-o", Link.Outputs[0]);
    append_range(Link.Argv, Link.Inputs);
    Context.Jobs.push_back(std::move(Link));
    return;
  }

  std::string Wrapper = Context.intermediateFile(Stem, "sycl-wrapper", "o");
  std::string CPUImages = Context.intermediateFile(Stem, "sycl-cpu", "a");
  append_values(Link.Argv, "--cpu-images=" + CPUImages, "-o", Wrapper);
  append_range(Link.Argv, Link.Inputs);
  Link.Outputs = {Wrapper, CPUImages};
  Context.Jobs.push_back(std::move(Link));

  // CPU kernels call the C library's maths.
  std::vector<std::string> Added = {Wrapper, CPUImages, "-lm"};
  if (!Context.Opts.NoLibSYCL) {
    if (Host.getArgs().hasArg(clang::options::OPT_static,
                              clang::options::OPT_static_pie))
      Context.refuse("the SYCL runtime is a shared library; remove -static");
    std::string Directory = Context.installedPath("lib");
    append_values(Added, "-L" + Directory, "-lsycl");
    // So that the program starts with no set-up.
    if (HostTriple.isOSBinFormatELF())
      append_values(Added, "-rpath", Directory);
  }
  // After the user's inputs, and before the C++ and C libraries.
  ptrdiff_t Position =
      1 + (userArguments(Host, Cmd).end() - Cmd.getArguments().begin());
  HostJob.Argv.insert(HostJob.Argv.begin() + Position, Added.begin(),
                      Added.end());
  append_values(HostJob.Inputs, Wrapper, CPUImages);
  HostJob.Purpose = "link '" + HostJob.Outputs[0] + "'";
  Context.Jobs.push_back(std::move(HostJob));
}
