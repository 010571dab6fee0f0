//===- ApplyKernelAttributes.cpp - From functions to kernels --------------===//
//
// A function that requires a sub-group size may be in another file than the
// kernels that call it.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/Kernel.h"
#include "scythe/IR/SourceLines.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Objects of format version 1 hold sizes as annotations, whose entries are
/// {function, text, file, line, arguments}.
static Error upgradeAnnotations(Module &M) {
  GlobalVariable *Annotations = M.getNamedGlobal("llvm.global.annotations");
  if (!Annotations)
    return Error::success();
  for (const Value *Operand : Annotations->getInitializer()->operand_values()) {
    const auto *Entry = cast<ConstantStruct>(Operand);
    auto *F = dyn_cast<Function>(Entry->getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (!F || !getConstantStringInfo(Entry->getOperand(1), Text) ||
        Text != "sycl.reqd_sub_group_size")
      continue;
    const auto *Arguments =
        dyn_cast<GlobalVariable>(Entry->getOperand(4)->stripPointerCasts());
    const auto *Size = dyn_cast_if_present<ConstantInt>(
        Arguments ? Arguments->getInitializer()->getAggregateElement(0U)
                  : nullptr);
    if (!Size || Size->getSExtValue() <= 0 || !isInt<32>(Size->getSExtValue()))
      return errorIn(*F, "needs a positive integer constant in "
                         "reqd_sub_group_size");
    F->addFnAttr(SubGroupSizeAttribute, utostr(Size->getZExtValue()));
  }
  Annotations->eraseFromParent();
  return Error::success();
}

static Error applyTo(Function &Kernel) {
  uint64_t Required = 0;
  Reach Reached = reachableFrom(Kernel);
  for (const GlobalValue *Global : Reached.keys()) {
    const auto *F = dyn_cast<Function>(Global);
    uint64_t Size =
        F ? F->getFnAttributeAsParsedInteger(SubGroupSizeAttribute) : 0;
    if (Size && Required && Size != Required)
      return make_error<SourceError>(traceCalls(
          Reached, *F,
          "requires sub-groups of both " + Twine(Required) + " and " +
              Twine(Size) + " work-items; keep one reqd_sub_group_size"));
    Required = std::max(Required, Size);
  }
  if (Required)
    Kernel.addFnAttr(SubGroupSizeAttribute, utostr(Required));
  return Error::success();
}

Error scythe::applyKernelAttributes(Module &M) {
  if (Error E = upgradeAnnotations(M))
    return E;
  for (Function *Kernel : kernelsOf(M))
    if (Error E = applyTo(*Kernel))
      return E;
  return Error::success();
}
