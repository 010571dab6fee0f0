//===- VectorMath.cpp - glibc's vector maths ------------------------------===//
//
// -lm brings libmvec in where a program needs it. It promises 4 ULP. Where SYCL
// allows fewer, the function was measured, and is used only if it is within.
// exp and log of floats are short enough to compute in line, to 1.5 ULP.
//
//===----------------------------------------------------------------------===//

#include "VectorMath.h"

#include "scythe/IR/MathFunctions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <cmath>

using namespace llvm;
using namespace scythe;

namespace {

enum class Way : uint8_t { None, Direct, ByDouble, ByExp2, InLine };

struct VectorFunction {
  StringLiteral Name;
  Way ForFloat = Way::Direct;
  Way ForDouble = Way::Direct;
};

} // namespace

static constexpr VectorFunction Functions[] = {
    {"cos"},
    {"log", Way::InLine},
    {"pow"},
    {"sin"},
// No program has an older glibc than the one that libsycl was built with.
#if __GLIBC__ == 2 && __GLIBC_MINOR__ >= 35
    {"acos"},
    {"acosh"},
    {"asin"},
    {"asinh"},
    {"atan"},
    {"atan2"},
    {"atanh"},
    {"cosh"},
    {"erf"},
    {"erfc"},
    {"exp", Way::InLine, Way::ByExp2},
    {"exp10", Way::ByDouble},
    {"exp2"},
    {"expm1", Way::Direct, Way::None},
    {"hypot"},
    {"log10", Way::ByDouble},
    {"log1p", Way::ByDouble, Way::None},
    {"log2"},
    {"sinh"},
    {"tan"},
    {"tanh"},
#else
    {"exp", Way::InLine, Way::None},
#endif
};

static Way wayToCompute(const CallInst &Call) {
  const Triple &Host = Call.getModule()->getTargetTriple();
  const Function *Callee = Call.getCalledFunction();
  const MathFunction *Math = Callee ? asMathFunction(*Callee) : nullptr;
  if (!Math || Call.getType()->isVectorTy())
    return Way::None;
  Way Found = Way::None;
  for (const VectorFunction &Each : Functions)
    if (Each.Name == Math->Name)
      Found = Call.getType()->isFloatTy() ? Each.ForFloat : Each.ForDouble;
  bool HasLibrary = Host.isOSLinux() && Host.isGNUEnvironment();
  return HasLibrary || Found == Way::InLine ? Found : Way::None;
}

bool cpu::hasVectorMath(const CallInst &Call) {
  return wayToCompute(Call) != Way::None;
}

/// A register at a time.
static Value *callLibrary(IRBuilderBase &B, StringRef Name,
                          ArrayRef<Value *> Args, unsigned RegisterBits) {
  auto *Whole = cast<FixedVectorType>(Args[0]->getType());
  unsigned Bits = Whole->getScalarSizeInBits();
  unsigned Width = std::min(Whole->getNumElements(), RegisterBits / Bits);
  Type *Ty = FixedVectorType::get(Whole->getElementType(), Width);

  // As x86's vector function ABI names it.
  std::string Symbol =
      (Twine(Width * Bits == 512 ? "_ZGVeN" : "_ZGVdN") + Twine(Width) +
       std::string(Args.size(), 'v') + "_" + Name + (Bits == 32 ? "f" : ""))
          .str();
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Symbol,
      FunctionType::get(Ty, SmallVector<Type *>(Args.size(), Ty), false));

  SmallVector<Value *> Pieces;
  for (unsigned First = 0; First != Whole->getNumElements(); First += Width) {
    auto Piece = [&](Value *Arg) {
      return B.CreateShuffleVector(Arg, createSequentialMask(First, Width, 0));
    };
    CallInst *New = B.CreateCall(Callee, map_to_vector(Args, Piece));
    New->setDoesNotAccessMemory();
    New->setDoesNotThrow();
    New->addFnAttr(Attribute::WillReturn);
    Pieces.push_back(New);
  }
  return Pieces.size() == 1 ? Pieces[0] : concatenateVectors(B, Pieces);
}

/// exp(X) is 2^Power * (1 + Rest), where Rest is what Power's rounding lost.
static Value *expByExp2(IRBuilderBase &B, Value *X, unsigned RegisterBits) {
  auto Number = [&](double N) { return ConstantFP::get(X->getType(), N); };
  constexpr double LowPartOfLog2E = 0x1.777d0ffda0d24p-56;
  // Far enough down to give 0, and the last power that gives no infinity.
  Value *Bottom = Number(-1000);
  Value *Top = Number(std::nextafter(1024.0, 0.0));

  X = B.CreateSelect(B.CreateFCmpOLT(X, Bottom), Bottom, X);
  Value *Power = B.CreateFMul(X, Number(numbers::log2e));
  Power = B.CreateSelect(B.CreateFCmpOGT(Power, Top), Top, Power);
  Value *Lost = B.CreateFMA(X, Number(numbers::log2e), B.CreateFNeg(Power));
  Value *Rest = B.CreateFMul(B.CreateFMA(X, Number(LowPartOfLog2E), Lost),
                             Number(numbers::ln2));
  Value *Rough = callLibrary(B, "exp2", Power, RegisterBits);
  return B.CreateFMA(Rough, Rest, Rough);
}

/// X + X^2 * P(X), with the coefficients of P from the highest power down.
static Value *series(IRBuilderBase &B, Value *X, ArrayRef<float> Coefficients) {
  Value *Sum = ConstantFP::get(X->getType(), Coefficients.front());
  for (float Each : Coefficients.drop_front())
    Sum = B.CreateFMA(Sum, X, ConstantFP::get(X->getType(), Each));
  return B.CreateFMA(Sum, B.CreateFMul(X, X), X);
}

static constexpr unsigned FractionBits = 23;

/// 2^N * exp(Rest), with a minimax polynomial for Rest within ln(2) / 2.
static Value *expOfFloats(IRBuilderBase &B, Value *X, unsigned RegisterBits) {
  Type *Ty = X->getType();
  Type *Words = Ty->getWithNewType(B.getInt32Ty());
  auto Number = [&](float N) { return ConstantFP::get(Ty, N); };
  // These give 0 and infinity.
  X = B.CreateSelect(B.CreateFCmpOLT(X, Number(-105)), Number(-105), X);
  X = B.CreateSelect(B.CreateFCmpOGT(X, Number(89)), Number(89), X);
  // Adding it leaves a whole number in the lowest bits: N, and two biases.
  Value *Rounder = Number(0x1.8p23F + (2 * 127));
  Value *Rounded = B.CreateFMA(X, Number(numbers::log2ef), Rounder);
  Value *N = B.CreateFSub(Rounded, Rounder);
  constexpr auto LowPartOfLn2 =
      static_cast<float>(numbers::ln2 - numbers::ln2f);
  Value *Rest = B.CreateFMA(N, Number(-numbers::ln2f), X);
  Rest = B.CreateFMA(N, Number(-LowPartOfLn2), Rest);
  Value *Result =
      B.CreateFAdd(series(B, Rest,
                          {0.0013814558F, 0.00836873613F, 0.041668389F,
                           0.166665211F, 0.49999994F}),
                   Number(1));

  // AVX-512 has an instruction for this.
  if (RegisterBits == 512)
    return B.CreateLdexp(Result, B.CreateFreeze(B.CreateFPToSI(N, Words)));
  // 2^N itself may be out of range, and its halves are not.
  Value *Both = B.CreateBitCast(Rounded, Words);
  Value *Half = B.CreateLShr(Both, 1);
  for (Value *Exponent : {Half, B.CreateSub(Both, Half)})
    Result = B.CreateFMul(
        Result, B.CreateBitCast(B.CreateShl(Exponent, FractionBits), Ty));
  return Result;
}

/// N * ln(2) + log(1 + Rest), with a minimax polynomial for Rest within 1/3.
static Value *logOfFloats(IRBuilderBase &B, Value *X) {
  Type *Ty = X->getType();
  Type *Words = Ty->getWithNewType(B.getInt32Ty());
  auto Number = [&](float N) { return ConstantFP::get(Ty, N); };
  Value *IsTiny = B.CreateFCmpOLT(X, Number(0x1p-126F));
  Value *Bits = B.CreateBitCast(
      B.CreateSelect(IsTiny, B.CreateFMul(X, Number(0x1p23F)), X), Words);
  Value *Power =
      B.CreateAShr(B.CreateSub(Bits, B.CreateBitCast(Number(2.0F / 3), Words)),
                   FractionBits);
  Value *Near1 = B.CreateSub(Bits, B.CreateShl(Power, FractionBits));
  Value *Rest = B.CreateFSub(B.CreateBitCast(Near1, Ty), Number(1));
  Value *N = B.CreateSIToFP(Power, Ty);
  N = B.CreateSelect(IsTiny, B.CreateFSub(N, Number(23)), N);
  Value *Result = B.CreateFMA(
      N, Number(numbers::ln2f),
      series(B, Rest,
             {0.140262514F, -0.153885588F, 0.139958277F, -0.164159566F,
              0.200111672F, -0.250078201F, 0.333331972F, -0.499999374F}));

  Value *Infinity = ConstantFP::getInfinity(Ty);
  Result = B.CreateSelect(B.CreateFCmpOLT(X, Infinity), Result, X);
  Result = B.CreateSelect(B.CreateFCmpOLT(X, Number(0)), ConstantFP::getNaN(Ty),
                          Result);
  return B.CreateSelect(B.CreateFCmpOEQ(X, Number(0)), B.CreateFNeg(Infinity),
                        Result);
}

Value *cpu::callVectorMath(IRBuilderBase &B, const CallInst &Call,
                           ArrayRef<Value *> Args, unsigned RegisterBits) {
  StringRef Name = asMathFunction(*Call.getCalledFunction())->Name;
  Type *Ty = Args[0]->getType();
  switch (wayToCompute(Call)) {
  case Way::InLine:
    return Name == "exp" ? expOfFloats(B, Args[0], RegisterBits)
                         : logOfFloats(B, Args[0]);
  case Way::ByExp2:
    return expByExp2(B, Args[0], RegisterBits);
  case Way::ByDouble: {
    Value *X = B.CreateFPExt(Args[0], Ty->getWithNewType(B.getDoubleTy()));
    return B.CreateFPTrunc(callLibrary(B, Name, X, RegisterBits), Ty);
  }
  default:
    return callLibrary(B, Name, Args, RegisterBits);
  }
}
