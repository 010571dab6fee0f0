//===- MathFunctions.cpp - The maths that kernels may call ----------------===//

#include "scythe/IR/MathFunctions.h"

#include "scythe/IR/Primitives.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace scythe;

using MF = MathFunction;

static constexpr MathFunction StandardFunctions[] = {
    {"ceil", MF::Instruction, Intrinsic::ceil},
    {"copysign", MF::Instruction, Intrinsic::copysign},
    {"fabs", MF::Instruction, Intrinsic::fabs},
    {"floor", MF::Instruction, Intrinsic::floor},
    {"fma", MF::Instruction, Intrinsic::fma},
    {"fmax", MF::Instruction, Intrinsic::maxnum},
    {"fmin", MF::Instruction, Intrinsic::minnum},
    {"nearbyint", MF::Instruction, Intrinsic::nearbyint},
    {"rint", MF::Instruction, Intrinsic::rint},
    {"round", MF::Instruction, Intrinsic::round},
    {"sqrt", MF::Instruction, Intrinsic::sqrt},
    {"trunc", MF::Instruction, Intrinsic::trunc},

    {"acos", MF::Library, Intrinsic::acos},
    {"acosh", MF::Library},
    {"asin", MF::Library, Intrinsic::asin},
    {"asinh", MF::Library},
    {"atan", MF::Library, Intrinsic::atan},
    {"atan2", MF::Library, Intrinsic::atan2},
    {"atanh", MF::Library},
    {"cbrt", MF::Library},
    {"cos", MF::Library, Intrinsic::cos},
    {"cosh", MF::Library, Intrinsic::cosh},
    {"erf", MF::Library},
    {"erfc", MF::Library},
    {"exp", MF::Library, Intrinsic::exp},
    {"exp10", MF::Library, Intrinsic::exp10},
    {"exp2", MF::Library, Intrinsic::exp2},
    {"expm1", MF::Library},
    {"fdim", MF::Library},
    {"fmod", MF::Library},
    {"hypot", MF::Library},
    {"ilogb", MF::Library},
    {"ldexp", MF::Library, Intrinsic::ldexp},
    {"lgamma", MF::Library},
    {"log", MF::Library, Intrinsic::log},
    {"log10", MF::Library, Intrinsic::log10},
    {"log1p", MF::Library},
    {"log2", MF::Library, Intrinsic::log2},
    {"logb", MF::Library},
    {"nextafter", MF::Library},
    {"pow", MF::Library, Intrinsic::pow},
    {"powi", MF::Library, Intrinsic::powi},
    {"remainder", MF::Library},
    {"scalbn", MF::Library},
    {"sin", MF::Library, Intrinsic::sin},
    {"sinh", MF::Library, Intrinsic::sinh},
    {"tan", MF::Library, Intrinsic::tan},
    {"tanh", MF::Library, Intrinsic::tanh},
    {"tgamma", MF::Library},

    {"frexp", MF::LibraryWithIntOutput, Intrinsic::frexp},
    {"remquo", MF::LibraryWithIntOutput},
    {"modf", MF::LibraryWithFloatOutput, Intrinsic::modf},
    {"sincos", MF::SinCos, Intrinsic::sincos},

    {"llrint", MF::RoundToInteger, Intrinsic::llrint},
    {"llround", MF::RoundToInteger, Intrinsic::llround},
    {"lrint", MF::RoundToInteger, Intrinsic::lrint},
    {"lround", MF::RoundToInteger, Intrinsic::lround},
};

static constexpr MathFunction Primitives[] = {
    {"rsqrt", MF::Approximation},        {"native_cos", MF::Approximation},
    {"native_exp2", MF::Approximation},  {"native_log2", MF::Approximation},
    {"native_recip", MF::Approximation}, {"native_sin", MF::Approximation},
    {"native_sqrt", MF::Approximation},
};

const MathFunction *scythe::asMathFunction(const Function &F) {
  if (!F.isDeclaration() || F.arg_empty())
    return nullptr;
  Type *Ty = F.getArg(0)->getType();
  if (F.isIntrinsic())
    Ty = Ty->getScalarType();
  if (!Ty->isFloatTy() && !Ty->isDoubleTy())
    return nullptr;

  StringRef Name = F.getName();
  ArrayRef<MathFunction> Table = StandardFunctions;
  if (Name.consume_front(PrimitivePrefix))
    Table = Primitives;
  if (!F.isIntrinsic() && Ty->isFloatTy() && !Name.consume_back("f"))
    return nullptr;
  for (const MathFunction &Math : Table)
    if (F.isIntrinsic() ? Math.Intrinsic == F.getIntrinsicID()
                        : Math.Name == Name)
      return &Math;
  return nullptr;
}
