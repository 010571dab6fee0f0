//===- InOrder.h - Code that work-items run one at a time -------*- C++ -*-===//
//
// Where __scythe_runs_in_order() is answered with yes, a fence of its own scope
// stays behind. From there to the next barrier, work-items must take turns.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_INORDER_H
#define SCYTHE_IR_INORDER_H

#include "llvm/IR/Instructions.h"

namespace scythe {

inline llvm::SyncScope::ID inOrderScope(llvm::LLVMContext &Context) {
  return Context.getOrInsertSyncScopeID("scythe-in-order");
}

inline void startInOrderCodeAt(llvm::Instruction &I) {
  new llvm::FenceInst(I.getContext(), llvm::AtomicOrdering::AcquireRelease,
                      inOrderScope(I.getContext()), I.getIterator());
}

inline bool startsInOrderCode(const llvm::Instruction &I) {
  const auto *Fence = llvm::dyn_cast<llvm::FenceInst>(&I);
  return Fence && Fence->getSyncScopeID() == inOrderScope(I.getContext());
}

} // namespace scythe

#endif
