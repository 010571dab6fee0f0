//===- LowerWorkGroupStatics.cpp - Variables of type work_group_static ----===//
//
// Each becomes an allocation of local memory in every kernel that uses it. The
// front end marks one that has static storage. Any other passes its address to
// a primitive when it is constructed.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/LocalVariables.h"
#include "scythe/IR/Services.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace scythe;

using P = WorkItemPrimitive;

static Error moveToLocalMemory(AllocaInst &Variable) {
  Function &Kernel = *Variable.getFunction();
  std::optional<TypeSize> Size =
      Variable.getAllocationSize(Kernel.getDataLayout());
  IRBuilder<> B(&Variable);
  if (Size &&
      redirectUses(Variable,
                   emitPrimitive(B, P::AllocateLocal,
                                 genericPointer(*Kernel.getParent()),
                                 {B.getInt64(*Size),
                                  B.getInt64(Variable.getAlign().value())})))
    return Error::success();
  return errorIn(Kernel, "has a work_group_static that cannot go in local "
                         "memory; declare it as a variable of its own");
}

static Error lowerStatic(GlobalVariable &Variable, Function &Kernel) {
  auto IsInKernel = [&](const Use &U) {
    return cast<Instruction>(U.getUser())->getFunction() == &Kernel;
  };
  if (none_of(Variable.uses(), IsInKernel))
    return Error::success();
  auto *Own = new AllocaInst(
      Variable.getValueType(), Variable.getAddressSpace(), nullptr,
      Variable.getAlign().valueOrOne(), "", Kernel.getEntryBlock().begin());
  Variable.replaceUsesWithIf(Own, IsInKernel);
  return moveToLocalMemory(*Own);
}

static Error lowerAutomatics(Function &Kernel) {
  SetVector<AllocaInst *> Variables;
  for (CallInst *Mark : callsTo(Kernel, P::ShareVariable)) {
    // In a hierarchical kernel, it may be in local memory already.
    if (auto *Variable =
            dyn_cast<AllocaInst>(getUnderlyingObject(Mark->getArgOperand(0))))
      Variables.insert(Variable);
    Mark->eraseFromParent();
  }
  for (AllocaInst *Variable : Variables)
    if (Error E = moveToLocalMemory(*Variable))
      return E;
  return Error::success();
}

Error scythe::lowerWorkGroupStatics(Module &M, const Backend &Target) {
  SmallVector<GlobalVariable *> Statics;
  SmallVector<Function *> Users;
  for (CallInst *Mark : callsTo(M, P::ShareVariable))
    Users.push_back(Mark->getFunction());
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.hasAttribute(WorkGroupStaticAttribute))
      continue;
    Statics.push_back(&Variable);
    convertUsersOfConstantsToInstructions(&Variable);
    for (User *Each : Variable.users()) {
      if (!isa<Instruction>(Each))
        return createStringError(
            "a kernel uses a constant that points to a work_group_static, "
            "whose address differs in each group; take the address in the "
            "kernel");
      Users.push_back(cast<Instruction>(Each)->getFunction());
    }
  }
  if (Users.empty())
    return Error::success();

  SetVector<Function *> Inlined = transitiveCallers(Users);
  Inlined.insert_range(Users);
  for (Function *Kernel : kernelsOf(M)) {
    inlineInto(*Kernel, [&](Function &F) { return Inlined.contains(&F); });
    if (!callsTo(*Kernel, P::ShareVariable).empty())
      Kernel->removeFnAttr(Attribute::OptimizeNone);
  }
  for (GlobalVariable *Variable : Statics) {
    // Inlining has folded some again.
    convertUsersOfConstantsToInstructions(Variable);
    for (Function *Kernel : kernelsOf(M))
      if (Error E = lowerStatic(*Variable, *Kernel))
        return E;
  }
  // A constructor's `this` goes through memory.
  runPasses(M, Target, "globaldce,function(sroa)");
  for (Function *Kernel : kernelsOf(M))
    if (Error E = lowerAutomatics(*Kernel))
      return E;
  return Error::success();
}
