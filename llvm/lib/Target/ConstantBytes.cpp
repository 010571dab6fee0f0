//===- ConstantBytes.cpp - Constants as they lie in memory ----------------===//

#include "ConstantBytes.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace scythe;

static APInt bitsOf(const Constant &C) {
  Type *Ty = C.getType();
  APInt Bits(Ty->getPrimitiveSizeInBits(), 0);
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    for (unsigned Lane : seq(Vector->getNumElements()))
      Bits.insertBits(bitsOf(*C.getAggregateElement(Lane)),
                      Lane * Ty->getScalarSizeInBits());
  else if (const auto *Real = dyn_cast<ConstantFP>(&C))
    Bits = Real->getValue().bitcastToAPInt();
  else if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    Bits = Integer->getValue();
  return Bits;
}

SmallVector<uint8_t> scythe::bytesOf(const Constant &C,
                                     const DataLayout &Layout) {
  uint64_t Size = Layout.getTypeAllocSize(C.getType());
  APInt Bits = bitsOf(C).zext(Size * 8);
  SmallVector<uint8_t> Bytes;
  for (uint64_t Byte : seq(Size))
    Bytes.push_back(Bits.extractBitsAsZExtValue(8, Byte * 8));
  return Bytes;
}

static bool holdsOddVector(Type *Ty) {
  if (Ty->isVectorTy())
    return !Ty->isPtrOrPtrVectorTy() &&
           (Ty->getScalarSizeInBits() % 8 != 0 ||
            !isPowerOf2_64(Ty->getPrimitiveSizeInBits()));
  return !Ty->isEmptyTy() && any_of(Ty->subtypes(), holdsOddVector);
}

/// A vector of the same size has the same alignment, so no offset changes.
static Constant *spelledOut(Constant *C, const DataLayout &Layout) {
  Type *Ty = C->getType();
  if (!holdsOddVector(Ty))
    return C;
  if (Ty->isVectorTy())
    return ConstantDataVector::get(C->getContext(), bytesOf(*C, Layout));

  SmallVector<Constant *> Parts;
  auto *Struct = dyn_cast<StructType>(Ty);
  for (unsigned N : seq<unsigned>(Struct ? Struct->getNumElements()
                                         : Ty->getArrayNumElements()))
    Parts.push_back(spelledOut(C->getAggregateElement(N), Layout));
  if (Struct)
    return ConstantStruct::getAnon(Parts, Struct->isPacked());
  return ConstantArray::get(ArrayType::get(Parts[0]->getType(), Parts.size()),
                            Parts);
}

void scythe::spellOutOddVectors(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && holdsOddVector(Variable.getValueType()) &&
        !isa<UndefValue>(Variable.getInitializer()))
      Variable.replaceInitializer(
          spelledOut(Variable.getInitializer(), M.getDataLayout()));
}
