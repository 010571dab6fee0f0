//===- IrreducibleLoops.cpp - One way into each loop ----------------------===//

#include "IrreducibleLoops.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

static bool hasIrreducibleLoop(Function &F) {
  DominatorTree Tree(F);
  ReversePostOrderTraversal<const Function *> Blocks(&F);
  return containsIrreducibleCFG<const BasicBlock *>(Blocks, LoopInfo(Tree));
}

void scythe::fixIrreducibleLoops(Function &F, const Backend &Target) {
  if (F.isDeclaration() || !hasIrreducibleLoop(F))
    return;
  // LLVM's pass cannot redirect a switch. One with no cases becomes a branch,
  // and any other gets a block on each edge into the loop.
  for (BasicBlock &Block : F)
    ConstantFoldTerminator(&Block);
  runFunctionPasses(&F, Target, "break-crit-edges,fix-irreducible");
}

/// It copies any header that only branches to the block before its loop.
const void *scythe::passThatAddsLoopEntries() {
  return &EarlyTailDuplicateLegacyID;
}
