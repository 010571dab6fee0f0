//===- Optimize.cpp - Spend the optimiser's time where it pays ------------===//

#include "Optimize.h"

#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Folds the masks that inlining made constant, then takes what work-items have
/// in common out of the loops over them.
static constexpr StringLiteral CleanUp =
    "sroa,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "reassociate,loop-mssa(licm),vector-combine,gvn,jump-threading,"
    "instcombine<no-verify-fixpoint>,adce,dse,div-rem-pairs,simplifycfg";

static bool needsOnlyCleanUp(const Function &F) {
  return F.hasFnAttribute(cpu::CleanUpAttribute);
}

void cpu::optimize(Module &M, const Backend &Target) {
  unsigned Level = Target.settings().OptLevel;
  if (Level == 0 || Level == 3)
    return runPasses(M, Target, standardPipeline(Level));

  runPasses(M, Target, "inferattrs,always-inline,globaldce");
  runFunctionPasses(
      to_vector(make_pointer_range(make_filter_range(M, needsOnlyCleanUp))),
      Target, CleanUp);
  if (!all_of(M.getFunctionDefs(), needsOnlyCleanUp))
    runPasses(M, Target, standardPipeline(Level), needsOnlyCleanUp);
}
