//===- PlanCompile.cpp - The jobs for one C++ file ------------------------===//
//
// The host's pass and the device passes run side by side, and a last job adds
// the device code to the host's object. Only an ELF object can take it
// afterwards. For any other output, the host's pass runs twice: first to report
// its kernels, then with the packed device code as an input.
//
//===----------------------------------------------------------------------===//

#include "DeviceArguments.h"
#include "Planner.h"

#include "clang/Driver/Action.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

/// After the program and "-cc1".
static constexpr size_t FirstCC1Argument = 2;

namespace {

class CompilePlanner {
public:
  CompilePlanner(PlanContext &Context, const Command &Cmd, Job HostJob);
  void plan();

private:
  Job frontendJob(ArrayRef<std::string> Args) const;
  std::string addReport(Job &J, StringRef Role) const;
  void addDevicePasses(Job *Pack);
  Job packJob() const;

  PlanContext &Context;
  types::ID OutputType;
  Job Host;
  /// The job that reads the user's file: with --save-temps, the preprocessor's.
  Job Reader;
  bool IsPreprocessed;
  std::string Stem;
};

} // namespace

bool scythe::compilesCXX(const Command &Cmd) {
  if (Cmd.getArguments().empty() ||
      StringRef(Cmd.getArguments()[0]) != "-cc1" || Cmd.getInputInfos().empty())
    return false;
  return is_contained({types::TY_CXX, types::TY_PP_CXX, types::TY_CXXHeader,
                       types::TY_PP_CXXHeader, types::TY_CXXModule,
                       types::TY_PP_CXXModule},
                      Cmd.getInputInfos()[0].getType());
}

static bool holdsCode(types::ID Type) {
  return types::isLLVMIR(Type) || Type == types::TY_Object ||
         Type == types::TY_PP_Asm;
}

static ArrayRef<std::string> cc1Arguments(const Job &J) {
  return ArrayRef(J.Argv).drop_front(FirstCC1Argument);
}

CompilePlanner::CompilePlanner(PlanContext &Context, const Command &Cmd,
                               Job HostJob)
    : Context(Context), OutputType(Cmd.getSource().getType()),
      Host(std::move(HostJob)),
      IsPreprocessed(
          types::getPreprocessedType(Cmd.getInputInfos()[0].getType()) ==
          types::TY_INVALID),
      Stem(sys::path::stem(Cmd.getInputInfos()[0].getBaseInput())) {
  Host.Argv[0] = Context.Executable;
  Host.Argv.insert(Host.Argv.begin() + FirstCC1Argument,
                   {"-fsycl-is-host", "-sycl-std=2020", "-D__SCYTHE__",
                    "-D__SYCL_UNNAMED_LAMBDA__", "-internal-isystem",
                    Context.installedPath("include")});
  Reader = Host;
  for (const Job &Earlier : Context.Jobs) {
    if (IsPreprocessed && is_contained(Earlier.Outputs, Host.Inputs[0])) {
      Reader = Earlier;
      IsPreprocessed = false;
    }
  }
}

Job CompilePlanner::frontendJob(ArrayRef<std::string> Args) const {
  Job J;
  J.Argv = {Context.Executable, "-cc1"};
  append_range(J.Argv, Args);
  J.Inputs = Host.Inputs;
  J.Unit = Host.Unit;
  return J;
}

std::string CompilePlanner::addReport(Job &J, StringRef Role) const {
  std::string Path = Context.intermediateFile(Stem, Role, "json");
  J.Argv.insert(J.Argv.begin() + FirstCC1Argument, "--kernel-report=" + Path);
  J.Outputs.push_back(Path);
  return Path;
}

/// With no \p Pack, they only check the source.
void CompilePlanner::addDevicePasses(Job *Pack) {
  // Its macros were expanded for the host. The packing job refuses its kernels.
  if (IsPreprocessed)
    return;
  for (const TargetRequest &Target : Context.Opts.Targets) {
    std::string Name(Target.Dev->Name);
    Job J =
        frontendJob(deriveDeviceArguments(cc1Arguments(Reader), *Target.Dev));
    append_range(J.Inputs, Reader.Inputs);
    J.Purpose = "compile '" + Reader.Inputs[0] + "' for " + Name;
    if (Pack) {
      std::string Bitcode =
          Context.intermediateFile(Stem, "sycl-" + Name, "bc");
      append_values(J.Argv, "-emit-llvm-bc", "-o", Bitcode);
      J.Outputs.push_back(Bitcode);
      append_values(Pack->Argv, "--device-bitcode=" + Bitcode,
                    "--device-report=" + addReport(J, "sycl-" + Name));
      append_range(Pack->Inputs, J.Outputs);
    } else {
      J.Argv.emplace_back("-fsyntax-only");
    }
    Context.Jobs.push_back(std::move(J));
  }
}

Job CompilePlanner::packJob() const {
  Job Pack;
  Pack.Argv = {Context.Executable, "--sycl-pack"};
  append_range(Pack.Argv, renderOptions(Context.Opts));
  // A name with no directory keeps the object the same wherever it is built.
  append_values(Pack.Argv,
                "--source=" + sys::path::filename(Reader.Inputs[0]).str(),
                "--opt-level=" + utostr(deviceOptLevel(cc1Arguments(Reader))));
  Pack.Unit = Host.Unit;
  return Pack;
}

void CompilePlanner::plan() {
  if (!holdsCode(OutputType)) {
    Context.Jobs.push_back(Host);
    if (OutputType == types::TY_Nothing)
      addDevicePasses(nullptr);
    return;
  }

  bool EmbedsAfterwards =
      OutputType == types::TY_Object &&
      Context.Host.getDefaultToolChain().getTriple().isOSBinFormatELF();
  Job Pack = packJob();
  Job First = Host;
  if (EmbedsAfterwards) {
    std::string Object = Context.intermediateFile(Stem, "host", "o");
    *std::prev(find(reverse(First.Argv), "-o")) = Object;
    First.Outputs = {Object};
    Pack.Argv.push_back("--host-object=" + Object);
    Pack.Outputs = Host.Outputs;
  } else {
    First = frontendJob(deriveSyntaxOnlyArguments(cc1Arguments(Host)));
    First.Argv.emplace_back("-w");
    Pack.Outputs = {Context.intermediateFile(Stem, "sycl", "offload")};
  }
  Pack.Argv.push_back("--host-report=" + addReport(First, "host"));
  Pack.Inputs = First.Outputs;
  Context.Jobs.push_back(std::move(First));

  addDevicePasses(&Pack);
  std::string Packed = Pack.Outputs[0];
  append_values(Pack.Argv, "-o", Packed);
  Context.Jobs.push_back(std::move(Pack));
  if (EmbedsAfterwards)
    return;

  Host.Argv.push_back("-fembed-offload-object=" + Packed);
  Host.Inputs.push_back(Packed);
  addReport(Host, "host");
  Context.Jobs.push_back(Host);
}

void scythe::planCompile(PlanContext &Context, const Command &Cmd,
                         Job HostJob) {
  CompilePlanner(Context, Cmd, std::move(HostJob)).plan();
}
