//===- Reachability.cpp - What a kernel uses ------------------------------===//

#include "scythe/IR/Reachability.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace scythe;

Reach scythe::reachableFrom(GlobalValue &Root) {
  Reach Reached;
  SmallPtrSet<Constant *, 16> Seen;
  auto VisitOperands = [&](User &Start, Instruction *From) {
    SmallVector<Value *> Work(Start.operand_values());
    while (!Work.empty()) {
      auto *C = dyn_cast<Constant>(Work.pop_back_val());
      if (!C || isa<ConstantData>(C) || !Seen.insert(C).second)
        continue;
      if (auto *Global = dyn_cast<GlobalValue>(C))
        Reached.try_emplace(Global, From);
      else
        append_range(Work, C->operand_values());
    }
  };

  Reached[&Root] = nullptr;
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    auto [Global, From] = Reached.begin()[Next];
    if (auto *F = dyn_cast<Function>(Global)) {
      for (Instruction &I : instructions(*F))
        VisitOperands(I, &I);
    } else {
      VisitOperands(*Global, From);
    }
  }
  return Reached;
}
