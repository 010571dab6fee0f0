//===- ApplyKernelAttributes.cpp - Annotations to attributes --------------===//
//
// SYCL's kernel attributes stand on the user's call operator, which the entry
// point calls through the library's wrappers.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/Kernel.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// An entry is {function, text, file, line, arguments}.
static DenseMap<const Value *, int64_t>
readSubGroupSizes(const GlobalVariable &Annotations) {
  DenseMap<const Value *, int64_t> Sizes;
  for (const Value *Operand : Annotations.getInitializer()->operand_values()) {
    const auto *Entry = cast<ConstantStruct>(Operand);
    StringRef Text;
    if (!getConstantStringInfo(Entry->getOperand(1), Text) ||
        Text != SubGroupSizeAnnotation)
      continue;
    const auto *Arguments =
        dyn_cast<GlobalVariable>(Entry->getOperand(4)->stripPointerCasts());
    const auto *Size = dyn_cast_if_present<ConstantInt>(
        Arguments ? Arguments->getInitializer()->getAggregateElement(0U)
                  : nullptr);
    Sizes[Entry->getOperand(0)->stripPointerCasts()] =
        Size ? Size->getSExtValue() : 0;
  }
  return Sizes;
}

static Error applyTo(Function &Kernel,
                     const DenseMap<const Value *, int64_t> &Sizes) {
  KernelProperties Properties = KernelProperties::of(Kernel);
  for (const GlobalValue *Reached : reachableFrom(Kernel).keys()) {
    auto Found = Sizes.find(Reached);
    if (Found == Sizes.end())
      continue;
    int64_t Size = Found->second;
    if (Size <= 0 || !isInt<32>(Size))
      return errorIn(Kernel, "needs a positive integer constant in "
                             "reqd_sub_group_size");
    if (Properties.RequiredSubGroupSize &&
        Properties.RequiredSubGroupSize != Size)
      return errorIn(Kernel, "requires sub-groups of both " +
                                 Twine(Properties.RequiredSubGroupSize) +
                                 " and " + Twine(Size) +
                                 " work-items; keep one reqd_sub_group_size");
    Properties.RequiredSubGroupSize = Size;
  }
  Properties.attachTo(Kernel);
  return Error::success();
}

Error scythe::applyKernelAttributes(Module &M) {
  GlobalVariable *Annotations = M.getNamedGlobal("llvm.global.annotations");
  if (!Annotations)
    return Error::success();
  DenseMap<const Value *, int64_t> Sizes = readSubGroupSizes(*Annotations);
  Annotations->eraseFromParent();
  for (Function *Kernel : kernelsOf(M))
    if (Error E = applyTo(*Kernel, Sizes))
      return E;
  return Error::success();
}
