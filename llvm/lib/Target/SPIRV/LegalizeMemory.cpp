//===- LegalizeMemory.cpp - The types of variables and addresses ----------===//
//
// SPIR-V's pointers are typed, so a type that it lacks is fatal even where it
// only describes a layout. Such memory is described as bytes instead.
//
//===----------------------------------------------------------------------===//

#include "../PlainConstants.h"
#include "SPIRVLegalize.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

/// SPIR-V's limit for a struct.
static constexpr size_t MaxMembers = 16383;

static bool hasAddressArithmetic(const Constant &C) {
  return !isa<GlobalValue>(C) &&
         (isa<GEPOperator>(C) || any_of(C.operand_values(), [](const Value *V) {
            return hasAddressArithmetic(*cast<Constant>(V));
          }));
}

/// An array whose elements differ in type is a struct, which may be too long.
static Constant *asNestedStruct(ArrayRef<Constant *> Members, bool IsPacked) {
  if (Members.size() <= MaxMembers)
    return ConstantStruct::getAnon(Members, IsPacked);
  size_t Half = Members.size() / 2;
  return ConstantStruct::getAnon(
      {asNestedStruct(Members.take_front(Half), IsPacked),
       asNestedStruct(Members.drop_front(Half), IsPacked)},
      IsPacked);
}

/// Padding becomes zeros. A pointer that is made of a number becomes that
/// number, as does arithmetic on such: the code generator gives them wrong
/// types.
static Constant *withSimpleScalars(Constant *C, const DataLayout &Layout) {
  if (isa<UndefValue>(C))
    return Constant::getNullValue(C->getType());
  if (Operator::getOpcode(C) == Instruction::IntToPtr)
    C = ConstantExpr::getPtrToInt(C, Layout.getIntPtrType(C->getType()));
  if (!isa<ConstantStruct, ConstantArray>(C))
    return C->getType()->isIntegerTy() ? ConstantFoldConstant(C, Layout) : C;
  SmallVector<Constant *> Elements;
  for (Value *Element : C->operand_values())
    Elements.push_back(withSimpleScalars(cast<Constant>(Element), Layout));
  auto Types = map_range(Elements, std::mem_fn(&Value::getType));
  auto *Struct = dyn_cast<StructType>(C->getType());
  // Its neighbours in an array may be zeros, which keep their type.
  if (Struct && Elements.size() <= MaxMembers &&
      equal(Types, Struct->elements()))
    return ConstantStruct::get(Struct, Elements);
  if (Struct || !all_equal(Types))
    return asNestedStruct(Elements, Struct && Struct->isPacked());
  return ConstantArray::get(
      ArrayType::get(Elements[0]->getType(), Elements.size()), Elements);
}

Error spirv::legalizeInitializers(Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.isConstant() || !Variable.hasInitializer())
      continue;
    // The code generator would emit these in an invalid order.
    if (hasAddressArithmetic(*Variable.getInitializer()))
      return createStringError("a kernel uses '" +
                               demangle(Variable.getName()) +
                               "', a constant that points into another, which "
                               "SPIR-V kernels cannot; store an index instead");
    Constant *Contents = withSimpleScalars(Variable.getInitializer(), Layout);
    if (!isPlain(Contents->getType())) {
      Variable.setAlignment(Variable.getPointerAlignment(Layout));
      Contents = asPlain(Contents, Layout);
    }
    Variable.replaceInitializer(Contents);
  }
  return Error::success();
}

static Error legalizeAlloca(AllocaInst &Alloca, const CycleInfo &Loops) {
  std::optional<TypeSize> Size =
      Alloca.getAllocationSize(Alloca.getDataLayout());
  // In a loop, each round would need memory of its own.
  if (!Size || Loops.getCycle(Alloca.getParent()))
    return errorIn(Alloca, "allocates a variable amount of stack memory, which "
                           "SPIR-V kernels cannot; replace the variable-length "
                           "array or alloca by an array of a constant size");

  IRBuilder<> B(&Alloca);
  if (Alloca.isArrayAllocation() || !isPlain(Alloca.getAllocatedType())) {
    uint64_t Bytes = std::max<uint64_t>(*Size, 1);
    Alloca.setAllocatedType(ArrayType::get(B.getInt8Ty(), Bytes));
    Alloca.setOperand(0, B.getInt32(1));
  }
  BasicBlock &Entry = Alloca.getFunction()->getEntryBlock();
  if (Alloca.getParent() != &Entry)
    Alloca.moveBefore(Entry.begin());
  return Error::success();
}

Error spirv::legalizeAllocas(Function &F) {
  CycleInfo Loops;
  Loops.compute(F);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      if (Error E = legalizeAlloca(*Alloca, Loops))
        return E;
    } else if (auto *Call = dyn_cast<IntrinsicInst>(&I);
               Call && Call->getIntrinsicID() == Intrinsic::stackrestore) {
      // The stack no longer grows. The matching save dies with this.
      Call->eraseFromParent();
    }
  }
  return Error::success();
}

/// The code generator writes a struct's index 0 as a null constant, which older
/// validators and drivers reject.
static bool isIndexable(Type *Ty) {
  return isPlain(Ty) && !Ty->isStructTy() &&
         all_of(Ty->subtypes(), isIndexable);
}

static Value *asByteOffset(IRBuilderBase &B, Instruction &I) {
  auto *Address = dyn_cast<GetElementPtrInst>(&I);
  if (!Address || (isIndexable(Address->getSourceElementType()) &&
                   all_of(Address->indices(), [](const Value *Index) {
                     return isNativeInteger(Index->getType());
                   })))
    return nullptr;
  return B.CreatePtrAdd(Address->getPointerOperand(),
                        emitGEPOffset(&B, I.getDataLayout(), Address), "",
                        Address->getNoWrapFlags());
}

void spirv::legalizeAddresses(Function &F) {
  rewriteInstructions(F, asByteOffset);
}
