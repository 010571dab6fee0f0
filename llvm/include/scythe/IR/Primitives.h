//===- Primitives.h - Calls to sycl/detail/primitives.hpp -------*- C++ -*-===//

#ifndef SCYTHE_IR_PRIMITIVES_H
#define SCYTHE_IR_PRIMITIVES_H

#include "llvm/IR/IRBuilder.h"

#include <optional>

namespace scythe {

/// The primitives that depend on which work-item calls them.
enum class WorkItemPrimitive : uint8_t {
  GlobalID,
  GlobalSize,
  GlobalOffset,
  LocalID,
  LocalSize,
  GroupID,
  GroupCount,
  SubGroupID,
  SubGroupCount,
  SubGroupLocalID,
  SubGroupSize,
  SubGroupMaxSize,
  SliceBegin,
  SliceEnd,
  SliceStep,
  KernelObject,
  LocalMemory,
  StaticLocalMemory,
  Workspace,
  GroupBarrier,
  SubGroupBarrier,
  Shuffle,
  Ballot,
  Combine,

  // These are gone by the time that kernels are lowered.
  RunsInOrder,
  CanCombine,
  EnterGroupScope,
  OnAllWorkItems,
  AllocateLocal,
  ShareVariable,
  GroupScratch,
  ReservePrivate,
  PrivateMemory,
};

inline constexpr llvm::StringLiteral PrimitivePrefix = "__scythe_";

std::optional<WorkItemPrimitive> asWorkItemPrimitive(const llvm::Function &F);
std::optional<WorkItemPrimitive>
asWorkItemPrimitive(const llvm::Instruction &I);

/// Whether it has no effect, and always gives a work-item the same answer.
inline bool isQuery(WorkItemPrimitive P) {
  return P < WorkItemPrimitive::GroupBarrier;
}

/// Null if \p M does not declare it.
llvm::Function *findPrimitive(const llvm::Module &M, WorkItemPrimitive P);
llvm::SmallVector<llvm::CallInst *> callsTo(const llvm::Module &M,
                                            WorkItemPrimitive P);
llvm::SmallVector<llvm::CallInst *> callsTo(llvm::Function &Caller,
                                            WorkItemPrimitive P);

llvm::CallInst *emitPrimitive(llvm::IRBuilderBase &B, WorkItemPrimitive P,
                              llvm::Type *Result,
                              llvm::ArrayRef<llvm::Value *> Args = {});

/// In the order of sycl::memory_scope.
enum class MemoryScope : uint8_t {
  WorkItem,
  SubGroup,
  WorkGroup,
  Device,
  System,
};

/// A reduction or a scan: the constant arguments of Combine and CanCombine.
struct Collective {
  enum OperationType : uint8_t {
    Add,
    And,
    Or,
    Xor,
    SMin,
    SMax,
    UMin,
    UMax,
    FAdd,
    FMin,
    FMax
  };
  enum ExtentType : uint8_t { All, ThroughCaller, BeforeCaller };

  OperationType Operation;
  unsigned Width;
  MemoryScope Scope;
  ExtentType Extent;

  static Collective of(const llvm::CallInst &Call);
};

/// A call to an atomic primitive or the fence.
struct AtomicOperation {
  enum KindType : uint8_t { Fence, Load, Store, CompareExchange, Update };

  KindType Kind = Fence;
  llvm::AtomicRMWInst::BinOp Operator = llvm::AtomicRMWInst::BAD_BINOP;
  llvm::AtomicOrdering Ordering = llvm::AtomicOrdering::Monotonic;
  MemoryScope Scope = MemoryScope::System;
  llvm::Type *ValueType = nullptr;
  llvm::Value *Address = nullptr;
  /// What is stored, or combined with the value in memory.
  llvm::Value *Operand = nullptr;
  llvm::Value *Expected = nullptr;

  static bool isAtomicPrimitive(const llvm::Function &F);
  /// \p Call must call an atomic primitive.
  static AtomicOperation of(llvm::CallInst &Call);

  /// Emits LLVM's own instruction. Returns the value that was in memory, or
  /// null for a store or a fence.
  llvm::Value *emitInstruction(llvm::IRBuilderBase &B,
                               llvm::StringRef SyncScope) const;
};

} // namespace scythe

#endif
