//===- Schedule.h - The order in which lanes run blocks ---------*- C++ -*-===//
//
// Blocks are put in a topological order that keeps each loop together. Lanes
// that part at a branch wait at their successors, and the earliest block at
// which any may wait runs next. So a uniform branch stays a jump, and lanes
// meet again as soon as they can. This is the partial linearisation of Moll and
// Hack (PLDI 2018).
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_SCHEDULE_H
#define SCYTHE_TARGET_CPU_VECTORIZER_SCHEDULE_H

#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LoopInfo.h"

namespace scythe::cpu {

class Schedule {
public:
  struct Step {
    /// Null for the end of an iteration of Loop, or of the function.
    llvm::BasicBlock *Block;
    const llvm::Loop *Loop;
    /// The later steps at which other lanes may wait while this one runs.
    llvm::BitVector Waiting = {};
    /// Its lanes may have come by different edges, or in different iterations.
    bool IsJoin = false;
    /// No return can follow, as when an assertion has failed.
    bool IsFatal = false;
  };

  /// Loops must be natural and simplified, and have exits.
  static bool isPossible(llvm::Function &F, const llvm::LoopInfo &Loops);

  Schedule(llvm::Function &F, const llvm::LoopInfo &Loops);

  /// May be repeated as more terminators turn out to be divergent.
  void plan(llvm::function_ref<bool(const llvm::Instruction &)> IsDivergent);

  llvm::ArrayRef<Step> steps() const { return Steps; }
  unsigned indexOf(const llvm::BasicBlock *Block) const {
    return BlockIndices.at(Block);
  }
  const Step &stepOf(const llvm::BasicBlock *Block) const {
    return Steps[indexOf(Block)];
  }

  /// Whether lanes may leave it at different times.
  bool isDivergent(const llvm::Loop *L) const {
    return DivergentLoops.contains(L);
  }
  /// Whether it has all the lanes that began this iteration of its loop.
  bool isWhole(const Step &S) const { return !waitsWithin(S, S.Loop); }
  /// Whether it has all the lanes that entered the function.
  bool isConverged(const Step &S) const;

  /// The step to run once the lanes of \p From have gone to \p Successors.
  unsigned next(const Step &From,
                llvm::ArrayRef<llvm::BasicBlock *> Successors) const;

private:
  void visit(llvm::BasicBlock *Block, const llvm::LoopInfo &Loops);
  bool waitsWithin(const Step &S, const llvm::Loop *L) const;
  llvm::BitVector
  waitingAfter(const Step &From,
               llvm::ArrayRef<llvm::BasicBlock *> Successors) const;
  void noteEdge(const Step &From, llvm::BasicBlock *To, bool IsDivergent);
  void passOn(const Step &From, llvm::ArrayRef<llvm::BasicBlock *> Successors);

  llvm::SmallVector<Step> Steps;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> BlockIndices;
  /// Null stands for the function.
  llvm::DenseMap<const llvm::Loop *, unsigned> Ends;
  llvm::SmallPtrSet<const llvm::Loop *, 4> DivergentLoops;
};

} // namespace scythe::cpu

#endif
