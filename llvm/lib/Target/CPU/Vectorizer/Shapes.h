//===- Shapes.h - How values differ from lane to lane -----------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_SHAPES_H
#define SCYTHE_TARGET_CPU_VECTORIZER_SHAPES_H

#include "Schedule.h"

namespace scythe::cpu {

/// It speaks only of the lanes that compute the value.
struct Shape {
  enum ShapeKind : uint8_t {
    Uniform,
    /// A base plus the lane's number times Stride, in modular arithmetic.
    Linear,
    /// Linear unless an index wraps round or is clamped, so the code checks.
    MostlyLinear,
    Varying,
  } Kind = Uniform;
  /// In bytes for a pointer.
  int64_t Stride = 0;

  static Shape linear(int64_t Stride) { return {Linear, Stride}; }
  static Shape varying() { return {Varying, 0}; }
  bool isUniform() const { return Kind == Uniform; }
  bool isVarying() const { return Kind == Varying; }
  /// The same in every lane, at least mostly.
  bool isFlat() const { return !isVarying() && Stride == 0; }
  /// Whether the base and the stride give every lane's value.
  bool isExact() const { return Kind <= Linear; }
};

/// Tells Shapes what it cannot see: that a load gives back a value of that
/// shape, or that an alloca has room for all lanes, so far apart.
void noteShape(llvm::Instruction &I, Shape Form);
bool hasNotedShape(const llvm::Instruction &I);

using ShapeMap = llvm::DenseMap<const llvm::Value *, Shape>;

/// A load from a uniform address counts as uniform, as lanes run it together.
class Shapes {
public:
  /// \p F is in LCSSA form, and a Schedule of it is possible. Arguments that
  /// are not among the \p Given are uniform.
  Shapes(llvm::Function &F, const llvm::LoopInfo &Loops, const ShapeMap &Given);

  Shape of(const llvm::Value *V) const { return Known.lookup(V); }
  bool hasUniformOperands(const llvm::Instruction &I) const;
  /// The operand in which \p I, which is piecewise linear, is that.
  const llvm::Use &climbingOperand(const llvm::Instruction &I) const;
  const Schedule &schedule() const { return Order; }

private:
  Shape infer(const llvm::Instruction &I) const;
  Shape ofPhi(const llvm::PHINode &Phi) const;
  Shape ofSelect(const llvm::Instruction &Select) const;
  Shape ofAddress(const llvm::Instruction &GEP) const;
  Shape ofInteger(const llvm::Instruction &I) const;
  Shape ofPiecewise(const llvm::Instruction &I) const;

  Schedule Order;
  ShapeMap Known;
};

/// Whether \p I is linear in one operand only piece by piece, so that the first
/// and the last lane tell whether all lie on one piece.
bool isPiecewiseLinear(const llvm::Instruction &I);

/// With padding, so that copies may follow each other.
uint64_t paddedSize(const llvm::AllocaInst &Variable);

} // namespace scythe::cpu

#endif
