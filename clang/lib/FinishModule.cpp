//===- FinishModule.cpp - Prune and check a target's IR -------------------===//
//
// Kernels are checked in the IR, which holds exactly what they reach: no host
// code, no discarded branch and no constant expression. Clang tracks locations
// meanwhile, so that the errors point at the source.
//
//===----------------------------------------------------------------------===//

#include "ApplyAttributes.h"
#include "HostABI.h"
#include "Library.h"
#include "Summaries.h"

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/Aspects.h"
#include "scythe/IR/DeviceGlobals.h"
#include "scythe/IR/LocalVariables.h"
#include "scythe/IR/ModuleFlags.h"
#include "scythe/Transforms/Passes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Stmt.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace scythe;

namespace {

class Finisher {
public:
  Finisher(Pass &P, CodeGenerator &Generator) : P(P), Generator(Generator) {}

  void finish(const CompilerInstance &Target);

private:
  const FunctionDecl *findDecl(const llvm::Function &F) const;
  void markIfOnDevice(llvm::GlobalVariable &Variable) const;
  void recordSourceLines(llvm::Function &F);
  void narrowLayouts(const llvm::Module &M);
  SourceLocation locate(const SourceLine &Where) const;
  void report(llvm::Error Faults) const;

  Pass &P;
  CodeGenerator &Generator;
  llvm::StringMap<FileID> Files;
};

} // namespace

const FunctionDecl *Finisher::findDecl(const llvm::Function &F) const {
  return dyn_cast_if_present<FunctionDecl>(
      Generator.GetDeclForMangledName(F.getName()));
}

void Finisher::markIfOnDevice(llvm::GlobalVariable &Variable) const {
  const auto *D = dyn_cast_if_present<VarDecl>(
      Generator.GetDeclForMangledName(Variable.getName()));
  if (D && isWorkGroupStatic(*D))
    Variable.addAttribute(WorkGroupStaticAttribute);
  if (!D || !isDeviceGlobal(*D))
    return;
  ASTContext &Context = D->getASTContext();
  markDeviceGlobal(Variable,
                   Context.getTypeSizeInChars(D->getType()).getQuantity());
  std::string Name = "device_global '" + D->getQualifiedNameAsString() + "' ";
  if (D->isStaticLocal() || D->getTLSKind() != VarDecl::TLS_None)
    P.error(D->getLocation(),
            Name + "is local to a function or a thread; define it in a "
                   "namespace, or as a static member");
  if (Variable.isDeclaration())
    return;
  if (Variable.getInitializer()->needsRelocation())
    P.error(D->getLocation(),
            Name + "starts with an address of the host's; leave that null, "
                   "and copy a USM pointer to the variable");
  // Only the host's start-up code can compute the initial value.
  if (const VarDecl *Definition = D->getDefinition();
      Definition && !Definition->hasConstantInitialization())
    dropDefinition(Variable);
}

void Finisher::recordSourceLines(llvm::Function &F) {
  const SourceManager &Sources = P.Compiler.getSourceManager();
  const FunctionDecl *D = findDecl(F);
  // What the compiler wrote for a class is blamed on the line that needs it.
  if (!D || !F.getSubprogram() || !D->getBody() || D->isDefaulted() ||
      Sources.isInSystemHeader(D->getBody()->getBeginLoc()))
    return;

  SourceLocation Start = Sources.getExpansionLoc(D->getBody()->getBeginLoc());
  SourceLine OfFunction = P.lineOf(Start);
  Files[OfFunction.File] = Sources.getFileID(Start);
  setSourceLine(F, OfFunction);
  for (llvm::Instruction &I : llvm::instructions(F)) {
    // A default argument or initialiser may be in another file.
    const llvm::DILocation *Place = I.getDebugLoc();
    if (Place && Place->getLine() &&
        Place->getFile() == F.getSubprogram()->getFile())
      setSourceLine(I, {OfFunction.File, Place->getLine(), Place->getColumn()});
    else if (isa<llvm::CallBase>(I))
      setSourceLine(I, OfFunction);
  }
}

/// A kernel may carry a pointer to a class with host-only members, as long as
/// it never looks inside.
void Finisher::narrowLayouts(const llvm::Module &M) {
  llvm::DenseSet<llvm::Type *> Used(llvm::from_range,
                                    M.getIdentifiedStructTypes());
  auto IsUnused = [&](const CXXRecordDecl *Class) {
    return !Used.contains(CodeGen::convertTypeForMemory(
        Generator.CGM(), Class->getASTContext().getCanonicalTagType(Class)));
  };
  for (auto [Entry, Kernel] : llvm::zip(P.Kernels, P.Report.Kernels))
    Kernel.Layout = summarizeLayout(Entry, [&](const CXXRecordDecl &Class) {
      return !IsUnused(&Class) || !Class.forallBases(IsUnused);
    });
}

/// Invalid if the line is not one of a file's own, as after #line.
SourceLocation Finisher::locate(const SourceLine &Where) const {
  FileID File = Files.lookup(Where.File);
  if (!Where || File.isInvalid())
    return {};
  SourceLocation Found = P.Compiler.getSourceManager().translateLineCol(
      File, Where.Line, std::max(Where.Column, 1U));
  return P.lineOf(Found).str() == Where.str() ? Found : SourceLocation();
}

void Finisher::report(llvm::Error Faults) const {
  handleAllErrors(std::move(Faults), [&](const SourceError &Fault) {
    for (const auto &[Index, M] : llvm::enumerate(Fault.diagnostic())) {
      SourceLocation Where = locate(M.Where);
      for (auto [Entry, Kernel] : llvm::zip(P.Kernels, P.Report.Kernels))
        if (!M.Where.Column && Kernel.Properties.Location == M.Where.str())
          Where = Entry.source().getBegin();
      std::string Text =
          (Where.isInvalid() && M.Where ? M.Where.str() + ": " : "") + M.Text;
      Index == 0 ? P.error(Where, Text) : P.note(Where, Text);
    }
  });
}

/// With the flag, LLVM would verify the whole module each time that it is read.
static void dropDebugInfo(llvm::Module &M) {
  llvm::StripDebugInfo(M);
  removeModuleFlag(M, "Debug Info Version");
}

void Finisher::finish(const CompilerInstance &Target) {
  llvm::Module &M = *Generator.GetModule();
  dropVirtualTables(M);
  redirectAssertAndPrintf(M);
  dropSanitizerCalls(M);
  for (llvm::GlobalVariable &Variable : M.globals())
    markIfOnDevice(Variable);
  auto FindDecl = [&](const llvm::Function &F) { return findDecl(F); };
  markExternalFunctions(M, FindDecl);
  pruneToEntryPoints(M);
  lowerComputedGotos(M);
  dropHostConventions(Target, M);
  narrowLayouts(M);
  applyAttributes(P, M, FindDecl);
  for (llvm::Function &F : M)
    recordSourceLines(F);
  if (Target.getCodeGenOpts().getDebugInfo() ==
      llvm::codegenoptions::LocTrackingOnly)
    dropDebugInfo(M);

  report(checkDeviceFile(M));
  if (P.HasAttributes)
    report(applyKernelAttributes(M));
  P.Report.UndeclaredAspects = findUndeclaredAspects(M);
}

void scythe::finishModule(Pass &P, CodeGenerator &Generator,
                          const CompilerInstance &Target) {
  Finisher(P, Generator).finish(Target);
}
