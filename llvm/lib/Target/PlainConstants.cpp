//===- PlainConstants.cpp - Constants in the simplest types ---------------===//

#include "PlainConstants.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

bool scythe::isPlain(Type *Ty) {
  if (Ty->isAggregateType())
    return !Ty->isEmptyTy() && all_of(Ty->subtypes(), isPlain);
  if (Ty->isIntegerTy())
    return is_contained({8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth());
  return Ty->isPointerTy() || Ty->isHalfTy() || Ty->isFloatTy() ||
         Ty->isDoubleTy();
}

static Constant *zeroBytes(LLVMContext &Context, uint64_t Size) {
  return Constant::getNullValue(ArrayType::get(Type::getInt8Ty(Context), Size));
}

/// Of a number, or a vector of numbers.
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

static Constant *asBytes(const Constant &C, uint64_t Size) {
  APInt Bits = bitsOf(C).zext(Size * 8);
  SmallVector<uint8_t> Bytes;
  for (uint64_t Byte : seq(Size))
    Bytes.push_back(Bits.extractBitsAsZExtValue(8, Byte * 8));
  return ConstantDataArray::get(C.getContext(), Bytes);
}

Constant *scythe::asPlain(Constant *C, const DataLayout &Layout) {
  Type *Ty = C->getType();
  if (isPlain(Ty))
    return C;
  if (Ty->isEmptyTy())
    return zeroBytes(C->getContext(), 1);
  if (!Ty->isAggregateType())
    return asBytes(*C, Layout.getTypeAllocSize(Ty));

  SmallVector<Constant *> Parts;
  if (auto *Array = dyn_cast<ArrayType>(Ty)) {
    for (unsigned N : seq<unsigned>(Array->getNumElements()))
      Parts.push_back(asPlain(C->getAggregateElement(N), Layout));
    return ConstantArray::get(ArrayType::get(Parts[0]->getType(), Parts.size()),
                              Parts);
  }

  // Bytes have another alignment, so the padding is spelt out.
  const StructLayout &Fields = *Layout.getStructLayout(cast<StructType>(Ty));
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset != End)
      Parts.push_back(zeroBytes(C->getContext(), Offset - End));
  };
  for (auto [N, FieldType] : enumerate(Ty->subtypes())) {
    if (FieldType->isEmptyTy())
      continue;
    PadTo(Fields.getElementOffset(N));
    Parts.push_back(asPlain(C->getAggregateElement(N), Layout));
    End = Fields.getElementOffset(N) + Layout.getTypeAllocSize(FieldType);
  }
  PadTo(Fields.getSizeInBytes());
  return ConstantStruct::getAnon(Parts, /*Packed=*/true);
}
