//===- SplitAggregates.cpp - Aggregate values into scalars ----------------===//

#include "SPIRVLegalize.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

static unsigned numElements(Type *Ty) {
  return Ty->isStructTy() ? Ty->getStructNumElements()
                          : Ty->getArrayNumElements();
}

/// The aggregate type that \p I handles, if it is one that must be split.
static Type *aggregateOf(Instruction &I) {
  if (!isa<PHINode, SelectInst, FreezeInst, LoadInst, StoreInst>(I))
    return nullptr;
  Type *Ty = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
  return Ty->isAggregateType() ? Ty : nullptr;
}

/// Does to one element what \p I does to all.
static Value *emitElement(IRBuilderBase &B, Instruction &I, Type *Ty,
                          unsigned Index) {
  Type *Element = ExtractValueInst::getIndexedType(Ty, Index);
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    PHINode *Part = PHINode::Create(Element, Phi->getNumIncomingValues(), "",
                                    Phi->getIterator());
    // A block that is listed twice must give the same value.
    DenseMap<BasicBlock *, Value *> Extracted;
    for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values())) {
      Value *&Incoming = Extracted[From];
      if (!Incoming)
        Incoming =
            IRBuilder<>(From->getTerminator()).CreateExtractValue(V, Index);
      Part->addIncoming(Incoming, From);
    }
    return Part;
  }
  if (auto *Select = dyn_cast<SelectInst>(&I)) {
    Value *IfTrue = B.CreateExtractValue(Select->getTrueValue(), Index);
    Value *IfFalse = B.CreateExtractValue(Select->getFalseValue(), Index);
    return B.CreateSelect(Select->getCondition(), IfTrue, IfFalse);
  }
  if (isa<FreezeInst>(I))
    return B.CreateFreeze(B.CreateExtractValue(I.getOperand(0), Index));

  uint64_t Offset = I.getDataLayout().getIndexedOffsetInType(
      Ty, {B.getInt32(0), B.getInt32(Index)});
  Value *Address = B.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&I),
                                          B.getInt64(Offset));
  Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
  if (isa<LoadInst>(I))
    return B.CreateAlignedLoad(Element, Address, Alignment, I.isVolatile());
  return B.CreateAlignedStore(B.CreateExtractValue(I.getOperand(0), Index),
                              Address, Alignment, I.isVolatile());
}

void spirv::splitAggregates(Function &F) {
  SmallVector<Instruction *> Work;
  for (Instruction &I : instructions(F))
    if (aggregateOf(I))
      Work.push_back(&I);

  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    Type *Ty = aggregateOf(*I);
    IRBuilder<> B(I);
    if (isa<PHINode>(I))
      B.SetInsertPoint(I->getParent()->getFirstInsertionPt());

    Value *Whole = PoisonValue::get(Ty);
    for (unsigned Index : seq(numElements(Ty))) {
      Value *Part = emitElement(B, *I, Ty, Index);
      if (auto *New = dyn_cast<Instruction>(Part); New && aggregateOf(*New))
        Work.push_back(New);
      if (!isa<StoreInst>(I))
        Whole = B.CreateInsertValue(Whole, Part, Index);
    }
    if (!isa<StoreInst>(I))
      I->replaceAllUsesWith(Whole);
    I->eraseFromParent();
  }
}
