//===- LegalizeInitializers.cpp - The values of constant variables --------===//

#include "SPIRVLegalize.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace scythe;

static bool hasAddressArithmetic(const Constant &C) {
  return !isa<GlobalValue>(C) &&
         (isa<GEPOperator>(C) || any_of(C.operand_values(), [](const Value *V) {
            return hasAddressArithmetic(*cast<Constant>(V));
          }));
}

static Constant *withZeroedPadding(Constant *C) {
  if (isa<UndefValue>(C))
    return Constant::getNullValue(C->getType());
  if (!isa<ConstantStruct, ConstantArray>(C))
    return C;
  SmallVector<Constant *> Elements;
  for (Value *Element : C->operand_values())
    Elements.push_back(withZeroedPadding(cast<Constant>(Element)));
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Elements);
  return ConstantArray::get(cast<ArrayType>(C->getType()), Elements);
}

Error spirv::legalizeInitializers(Module &M) {
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.isConstant() || !Variable.hasInitializer())
      continue;
    // The code generator would emit these in an invalid order.
    if (hasAddressArithmetic(*Variable.getInitializer()))
      return createStringError("a kernel uses '" +
                               demangle(Variable.getName()) +
                               "', a constant that points into another, which "
                               "SPIR-V kernels cannot; store an index instead");
    Variable.setInitializer(withZeroedPadding(Variable.getInitializer()));
  }
  return Error::success();
}
