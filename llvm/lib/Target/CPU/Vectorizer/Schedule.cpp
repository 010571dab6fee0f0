//===- Schedule.cpp - The order in which lanes run blocks -----------------===//

#include "Schedule.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace scythe::cpu;

bool Schedule::isPossible(Function &F, const LoopInfo &Loops) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  return !containsIrreducibleCFG<const BasicBlock *>(Order, Loops) &&
         all_of(Loops.getLoopsInPreorder(), [](const Loop *L) {
           return L->isLoopSimplifyForm() && !L->hasNoExitBlocks();
         });
}

/// A post-order in which all that follows a loop comes before its body.
void Schedule::visit(BasicBlock *Block, const LoopInfo &Loops) {
  if (!BlockIndices.try_emplace(Block).second)
    return;
  const Loop *L = Loops.getLoopFor(Block);
  if (L && L->getHeader() == Block) {
    SmallVector<BasicBlock *> Exits;
    L->getExitBlocks(Exits);
    for (BasicBlock *Exit : Exits)
      visit(Exit, Loops);
    Steps.push_back({nullptr, L});
  }
  for (BasicBlock *Successor : successors(Block))
    visit(Successor, Loops);
  Steps.push_back({Block, L});
}

Schedule::Schedule(Function &F, const LoopInfo &Loops) {
  Steps.push_back({nullptr, nullptr});
  visit(&F.getEntryBlock(), Loops);
  std::reverse(Steps.begin(), Steps.end());
  for (auto [Index, S] : enumerate(Steps))
    (S.Block ? BlockIndices[S.Block] : Ends[S.Loop]) = Index;

  SmallPtrSet<BasicBlock *, 16> MayReturn;
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.getTerminator()))
      MayReturn.insert_range(inverse_depth_first(&Block));
  for (Step &S : Steps)
    S.IsFatal = S.Block && !MayReturn.contains(S.Block);
}

bool Schedule::waitsWithin(const Step &S, const Loop *L) const {
  return S.Waiting.find_first_in(0, Ends.at(L) + 1) >= 0;
}

bool Schedule::isConverged(const Step &S) const {
  for (const Loop *L = S.Loop; L; L = L->getParentLoop())
    if (isDivergent(L))
      return false;
  return S.Waiting.none();
}

BitVector Schedule::waitingAfter(const Step &From,
                                 ArrayRef<BasicBlock *> Successors) const {
  BitVector Waiting = From.Waiting;
  for (BasicBlock *To : Successors) {
    // Whether a divergent loop goes on is known only at its end.
    const Loop *L = From.Loop;
    bool Repeats = L && L->getHeader() == To;
    Waiting.set(Repeats && isDivergent(L) ? Ends.at(L) : indexOf(To));
    for (; L && !L->contains(To); L = L->getParentLoop())
      if (isDivergent(L))
        Waiting.set(Ends.at(L));
  }
  return Waiting;
}

unsigned Schedule::next(const Step &From,
                        ArrayRef<BasicBlock *> Successors) const {
  return waitingAfter(From, Successors).find_first();
}

void Schedule::noteEdge(const Step &From, BasicBlock *To, bool IsDivergent) {
  Step &Target = Steps[indexOf(To)];
  Target.IsJoin |= From.Waiting.test(indexOf(To));
  for (const Loop *L = From.Loop; L && !L->contains(To);
       L = L->getParentLoop()) {
    IsDivergent |= isDivergent(L) || waitsWithin(From, L);
    if (IsDivergent) {
      DivergentLoops.insert(L);
      Target.IsJoin = true;
    }
  }
}

void Schedule::passOn(const Step &From, ArrayRef<BasicBlock *> Successors) {
  BitVector Waiting = waitingAfter(From, Successors);
  if (From.Block && succ_empty(From.Block))
    Waiting.set(Ends.at(nullptr));
  if (int Next = Waiting.find_first(); Next >= 0)
    Steps[Next].Waiting |= Waiting.reset(Next);
}

void Schedule::plan(function_ref<bool(const Instruction &)> IsDivergent) {
  unsigned KnownLoops = 0;
  do {
    KnownLoops = DivergentLoops.size();
    for (Step &S : Steps)
      S.Waiting = BitVector(Steps.size());
    for (const Step &S : Steps) {
      SmallVector<BasicBlock *, 2> Successors;
      if (S.Block)
        append_range(Successors, successors(S.Block));
      bool Parts = S.Block && IsDivergent(*S.Block->getTerminator());
      for (BasicBlock *To : Successors)
        noteEdge(S, To, Parts);
      if (Parts || Successors.empty())
        passOn(S, Successors);
      else
        for (BasicBlock *To : Successors)
          passOn(S, To);
    }
  } while (KnownLoops != DivergentLoops.size());
}
