//===- PrivateAccesses.h - What touches each private variable ---*- C++ -*-===//

#ifndef SCYTHE_TARGET_SPIRV_PRIVATEACCESSES_H
#define SCYTHE_TARGET_SPIRV_PRIVATEACCESSES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace scythe::spirv {

struct Access {
  llvm::Instruction *At;
  llvm::Value *Address;
};

/// By the variable that they may be to.
llvm::MapVector<const llvm::AllocaInst *, llvm::SmallVector<Access>>
findAccesses(llvm::Function &F);

/// Whether it is a memset, or could become a part of one, as any byte can.
bool isFill(const Access &A);

} // namespace scythe::spirv

#endif
