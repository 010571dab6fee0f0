//===- DeviceCode.cpp - IR for each target of a device pass ---------------===//

#include "DeclQueue.h"
#include "SharingTarget.h"
#include "SourceUse.h"

#include "scythe/Support/Files.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace scythe;

namespace {

/// Clang emits only the variables that kernels use. Other files may use more.
class VariableExporter final : public ASTConsumer {
public:
  VariableExporter(const Pass &P, CodeGenerator &Generator)
      : P(P), Generator(Generator) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    for (const VarDecl *Variable : P.DeviceGlobals)
      if (!isDiscardableGVALinkage(Context.GetGVALinkageForVariable(Variable)))
        Generator.GetAddrOfGlobal(Variable, /*isForDefinition=*/false);
  }

private:
  const Pass &P;
  CodeGenerator &Generator;
};

class DeviceCodeConsumer final : public DeclQueue {
public:
  explicit DeviceCodeConsumer(Pass &P) : P(P) {}

  void HandleTranslationUnit(ASTContext &Context) override;

private:
  void generate(Pass &For, CompilerInstance &Target);
  void serve(const SharingTarget &Sharer, const KernelReport &Parsed);

  Pass &P;
  /// Something in the IR that only its own target takes.
  std::string Unportable;
};

class DeviceCodeAction final : public ASTFrontendAction {
public:
  explicit DeviceCodeAction(Pass &P) : P(P) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<DeviceCodeConsumer>(P);
  }

  Pass &P;
};

} // namespace

static std::string findUnportableCode(const llvm::Module &M) {
  for (const llvm::Function &F : M) {
    if (F.isTargetIntrinsic() || (F.isVarArg() && !F.isDeclaration()))
      return F.getName().str();
    for (const llvm::Instruction &I : llvm::instructions(F))
      if (const auto *Call = dyn_cast<llvm::CallBase>(&I);
          Call && Call->isInlineAsm())
        return "inline assembly";
  }
  return "";
}

static llvm::Error writeModule(const llvm::Module &M,
                               const FrontendOptions &Options) {
  if (Options.ProgramAction == frontend::ParseSyntaxOnly)
    return llvm::Error::success();
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  if (Options.ProgramAction == frontend::EmitLLVM)
    OS << M;
  else
    WriteBitcodeToFile(M, OS);
  return writeFile(Options.OutputFile.empty() ? "-" : Options.OutputFile,
                   Bytes);
}

void DeviceCodeConsumer::generate(Pass &For, CompilerInstance &Target) {
  llvm::TimeTraceScope Trace("Generate device IR",
                             Target.getTargetOpts().Triple);
  CodeGenOptions &Options = Target.getCodeGenOpts();
  if (Options.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
    Options.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  llvm::LLVMContext Context;
  Context.setDiscardValueNames(Options.DiscardValueNames);

  DiagnosticsEngine &Diags = P.Compiler.getDiagnostics();
  std::unique_ptr<CodeGenerator> Owned = CreateLLVMCodeGen(
      Diags, P.sourceName(), P.Compiler.getVirtualFileSystemPtr(),
      Target.getHeaderSearchOpts(), Target.getPreprocessorOpts(), Options,
      Context);
  CodeGenerator &Generator = *Owned;
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(std::make_unique<VariableExporter>(For, Generator));
  Consumers.push_back(std::move(Owned));
  MultiplexConsumer Both(std::move(Consumers));
  Both.Initialize(P.Compiler.getASTContext());
  replay(Both, P.Compiler.getASTContext());
  if (Diags.hasErrorOccurred())
    return;

  if (&For == &P)
    Unportable = findUnportableCode(*Generator.GetModule());
  finishModule(For, Generator, Target);
  if (!Diags.hasErrorOccurred())
    if (llvm::Error E =
            writeModule(*Generator.GetModule(), Target.getFrontendOpts()))
      P.error({}, toString(std::move(E)));
}

void DeviceCodeConsumer::serve(const SharingTarget &Sharer,
                               const KernelReport &Parsed) {
  Pass Other = P;
  Other.Report = Parsed;
  Sharer.borrowAST(P, [&] { generate(Other, Sharer.compiler()); });
  if (const std::string &Path = Sharer.options().ReportPath; !Path.empty())
    if (llvm::Error E = writeKernelReport(Path, Other.Report))
      P.error({}, toString(std::move(E)));
}

void DeviceCodeConsumer::HandleTranslationUnit(ASTContext &Context) {
  const DiagnosticsEngine &Diags = Context.getDiagnostics();
  if (Diags.hasErrorOccurred())
    return;
  SmallVector<const SharingTarget *> Served;
  for (const std::unique_ptr<SharingTarget> &Sharer : P.Sharers) {
    std::string Obstacle = Sharer->findObstacle(P);
    requestPass(P, Sharer->options().OfTriple, Obstacle);
    if (Obstacle.empty())
      Served.push_back(Sharer.get());
  }

  KernelReport Parsed = P.Report;
  generate(P, P.Compiler);
  for (const SharingTarget *Sharer : Served) {
    requestPass(P, Sharer->options().OfTriple, Unportable);
    if (Unportable.empty() && !Diags.hasErrorOccurred())
      serve(*Sharer, Parsed);
  }
}

std::unique_ptr<FrontendAction> scythe::createDeviceCodeAction(Pass &P) {
  return std::make_unique<DeviceCodeAction>(P);
}
