//===- PrivateArrays.cpp - Arrays that could be in registers --------------===//

#include "PrivateArrays.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

/// Null unless every load and store of it has the same scalar type.
static Type *elementTypeOf(AllocaInst &Variable) {
  SmallPtrSet<Type *, 2> Types;
  for (SmallVector<Value *> Addresses = {&Variable}; !Addresses.empty();) {
    for (User *U : Addresses.pop_back_val()->users()) {
      if (isa<GetElementPtrInst>(U))
        Addresses.push_back(U);
      else if (isa<LoadInst, StoreInst>(U))
        Types.insert(getLoadStoreType(U)->getScalarType());
    }
  }
  return Types.size() == 1 ? *Types.begin() : nullptr;
}

static void giveArrayTypes(Function &F) {
  const DataLayout &Layout = F.getDataLayout();
  for (Instruction &I : F.getEntryBlock()) {
    auto *Variable = dyn_cast<AllocaInst>(&I);
    Type *Element = Variable ? elementTypeOf(*Variable) : nullptr;
    if (!Element || !VectorType::isValidElementType(Element))
      continue;
    uint64_t Bytes = Layout.getTypeAllocSize(Variable->getAllocatedType());
    uint64_t Each = Layout.getTypeAllocSize(Element);
    if (Bytes % Each == 0)
      Variable->setAllocatedType(ArrayType::get(Element, Bytes / Each));
  }
}

void scythe::promotePrivateArrays(Function &F, const Backend &Target) {
  if (none_of(F.getEntryBlock(), IsaPred<AllocaInst>))
    return;
  giveArrayTypes(F);
  // The code generator would promote them too, but simplify nothing. Its load
  // vectoriser then hangs if one load's index seems to depend on its neighbour,
  // yet is a constant (llvm/llvm-project#37865).
  runFunctionPasses(
      &F, Target,
      "amdgpu-promote-alloca-to-vector,instcombine<no-verify-fixpoint>");
  // That was the code generator's turn, and its budget of registers.
  F.addFnAttr("amdgpu-promote-alloca-to-vector-max-regs", "0");
}
