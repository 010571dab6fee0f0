//===- AccessPatterns.cpp - How a range kernel uses memory ----------------===//

#include "scythe/IR/AccessPatterns.h"

#include "scythe/IR/Primitives.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

std::optional<uint64_t> scythe::offsetInObject(const Value &V) {
  const auto *Load = dyn_cast<LoadInst>(&V);
  if (!Load)
    return std::nullopt;
  int64_t Offset = 0;
  const auto *Base = dyn_cast<Instruction>(GetPointerBaseWithConstantOffset(
      Load->getPointerOperand(), Offset, Load->getDataLayout()));
  if (Base && asWorkItemPrimitive(*Base) == WorkItemPrimitive::KernelObject)
    return Offset;
  return std::nullopt;
}

SmallVector<BasicBlock *> scythe::blocksInLoops(Function &Kernel) {
  SmallVector<BasicBlock *> Blocks;
  for (auto Component = scc_begin(&Kernel); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      append_range(Blocks, *Component);
  return Blocks;
}

Strides::Strides(Function &Kernel) {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel))
    for (const Instruction &I : *Block)
      Known[&I] = infer(I);
}

uint64_t Strides::infer(const Instruction &I) const {
  if (asWorkItemPrimitive(I) == WorkItemPrimitive::GlobalID)
    return match(I.getOperand(0), m_Zero());
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    uint64_t Bytes = of(Address->getPointerOperand());
    for (auto Index = gep_type_begin(Address); Index != gep_type_end(Address);
         ++Index)
      if (Index.isSequential())
        Bytes = SaturatingMultiplyAdd<uint64_t>(
            of(Index.getOperand()),
            Index.getSequentialElementStride(I.getDataLayout()), Bytes);
    return Bytes;
  }

  uint64_t Largest = 0;
  for (const Value *Operand : I.operands())
    Largest = std::max(Largest, of(Operand));
  const APInt *Factor = nullptr;
  switch (I.getOpcode()) {
  case Instruction::Mul:
  case Instruction::Shl:
    if (!match(I.getOperand(1), m_APInt(Factor)))
      return Largest ? UINT64_MAX : 0;
    return SaturatingMultiply(Largest,
                              I.getOpcode() == Instruction::Mul
                                  ? Factor->abs().getLimitedValue()
                                  : uint64_t{1} << Factor->getLimitedValue(63));
  // A quotient of the id, such as a row, is the same for most neighbours.
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::LShr:
  case Instruction::ICmp:
  case Instruction::FCmp:
  case Instruction::Load:
    return 0;
  case Instruction::AShr:
    // After a shift to the left, it only extends the sign.
    return match(I.getOperand(1), m_APInt(Factor))
               ? Largest >> Factor->getLimitedValue(63)
               : 0;
  default:
    return Largest;
  }
}

bool scythe::gathersInALoop(Function &Kernel) {
  SmallPtrSet<const BasicBlock *, 8> Looping(from_range, blocksInLoops(Kernel));
  SmallPtrSet<const Value *, 32> Loaded;
  auto IsLoaded = [&](const Value *V) { return Loaded.contains(V); };
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel)) {
    if (!Looping.contains(Block))
      continue;
    for (const Instruction &I : *Block) {
      bool IsLoad = isa<LoadInst>(I) && !offsetInObject(I);
      bool Depends = any_of(I.operands(), IsLoaded);
      if (IsLoad && Depends)
        return true;
      if (Depends || (IsLoad && I.getType()->isIntegerTy()))
        Loaded.insert(&I);
    }
  }
  return false;
}
