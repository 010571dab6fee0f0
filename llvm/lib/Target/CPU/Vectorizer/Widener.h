//===- Widener.h - Write the function for many lanes ------------*- C++ -*-===//
//
// No block runs with an empty mask. So whatever is uniform may be done once,
// with no guard, even if it could trap.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_WIDENER_H
#define SCYTHE_TARGET_CPU_VECTORIZER_WIDENER_H

#include "Strategy.h"

#include "llvm/IR/IRBuilder.h"

namespace scythe::cpu {

class Widener {
public:
  Widener(llvm::Function &Scalar, const Strategy &Plan)
      : Scalar(Scalar), Plan(Plan), Known(Plan.Known), Order(Known.schedule()),
        Lanes(Plan.Unit.Lanes), B(Scalar.getContext()) {}

  llvm::Function &run();

private:
  using Emitter = llvm::function_ref<llvm::Value *()>;

  /// What stands for a scalar value. Its shape says which parts it has.
  struct Parts {
    /// The first lane's, whether or not that lane is active. Unless varying.
    llvm::Value *Base = nullptr;
    /// If mostly linear: whether it is linear this time.
    llvm::Value *IsLinear = nullptr;
    /// Unless exact.
    llvm::Value *Vector = nullptr;
  };

  // WidenControl.cpp
  void declare();
  void emitBlock(const Schedule::Step &S);
  void emitEnd(const Schedule::Step &S);
  void emitTerminator(const Schedule::Step &S);
  void receivePhi(llvm::PHINode &Phi);
  void takeEdge(llvm::BasicBlock *From, llvm::BasicBlock *To,
                llvm::Value *Taking);
  llvm::BasicBlock *next(const Schedule::Step &From,
                         llvm::ArrayRef<llvm::BasicBlock *> Successors = {});
  llvm::BasicBlock *newBlock(const llvm::Twine &Name);
  llvm::AllocaInst *newVariable(llvm::Type *Ty, llvm::Value *Initial = nullptr);
  /// The emitters may both return null.
  llvm::Value *choose(llvm::Value *Condition, Emitter Usually, Emitter Rarely);
  /// Returns the vector of what \p Body gives, or null if \p Ty is void.
  llvm::Value *
  forEachLane(llvm::Type *Ty,
              llvm::function_ref<llvm::Value *(llvm::Value *)> Body);

  // WidenValues.cpp
  void emit(llvm::Instruction &I);
  llvm::Value *widen(llvm::Instruction &I);
  llvm::Value *divideAsDouble(llvm::Instruction &I);
  void emitLinear(llvm::Instruction &I);
  Parts linearSelect(llvm::Instruction &Select);
  Parts linearPiece(llvm::Instruction &I);
  llvm::Instruction *
  copy(llvm::Instruction &I,
       llvm::function_ref<llvm::Value *(llvm::Use &)> Operand);

  llvm::Value *base(llvm::Value *V);
  llvm::Value *isLinear(llvm::Value *V);
  llvm::Value *vector(llvm::Value *V);
  llvm::Value *inLane(llvm::Value *V, llvm::Value *Lane);
  /// \p Base plus \p Stride times \p Count, which may be a vector.
  llvm::Value *advance(llvm::Value *Base, int64_t Stride, llvm::Value *Count);
  llvm::Value *spread(llvm::Value *Base, int64_t Stride);

  llvm::Type *vectorType(llvm::Type *Ty) const;
  llvm::Value *asBits(llvm::Value *Flags);
  llvm::Value *any(llvm::Value *Flags);
  /// Of the active lanes.
  llvm::Value *all(llvm::Value *Flags);
  llvm::Value *firstActiveLane();

  // WidenMemory.cpp
  void emitAlloca(llvm::AllocaInst &Variable);
  void emitAccess(llvm::Instruction &Access);
  void recoverShape(llvm::LoadInst &Load);
  void emitGroup(const AccessGroup &Group);
  /// Null for a load.
  llvm::Value *storedBy(llvm::Instruction &Access);
  llvm::Value *
  asBlock(const AccessGroup &Group,
          llvm::function_ref<llvm::Value *(llvm::Instruction &)> OfField,
          llvm::Value *Gap);
  // These return what they load, or null.
  llvm::Value *accessOne(llvm::Instruction &Access);
  llvm::Value *accessBlock(const AccessGroup &Group, llvm::Value *Start,
                           bool IsWhole);
  llvm::Value *accessScattered(llvm::Instruction &Access,
                               llvm::Value *Addresses, bool IsRare);

  llvm::Function &Scalar;
  const Strategy &Plan;
  const Shapes &Known;
  const Schedule &Order;
  const unsigned Lanes;
  llvm::IRBuilder<> B;

  llvm::Function *Wide = nullptr;
  llvm::DenseMap<const llvm::Value *, Parts> Values;
  /// Where each step starts.
  llvm::SmallVector<llvm::BasicBlock *> Starts;
  /// The lanes of the block in hand.
  llvm::Value *Mask = nullptr;
  /// Those that began the iteration. Null stands for the function.
  llvm::DenseMap<const llvm::Loop *, llvm::Value *> LoopMasks;

  // What passes along edges is kept in variables, which are promoted at last.
  llvm::SmallVector<llvm::AllocaInst *> Variables;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::AllocaInst *> Arrived;
  llvm::DenseMap<const llvm::PHINode *, Parts> Incoming;
  llvm::AllocaInst *Result = nullptr;
};

} // namespace scythe::cpu

#endif
