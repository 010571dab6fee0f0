//===- SpareRegisters.cpp - Cheaper 64-bit indices ------------------------===//
//
// SYCL's ids and offsets have 64 bits where HIP's have 32, and the code
// generator is tuned for HIP's.
//
//===----------------------------------------------------------------------===//

#include "SpareRegisters.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

static bool isTruncationToWord(const User *U) {
  return isa<TruncInst>(U) && U->getType()->isIntegerTy(32);
}

/// An offset into local memory is one such parameter. The code generator would
/// first merge the load with its neighbours, and then keep the unused word.
static void narrowTruncatedParameters(Function &F) {
  SmallVector<LoadInst *> Loads;
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() && Load->getType()->isIntegerTy(64) &&
        Load->getPointerAddressSpace() == AMDGPUAS::CONSTANT_ADDRESS &&
        all_of(Load->users(), isTruncationToWord))
      Loads.push_back(Load);

  for (LoadInst *Load : Loads) {
    IRBuilder<> B(Load);
    Value *Word = B.CreateAlignedLoad(B.getInt32Ty(), Load->getPointerOperand(),
                                      Load->getAlign());
    for (User *Truncation : make_early_inc_range(Load->users())) {
      Truncation->replaceAllUsesWith(Word);
      cast<Instruction>(Truncation)->eraseFromParent();
    }
    Load->eraseFromParent();
  }
}

namespace {

/// Wide * zext(Word) + zext(Addend) + Offset, the form of a global id.
struct MultiplyAdd {
  Instruction *Sum = nullptr, *Product = nullptr;
  Value *Wide = nullptr, *Word = nullptr, *Addend = nullptr;
  /// May be null.
  Value *Offset = nullptr;
};

} // namespace

static std::optional<MultiplyAdd> asMultiplyAdd(Instruction &I) {
  MultiplyAdd Op = {&I};
  Value *Rest = nullptr;
  auto Product = m_CombineAnd(
      m_Instruction(Op.Product),
      m_c_Mul(m_CombineAnd(m_Value(Op.Wide), m_Unless(m_ZExt(m_Value()))),
              m_ZExt(m_Value(Op.Word))));
  if (!I.getType()->isIntegerTy(64) ||
      !match(&I, m_c_Add(m_OneUse(Product), m_Value(Rest))))
    return std::nullopt;
  auto Addend = m_ZExt(m_Value(Op.Addend));
  if (!match(Rest, Addend) &&
      !match(Rest, m_OneUse(m_c_Add(Addend, m_Value(Op.Offset)))))
    return std::nullopt;
  if (isa<Constant>(Op.Wide) || !Op.Word->getType()->isIntegerTy(32) ||
      !Op.Addend->getType()->isIntegerTy(32))
    return std::nullopt;
  return Op;
}

/// One instruction multiplies two words and adds 64 bits. The product of the
/// high word becomes the addend's high word, and so stays on the scalar unit.
static void splitProduct(const MultiplyAdd &Op) {
  IRBuilder<> B(Op.Sum);
  auto Widen = [&](Value *V) { return B.CreateZExt(V, B.getInt64Ty()); };
  Value *Low = Widen(B.CreateTrunc(Op.Wide, B.getInt32Ty()));
  Value *High = B.CreateTrunc(B.CreateLShr(Op.Wide, 32), B.getInt32Ty());
  Value *Addend = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), 2));
  Addend = B.CreateInsertElement(Addend, Op.Addend, uint64_t{0});
  Addend = B.CreateInsertElement(Addend, B.CreateMul(High, Op.Word), 1);
  Addend = B.CreateBitCast(Addend, B.getInt64Ty());
  Value *Sum = B.CreateAdd(B.CreateMul(Low, Widen(Op.Word)), Addend);
  Op.Sum->replaceAllUsesWith(Op.Offset ? B.CreateAdd(Sum, Op.Offset) : Sum);
  RecursivelyDeleteTriviallyDeadInstructions(Op.Sum);
}

/// The code generator would multiply both words in every lane.
static void splitUniformProducts(Function &F, const TargetMachine &Machine) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([&] { return Machine.getTargetIRAnalysis(); });
  UniformityInfo Uniformity = UniformityInfoAnalysis().run(F, Analyses);

  SmallVector<WeakVH> Sums;
  for (Instruction &I : instructions(F))
    if (std::optional<MultiplyAdd> Op = asMultiplyAdd(I);
        Op && Uniformity.isUniform(Op->Product) && Uniformity.isDivergent(&I))
      Sums.emplace_back(&I);
  // Matched anew, since one sum may be a part of another.
  for (Value *Sum : Sums)
    if (auto *I = cast_if_present<Instruction>(Sum))
      if (std::optional<MultiplyAdd> Op = asMultiplyAdd(*I))
        splitProduct(*Op);
}

void scythe::spareRegisters(Function &F, const TargetMachine &Machine) {
  narrowTruncatedParameters(F);
  splitUniformProducts(F, Machine);
}
