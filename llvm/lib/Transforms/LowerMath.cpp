//===- LowerMath.cpp - Map maths to the target's library ------------------===//

#include "scythe/IR/MathFunctions.h"
#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

namespace {

/// Lowers one call. A function with several results is called in one of two
/// ways: C's takes pointers for them, and LLVM's returns a struct.
class CallLowering {
public:
  CallLowering(CallInst &Call, const MathFunction &Math, const Backend &Target)
      : B(&Call), Call(Call), Math(Math), Target(Target), Args(Call.args()),
        Ty(Args[0]->getType()) {
    if (isa<FPMathOperator>(Call))
      B.setFastMathFlags(Call.getFastMathFlags());
  }

  Value *lower() {
    switch (Math.Kind) {
    case MathFunction::Instruction:
      return B.CreateIntrinsic(Ty, Math.Intrinsic, Args);
    case MathFunction::Library:
    case MathFunction::Approximation:
      return Target.emitMath(B, Math.Name == "scalbn" ? "ldexp" : Math.Name,
                             Call.getType(), Args);
    case MathFunction::LibraryWithIntOutput:
      return lowerWithOutput(B.getInt32Ty());
    case MathFunction::LibraryWithFloatOutput:
      return lowerWithOutput(Ty);
    case MathFunction::SinCos:
      return lowerSinCos();
    case MathFunction::RoundToInteger:
      return B.CreateFPToSI(B.CreateUnaryIntrinsic(Math.Name.ends_with("round")
                                                       ? Intrinsic::round
                                                       : Intrinsic::rint,
                                                   Args[0]),
                            Call.getType());
    }
    llvm_unreachable("an unknown kind of function");
  }

private:
  bool returnsStruct() const { return Call.getType()->isStructTy(); }

  Value *makePair(Value *First, Value *Second) {
    Value *Pair = PoisonValue::get(Call.getType());
    return B.CreateInsertValue(B.CreateInsertValue(Pair, First, 0), Second, 1);
  }

  /// Some libraries write to private memory only, so the output goes through a
  /// temporary.
  Value *lowerWithOutput(Type *OutputType) {
    Value *Destination = returnsStruct() ? nullptr : Args.pop_back_val();
    BasicBlock &Entry = Call.getFunction()->getEntryBlock();
    Args.push_back(IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(OutputType));
    Value *Result = Target.emitMath(B, Math.Name, Ty, Args);
    Value *Output = B.CreateLoad(OutputType, Args.back());
    if (!Destination)
      return makePair(Result, Output);
    B.CreateStore(Output, Destination);
    return Result;
  }

  Value *lowerSinCos() {
    Value *Sin = Target.emitMath(B, "sin", Ty, Args[0]);
    Value *Cos = Target.emitMath(B, "cos", Ty, Args[0]);
    if (returnsStruct())
      return makePair(Sin, Cos);
    B.CreateStore(Sin, Args[1]);
    return B.CreateStore(Cos, Args[2]);
  }

  IRBuilder<> B;
  CallInst &Call;
  const MathFunction &Math;
  const Backend &Target;
  SmallVector<Value *, 3> Args;
  Type *Ty;
};

} // namespace

/// Returns null if \p I can stay.
static Value *lower(Instruction &I, const Backend &Target) {
  // GPU code generators expand it as x - trunc(x / y) * y, which is inexact.
  if (I.getOpcode() == Instruction::FRem && !Target.hasCLibrary() &&
      (I.getType()->isFloatTy() || I.getType()->isDoubleTy())) {
    IRBuilder<> B(&I);
    return Target.emitMath(B, "fmod", I.getType(),
                           {I.getOperand(0), I.getOperand(1)});
  }

  auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  const MathFunction *Math = Callee ? asMathFunction(*Callee) : nullptr;
  if (!Math)
    return nullptr;
  if (Math->Kind == MathFunction::Instruction
          ? Callee->isIntrinsic()
          : Math->Kind != MathFunction::Approximation &&
                Target.keepsMathCall(Math->Name))
    return nullptr;
  return CallLowering(*Call, *Math, Target).lower();
}

Error scythe::lowerMath(Module &M, const Backend &Target) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (Value *Replacement = lower(I, Target)) {
        I.replaceAllUsesWith(Replacement);
        I.eraseFromParent();
      }
    }
  }
  return Error::success();
}
