//===- Services.cpp - What kernels ask of the runtime ---------------------===//

#include "scythe/IR/Services.h"

#include "scythe/Target/DeviceTable.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace scythe;

bool scythe::isService(const Function &F) {
  return is_contained({FailService, PrintfService, ConstantService},
                      F.getName()) ||
         F.getName().starts_with(AddressService);
}

SmallVector<CallInst *> scythe::callsTo(Module &M, StringRef Name) {
  SmallVector<CallInst *> Calls;
  if (Function *Callee = M.getFunction(Name))
    for (User *U : Callee->users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledOperand() == Callee)
        Calls.push_back(Call);
  return Calls;
}

Constant *scythe::createString(Module &M, StringRef Text, Type *Pointer) {
  GlobalVariable *String =
      IRBuilder<>(M.getContext())
          .CreateGlobalString(Text, ".str",
                              M.getDataLayout().getDefaultGlobalsAddressSpace(),
                              &M);
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(String, Pointer);
}

void scythe::replaceWithFailure(CallInst &Call, ArrayRef<Value *> Args) {
  IRBuilder<> B(&Call);
  auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
  FunctionCallee Fail = Call.getModule()->getOrInsertFunction(
      FailService, FunctionType::get(B.getVoidTy(), Types, false));
  // Merged calls would no longer have constant arguments.
  for (Attribute::AttrKind Kind : {Attribute::Cold, Attribute::NoMerge,
                                   Attribute::NoReturn, Attribute::NoUnwind})
    cast<Function>(Fail.getCallee())->addFnAttr(Kind);
  B.CreateCall(Fail, Args);
  changeToUnreachable(&Call);
}

PointerType *scythe::genericPointer(const Module &M) {
  for (const Family &Each : FamilyTable)
    if (Triple(StringRef(Each.Triple)).getArch() ==
        M.getTargetTriple().getArch())
      return PointerType::get(M.getContext(), Each.GenericAddressSpace);
  return PointerType::getUnqual(M.getContext());
}
