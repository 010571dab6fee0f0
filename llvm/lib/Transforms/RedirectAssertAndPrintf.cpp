//===- RedirectAssertAndPrintf.cpp - From a C library to services ---------===//
//
// Each C library spells these in its own way, and some define them inline.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/Services.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace scythe;

static Value *narrowString(Module &M, Value *Wide) {
  constexpr unsigned BitsInWideChar = 16;
  ConstantDataArraySlice Units;
  if (!getConstantDataArrayInfo(Wide, Units, BitsInWideChar))
    return createString(M, "?", Wide->getType());
  SmallVector<UTF16> Copy;
  for (unsigned Index = 0; Index != Units.Length && Units[Index]; ++Index)
    Copy.push_back(Units[Index]);
  std::string Text;
  convertUTF16ToUTF8String(Copy, Text);
  return createString(M, Text, Wide->getType());
}

static void redirectAssertions(Module &M, StringRef Name, unsigned NumArgs) {
  // Replacing one removes those that follow it in its block.
  for (Value *Each : to_vector_of<WeakVH>(callsTo(M, Name))) {
    auto *Call = cast_if_present<CallInst>(Each);
    if (!Call || Call->arg_size() != NumArgs)
      continue;
    SmallVector<Value *> Args(Call->args());
    if (Name == "_wassert")
      for (Value *&Text : MutableArrayRef(Args).take_front(2))
        Text = narrowString(M, Text);
    // Windows' does not name the function.
    if (NumArgs == 3)
      Args.push_back(createString(M, demangle(Call->getFunction()->getName()),
                                  Args[0]->getType()));
    replaceWithFailure(*Call, Args);
  }
}

/// Undoes C's promotion to double, which would make the kernel need fp64.
static Value *asFloatIfExact(Value *V) {
  if (auto *Promotion = dyn_cast<FPExtInst>(V);
      Promotion && Promotion->getSrcTy()->isFloatTy())
    return Promotion->getOperand(0);
  if (auto *Literal = dyn_cast<ConstantFP>(V)) {
    APFloat Number = Literal->getValue();
    bool IsInexact = false;
    Number.convert(APFloat::IEEEsingle(), APFloat::rmTowardZero, &IsInexact);
    if (!IsInexact)
      return ConstantFP::get(V->getContext(), Number);
  }
  return V;
}

static void replaceWithPrintf(CallInst &Call, ArrayRef<Value *> Args,
                              Value *Result = nullptr) {
  Module &M = *Call.getModule();
  IRBuilder<> B(&Call);
  FunctionCallee Printf = M.getOrInsertFunction(
      PrintfService,
      FunctionType::get(B.getInt32Ty(), genericPointer(M), /*isVarArg=*/true));
  cast<Function>(Printf.getCallee())->addFnAttr(Attribute::NoMerge);
  cast<Function>(Printf.getCallee())->setDoesNotThrow();
  CallInst *Printed =
      B.CreateCall(Printf, to_vector(map_range(Args, asFloatIfExact)));
  Printed->copyMetadata(Call);
  Call.replaceAllUsesWith(Result ? Result : Printed);
  Call.eraseFromParent();
  for (Value *Arg : Args)
    if (auto *Promotion = dyn_cast<FPExtInst>(Arg);
        Promotion && Arg->use_empty())
      Promotion->eraseFromParent();
}

void scythe::redirectAssertAndPrintf(Module &M) {
  redirectAssertions(M, "__assert_fail", 4);
  redirectAssertions(M, "_assert", 3);
  redirectAssertions(M, "_wassert", 3);

  for (StringRef Name :
       {"printf", "_Z6printfPKcz", "_ZL6printfPKcz", "__mingw_printf"})
    for (CallInst *Call : callsTo(M, Name))
      replaceWithPrintf(*Call, to_vector_of<Value *>(Call->args()));
  for (CallInst *Call : callsTo(M, "__printf_chk"))
    replaceWithPrintf(*Call, to_vector_of<Value *>(drop_begin(Call->args())));
  for (CallInst *Call : callsTo(M, "puts"))
    replaceWithPrintf(*Call, {createString(M, "%s\n", genericPointer(M)),
                              Call->getArgOperand(0)});
  for (CallInst *Call : callsTo(M, "putchar"))
    replaceWithPrintf(
        *Call,
        {createString(M, "%c", genericPointer(M)), Call->getArgOperand(0)},
        /*Result=*/Call->getArgOperand(0));
}
