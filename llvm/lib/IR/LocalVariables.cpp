//===- LocalVariables.cpp - Variables that a work-group shares ------------===//

#include "scythe/IR/LocalVariables.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

bool scythe::redirectUses(Instruction &Private, Value *Shared) {
  for (User *Marker : make_early_inc_range(Private.users()))
    if (isa<LifetimeIntrinsic>(Marker))
      cast<Instruction>(Marker)->eraseFromParent();
  if (Private.getType() == Shared->getType())
    Private.replaceAllUsesWith(Shared);
  while (!Private.use_empty()) {
    Use &U = *Private.use_begin();
    auto *User = cast<Instruction>(U.getUser());
    if (isa<AddrSpaceCastInst>(User)) {
      if (!redirectUses(*User, Shared))
        return false;
    } else if (auto *Address = dyn_cast<GetElementPtrInst>(User)) {
      if (!redirectUses(*User, IRBuilder<>(User).CreateGEP(
                                   Address->getSourceElementType(), Shared,
                                   to_vector_of<Value *>(Address->indices()),
                                   "", Address->getNoWrapFlags())))
        return false;
    } else if (auto *Call = dyn_cast<MemIntrinsic>(User)) {
      U.set(Shared);
      SmallVector<Type *> Overloads = {Call->getRawDest()->getType()};
      if (auto *Copy = dyn_cast<MemTransferInst>(Call))
        Overloads.push_back(Copy->getRawSource()->getType());
      Overloads.push_back(Call->getLength()->getType());
      Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          Call->getModule(), Call->getIntrinsicID(), Overloads));
    } else if (getLoadStorePointerOperand(User) == &Private) {
      U.set(Shared);
    } else {
      return false;
    }
  }
  Private.eraseFromParent();
  return true;
}
