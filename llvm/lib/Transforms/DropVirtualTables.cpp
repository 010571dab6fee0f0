//===- DropVirtualTables.cpp - Objects without their tables ---------------===//
//
// A table would bring in every virtual function and the type information, which
// are host code. For SPIR-V, Clang also gets its address spaces wrong.
//
//===----------------------------------------------------------------------===//

#include "scythe/Transforms/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace scythe;

static bool isDispensableTable(const Value &Address, unsigned PointerSize) {
  const Value *Stored = &Address;
  while (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Stored))
    Stored = Cast->getPointerOperand();
  // Microsoft's ABI keeps the offsets of virtual bases in a table of their own.
  if (Stored->getName().starts_with("??_7"))
    return true;
  const auto *Point = dyn_cast<GEPOperator>(Stored);
  if (!Point || !Point->getPointerOperand()->getName().starts_with("_ZTV"))
    return false;
  // Two entries precede the address point, unless the class has virtual bases.
  // Their offsets are needed.
  std::optional<ConstantRange> Range = Point->getInRange();
  return Range && Range->getLower().getSExtValue() == -2 * int64_t(PointerSize);
}

void scythe::dropVirtualTables(Module &M) {
  unsigned PointerSize = M.getDataLayout().getPointerSize();
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && isDispensableTable(*Store->getValueOperand(), PointerSize))
        Store->eraseFromParent();
}
