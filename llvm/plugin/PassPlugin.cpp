//===- PassPlugin.cpp - The passes, for stock opt -------------------------===//
//
//   opt -load-pass-plugin=lib/ScythePasses.so
//   -passes='scythe-lower-math<spir64>'
//
// A pass that depends on the target takes a name from the device table.
//
//===----------------------------------------------------------------------===//

#include "llvm/Plugins/PassPlugin.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CPUPasses.h"
#include "scythe/Target/LowerMath.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace scythe;

namespace {

struct NamedPass {
  StringLiteral Name;
  /// One of these is set.
  Error (*ForAnyTarget)(Module &);
  Error (*ForTarget)(Module &, const Backend &);
};

class Adaptor : public PassInfoMixin<Adaptor> {
public:
  Adaptor(const NamedPass &Pass, const Device *Dev) : Pass(Pass), Dev(Dev) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Error E = Dev ? runForTarget(M) : Pass.ForAnyTarget(M))
      M.getContext().emitError(toString(std::move(E)));
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }

private:
  Error runForTarget(Module &M) {
    BuildSettings Settings;
    Settings.Dev = Dev;
    std::unique_ptr<Backend> Target = Backend::create(Settings);
    if (Error E = Target->retarget(M))
      return E;
    return Pass.ForTarget(M, *Target);
  }

  const NamedPass &Pass;
  const Device *Dev;
};

} // namespace

template <void (*Pass)(Module &)>
static Error infallible(Module &M) {
  Pass(M);
  return Error::success();
}

static Error optimize(Module &M, const Backend &Target) {
  Target.optimize(M);
  return Error::success();
}

static Error legalize(Module &M, const Backend &Target) {
  return Target.legalize(M);
}

static constexpr NamedPass Passes[] = {
    {"scythe-drop-virtual-tables", infallible<dropVirtualTables>, nullptr},
    {"scythe-redirect-assert-and-printf", infallible<redirectAssertAndPrintf>,
     nullptr},
    {"scythe-prune-to-entry-points", infallible<pruneToEntryPoints>, nullptr},
    {"scythe-lower-computed-gotos", infallible<lowerComputedGotos>, nullptr},
    {"scythe-replace-library-calls", infallible<replaceLibraryCalls>, nullptr},
    {"scythe-check-device-file", checkDeviceFile, nullptr},
    {"scythe-apply-kernel-attributes", applyKernelAttributes, nullptr},
    {"scythe-prune-to-kernels", infallible<pruneToKernels>, nullptr},
    {"scythe-check-device-code", checkDeviceCode, nullptr},
    {"scythe-lower-group-scope", nullptr, lowerGroupScope},
    {"scythe-lower-work-group-statics", nullptr, lowerWorkGroupStatics},
    {"scythe-answer-questions", nullptr, answerQuestions},
    {"scythe-allocate-static-memory", nullptr, allocateStaticMemory},
    {"scythe-inline-primitive-users", nullptr, inlinePrimitiveUsers},
    {"scythe-tune-kernels", nullptr, tuneKernels},
    {"scythe-lower-printf", nullptr, lowerPrintf},
    {"scythe-lower-atomics", nullptr, lowerAtomics},
    {"scythe-lower-math", nullptr, lowerMath},
    {"scythe-lower-kernels", nullptr, lowerKernels},
    {"scythe-vectorize", nullptr, vectorizeFunctions},
    {"scythe-optimize", nullptr, optimize},
    {"scythe-legalize", nullptr, legalize},
};

static bool addPass(StringRef Text, ModulePassManager &Manager,
                    ArrayRef<PassBuilder::PipelineElement>) {
  auto [Name, Parameter] = Text.split('<');
  const Device *Dev = findDeviceByName(Parameter.rtrim('>'));
  for (const NamedPass &Pass : Passes) {
    if (Pass.Name == Name && (Pass.ForTarget != nullptr) == (Dev != nullptr)) {
      Manager.addPass(Adaptor(Pass, Dev));
      return true;
    }
  }
  return false;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Scythe", "", [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(addPass);
          }};
}
