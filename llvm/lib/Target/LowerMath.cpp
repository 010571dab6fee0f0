//===- LowerMath.cpp - Map maths to the target's library ------------------===//

#include "scythe/Target/LowerMath.h"

#include "scythe/IR/MathFunctions.h"
#include "scythe/IR/WideConversions.h"
#include "scythe/Target/Backend.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Libraries have scalar functions only.
static Value *emitForEachLane(IRBuilderBase &B, const Backend &Target,
                              StringRef Name, Type *Result,
                              ArrayRef<Value *> Args) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector)
    return Target.emitMath(B, Name, Result, Args);
  Value *Lanes = PoisonValue::get(Vector);
  for (unsigned Lane : seq(Vector->getNumElements())) {
    auto OfLane = [&](Value *Arg) {
      return Arg->getType()->isVectorTy() ? B.CreateExtractElement(Arg, Lane)
                                          : Arg;
    };
    Value *Scalar = Target.emitMath(B, Name, Vector->getElementType(),
                                    map_to_vector(Args, OfLane));
    Lanes = B.CreateInsertElement(Lanes, Scalar, Lane);
  }
  return Lanes;
}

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
      return emitForEachLane(B, Target,
                             Math.Name == "scalbn" ? "ldexp" : Math.Name,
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

/// GPU code generators expand it as x - trunc(x / y) * y, which is inexact. The
/// optimiser narrows a float's to 16 bits, for which libraries have no
/// function.
static Value *lowerRemainder(IRBuilderBase &B, Instruction &I,
                             const Backend &Target) {
  Type *Ty = I.getType();
  if (Ty->getScalarType()->is16bitFPTy())
    Ty = Ty->getWithNewType(B.getFloatTy());
  Value *Args[] = {B.CreateFPExt(I.getOperand(0), Ty),
                   B.CreateFPExt(I.getOperand(1), Ty)};
  return B.CreateFPTrunc(emitForEachLane(B, Target, "fmod", Ty, Args),
                         I.getType());
}

/// For what a code generator would get wrong, or leave to the C library.
static Value *lowerInstruction(Instruction &I, const Backend &Target) {
  IRBuilder<> B(&I);
  Type *Ty = I.getType()->getScalarType();
  if (I.getOpcode() == Instruction::FRem &&
      (Ty->is16bitFPTy() || Ty->isFloatTy() || Ty->isDoubleTy()))
    return lowerRemainder(B, I, Target);
  // The SPIR-V legaliser takes a bfloat by way of float.
  return Ty->isBFloatTy() ? nullptr : expandWideConversion(B, I);
}

/// Returns null if \p I can stay.
static Value *lower(Instruction &I, const Backend &Target) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return Target.hasCLibrary() ? nullptr : lowerInstruction(I, Target);

  Function *Callee = Call->getCalledFunction();
  const MathFunction *Math = Callee ? asMathFunction(*Callee) : nullptr;
  if (!Math || (Call->getArgOperand(0)->getType()->isVectorTy() &&
                Math->Kind != MathFunction::Library))
    return nullptr;
  if (Math->Kind == MathFunction::Instruction
          ? Callee->isIntrinsic()
          : Math->Kind != MathFunction::Approximation &&
                Target.keepsMathCall(Math->Name))
    return nullptr;
  return CallLowering(*Call, *Math, Target).lower();
}

/// The optimiser makes new calls to such as memcmp. They must not reach the
/// module's own function of that name, which it may have specialised by then.
static void yieldLibraryNames(Module &M) {
  TargetLibraryInfoImpl Library(M.getTargetTriple());
  LibFunc Known = NotLibFunc;
  for (Function &F : M)
    if (F.hasLocalLinkage() && Library.getLibFunc(F.getName(), Known))
      F.setName(F.getName() + ".device");
}

Error scythe::lowerMath(Module &M, const Backend &Target) {
  if (Target.hasCLibrary())
    yieldLibraryNames(M);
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
