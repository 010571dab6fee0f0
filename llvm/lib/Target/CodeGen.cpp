//===- CodeGen.cpp - LLVM's optimiser and code generator ------------------===//

#include "scythe/Target/CodeGen.h"

#include "scythe/Target/Backend.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace scythe;

void scythe::initializeTargets() {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
}

Expected<std::unique_ptr<TargetMachine>>
scythe::createTargetMachine(const Triple &Triple, StringRef CPU,
                            StringRef Features, unsigned OptLevel) {
  std::string Problem;
  const Target *TheTarget = TargetRegistry::lookupTarget(Triple, Problem);
  if (!TheTarget)
    return createStringError(Problem);
  TargetOptions Options;
  Options.UseInitArray = true;
  return std::unique_ptr<TargetMachine>(TheTarget->createTargetMachine(
      Triple, CPU, Features, Options, Reloc::PIC_, std::nullopt,
      CodeGenOpt::getLevel(static_cast<int>(OptLevel))
          .value_or(CodeGenOptLevel::Default)));
}

std::string scythe::standardPipeline(unsigned OptLevel) {
  return "default<O" + std::to_string(OptLevel) + ">";
}

/// Null for a unit that is larger than a function.
static const Function *functionOf(const Any &Unit) {
  if (const auto *F = any_cast<const Function *>(&Unit))
    return *F;
  const auto *L = any_cast<const Loop *>(&Unit);
  return L ? (*L)->getHeader()->getParent() : nullptr;
}

/// Of modules or of functions. \p Passes follow those of \p Pipeline.
template <class Unit>
static void runOnEach(ArrayRef<Unit *> Units, const Backend &Target,
                      StringRef Passes, FunctionFilter Skips,
                      PassManager<Unit> Pipeline = PassManager<Unit>()) {
  PipelineTuningOptions Tuning;
  Tuning.SLPVectorization = true;
  PassInstrumentationCallbacks Callbacks;
  TimeProfilingPassesHandler Trace;
  Trace.registerCallbacks(Callbacks);
  if (Skips)
    Callbacks.registerShouldRunOptionalPassCallback([&](StringRef, Any IR) {
      const Function *F = functionOf(IR);
      return !F || !Skips(*F);
    });
  PassBuilder Builder(&Target.targetMachine(), Tuning, std::nullopt,
                      &Callbacks);

  // Without a C library, the optimiser must not invent calls to one.
  TargetLibraryInfoImpl Library(Target.targetMachine().getTargetTriple());
  if (!Target.hasCLibrary())
    Library.disableAllFunctions();

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Functions.registerPass([&] { return TargetLibraryAnalysis(Library); });
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);

  if (!Passes.empty())
    cantFail(Builder.parsePassPipeline(Pipeline, Passes));
  for (Unit *Each : Units)
    Pipeline.run(
        *Each, std::get<AnalysisManager<Unit> &>(std::tie(Modules, Functions)));
}

void scythe::runPasses(Module &M, const Backend &Target, StringRef Passes,
                       FunctionFilter Skips) {
  runOnEach<Module>(&M, Target, Passes, Skips);
}

void scythe::runPasses(Module &M, const Backend &Target,
                       ModulePassManager Passes) {
  runOnEach<Module>(&M, Target, "", nullptr, std::move(Passes));
}

void scythe::runFunctionPasses(ArrayRef<Function *> Functions,
                               const Backend &Target, StringRef Passes) {
  runOnEach(Functions, Target, Passes, nullptr);
}

namespace {

/// LLVM's options that turn a pass off hold for every target in the process.
class PassManagerWithout final : public legacy::PassManager {
public:
  explicit PassManagerWithout(const void *Omitted) : Omitted(Omitted) {}

  void add(Pass *P) override {
    if (P->getPassID() == Omitted)
      delete P;
    else
      PassManager::add(P);
  }

private:
  const void *Omitted;
};

} // namespace

Expected<std::string> scythe::generateCode(Module &M, TargetMachine &Machine,
                                           CodeGenFileType Type,
                                           const void *OmittedPass) {
  TimeTraceScope Scope("Generate code");
  SmallString<0> Code;
  raw_svector_ostream OS(Code);
  PassManagerWithout Passes(OmittedPass);
  Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  if (Machine.addPassesToEmitFile(Passes, OS, nullptr, Type))
    return createStringError("LLVM cannot generate code for " +
                             M.getTargetTriple().str());
  Passes.run(M);
  return std::string(Code);
}

std::string scythe::writeBitcode(const Module &M) {
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  return Bitcode;
}
