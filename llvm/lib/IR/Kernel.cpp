//===- Kernel.cpp - Kernels in IR -----------------------------------------===//

#include "scythe/IR/Kernel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Indexed by KernelKind.
static constexpr StringLiteral KindNames[] = {"single_task", "range",
                                              "nd_range", "partitioned"};

static constexpr StringLiteral NameAttribute = "scythe-name";
static constexpr StringLiteral KindAttribute = "scythe-kind";
static constexpr StringLiteral DimensionsAttribute = "scythe-dimensions";
static constexpr StringLiteral SizeAttribute = "scythe-object-size";
static constexpr StringLiteral AlignmentAttribute = "scythe-object-alignment";
static constexpr StringLiteral SubGroupAttribute = "scythe-sub-group-size";

StringRef scythe::kernelKindName(KernelKind Kind) {
  return KindNames[static_cast<unsigned>(Kind)];
}

std::optional<KernelKind> scythe::parseKernelKind(StringRef Name) {
  for (auto [Index, KindName] : enumerate(KindNames))
    if (KindName == Name)
      return static_cast<KernelKind>(Index);
  return std::nullopt;
}

bool scythe::isKernel(const Function &F) {
  return !F.isDeclaration() && F.hasKernelCallingConv();
}

SmallVector<Function *> scythe::kernelsOf(Module &M) {
  return to_vector(make_pointer_range(make_filter_range(M, isKernel)));
}

KernelProperties KernelProperties::of(const Function &Kernel) {
  KernelProperties P;
  P.DisplayName = Kernel.getFnAttribute(NameAttribute).getValueAsString();
  P.Kind =
      parseKernelKind(Kernel.getFnAttribute(KindAttribute).getValueAsString())
          .value_or(KernelKind::SingleTask);
  P.Dimensions = Kernel.getFnAttributeAsParsedInteger(DimensionsAttribute, 1);
  P.ObjectSize = Kernel.getFnAttributeAsParsedInteger(SizeAttribute, 1);
  P.ObjectAlignment =
      Kernel.getFnAttributeAsParsedInteger(AlignmentAttribute, 1);
  P.RequiredSubGroupSize =
      Kernel.getFnAttributeAsParsedInteger(SubGroupAttribute, 0);
  return P;
}

void KernelProperties::attachTo(Function &Kernel) const {
  Kernel.addFnAttr(NameAttribute, DisplayName);
  Kernel.addFnAttr(KindAttribute, kernelKindName(Kind));
  Kernel.addFnAttr(DimensionsAttribute, utostr(Dimensions));
  Kernel.addFnAttr(SizeAttribute, utostr(ObjectSize));
  Kernel.addFnAttr(AlignmentAttribute, utostr(ObjectAlignment));
  if (RequiredSubGroupSize)
    Kernel.addFnAttr(SubGroupAttribute, utostr(RequiredSubGroupSize));
}

unsigned KernelProperties::groupAxes() const {
  if (Kind == KernelKind::SingleTask)
    return 0;
  return Kind == KernelKind::Partitioned ? 1 : Dimensions;
}

std::string scythe::describe(const Function &F) {
  StringRef Name = F.getFnAttribute(NameAttribute).getValueAsString();
  if (!Name.empty())
    return ("kernel '" + Name + "'").str();
  return (isKernel(F) ? "kernel '" : "function '") + demangle(F.getName()) +
         "'";
}

Error scythe::errorIn(const Function &F, const Twine &Problem) {
  return createStringError(describe(F) + " " + Problem);
}
