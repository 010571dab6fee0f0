//===- Loops.h - Hints on the loops that passes make ------------*- C++ -*-===//

#ifndef SCYTHE_IR_LOOPS_H
#define SCYTHE_IR_LOOPS_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"

namespace scythe {

inline void forbidUnrolling(llvm::Instruction &Latch) {
  llvm::LLVMContext &Context = Latch.getContext();
  llvm::MDNode *Hint = llvm::MDNode::get(
      Context, llvm::MDString::get(Context, "llvm.loop.unroll.disable"));
  llvm::MDNode *Loop = llvm::MDNode::getDistinct(Context, {nullptr, Hint});
  Loop->replaceOperandWith(0, Loop);
  Latch.setMetadata(llvm::LLVMContext::MD_loop, Loop);
}

} // namespace scythe

#endif
