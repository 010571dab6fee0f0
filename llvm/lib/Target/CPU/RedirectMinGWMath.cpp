//===- RedirectMinGWMath.cpp - Avoid MinGW's inexact maths ----------------===//

#include "RedirectMinGWMath.h"

#include "scythe/Format/MinGWMath.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace scythe;

#define SCYTHE_NAME(Name, Arity) #Name,
static constexpr StringLiteral Inexact[] = {SCYTHE_MINGW_MATH(SCYTHE_NAME)};
#undef SCYTHE_NAME

/// "sin" for sin, sinf and llvm.sin, or "" for a function that may stay.
static StringRef inexactName(const Function &Callee,
                             const MCSubtargetInfo &Processor) {
  Type *Ty = Callee.getReturnType()->getScalarType();
  if (!Callee.isDeclaration() || !(Ty->isFloatTy() || Ty->isDoubleTy()))
    return "";
  StringRef Name = Callee.getName();
  if (Name.consume_front("llvm."))
    Name = Name.split('.').first;
  else if (Ty->isFloatTy())
    Name.consume_back("f");
  bool IsInstruction = (Name == "fma" && Processor.checkFeatures("+fma")) ||
                       (Name == "round" && Processor.checkFeatures("+sse4.1"));
  return !IsInstruction && is_contained(Inexact, Name) ? Name : "";
}

static Value *callRuntime(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  Type *Ty = Call.getType()->getScalarType();
  SmallVector<Value *> Args(Call.args());
  FunctionCallee Scalar = Call.getModule()->getOrInsertFunction(
      ("__scythe_crt_" + Name + (Ty->isFloatTy() ? "f" : "")).str(),
      FunctionType::get(Ty, SmallVector<Type *>(Args.size(), Ty), false));
  auto *Vector = dyn_cast<FixedVectorType>(Call.getType());
  if (!Vector)
    return B.CreateCall(Scalar, Args);

  Value *Result = PoisonValue::get(Vector);
  for (unsigned Lane : seq(Vector->getNumElements())) {
    auto OfLane = [&](Value *Arg) { return B.CreateExtractElement(Arg, Lane); };
    Result = B.CreateInsertElement(
        Result, B.CreateCall(Scalar, map_to_vector(Args, OfLane)), Lane);
  }
  return Result;
}

void cpu::redirectMinGWMath(Module &M, const TargetMachine &Machine) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->getCalledFunction())
        continue;
      StringRef Name =
          inexactName(*Call->getCalledFunction(), *Machine.getSubtargetImpl(F));
      if (Name.empty())
        continue;
      Call->replaceAllUsesWith(callRuntime(*Call, Name));
      Call->eraseFromParent();
    }
  }
}
