//===- Aspects.cpp - The optional features that code needs ----------------===//

#include "scythe/IR/Aspects.h"

#include "scythe/IR/Kernel.h"
#include "scythe/IR/Primitives.h"
#include "scythe/Target/DeviceCatalog.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

static AspectSet aspectsOfType(const Type *Ty) {
  if (Ty->getScalarType()->isDoubleTy())
    return aspectBit(Aspect::fp64);
  return Ty->getScalarType()->isHalfTy() ? aspectBit(Aspect::fp16) : 0;
}

static bool isAtomic64(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return Callee && AtomicOperation::isAtomicPrimitive(*Callee) &&
           Callee->getName().ends_with("64");
  }
  if (!I.isAtomic() || isa<FenceInst>(I))
    return false;
  Type *Ty = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                         : I.getOperand(1)->getType();
  return I.getDataLayout().getTypeSizeInBits(Ty) == 64;
}

static AspectSet aspectsUsedBy(const Instruction &I) {
  AspectSet Used = aspectsOfType(I.getType());
  for (const Value *Operand : I.operand_values())
    Used |= aspectsOfType(Operand->getType());
  return Used | (isAtomic64(I) ? aspectBit(Aspect::atomic64) : 0);
}

static AspectSet aspectsDeclaredBy(const Function &F) {
  return F.getFnAttributeAsParsedInteger(DeviceHasAttribute);
}

std::map<Aspect, Diagnostic> scythe::findAspects(const Reach &Reached) {
  std::map<Aspect, Diagnostic> Origins;
  // The library's code around a reduction is nearest, but the user's line tells
  // more.
  std::string OfRoot =
      sourceLineOf(*cast<Function>(Reached.front().first)).str();
  AspectSet Settled = 0;
  // All of a library function leads to the same line, so it is traced once.
  AspectSet TracedInFunction = 0;
  auto Note = [&](AspectSet Needed, const auto &At) {
    for (Aspect A : aspectsIn(Needed & ~Settled)) {
      bool HasLine = bool(sourceLineOf(At));
      if (!HasLine && (TracedInFunction & aspectBit(A)))
        continue;
      TracedInFunction |= aspectBit(A);
      Diagnostic D = traceCalls(Reached, At, "needs aspect::" + aspectName(A));
      if (HasLine || D.front().Where.str() != OfRoot) {
        Settled |= aspectBit(A);
        Origins[A] = std::move(D);
      } else {
        Origins.try_emplace(A, std::move(D));
      }
    }
  };

  for (GlobalValue *Global : Reached.keys()) {
    if (const auto *F = dyn_cast<Function>(Global)) {
      TracedInFunction = 0;
      Note(aspectsDeclaredBy(*F), *F);
      for (const Instruction &I : instructions(*F))
        Note(aspectsUsedBy(I), I);
    }
  }
  return Origins;
}

std::vector<Diagnostic> scythe::findUndeclaredAspects(Module &M) {
  std::vector<Diagnostic> Undeclared;
  for (Function &F : M) {
    if (F.isDeclaration() || !F.hasFnAttribute(DeviceHasAttribute))
      continue;
    for (auto &[A, Origin] : findAspects(reachableFrom(F))) {
      if (aspectsDeclaredBy(F) & aspectBit(A))
        continue;
      Origin.front().Text += ", which its device_has does not list";
      Undeclared.push_back(std::move(Origin));
    }
  }
  return Undeclared;
}
