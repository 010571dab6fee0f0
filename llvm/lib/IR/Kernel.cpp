//===- Kernel.cpp - Kernels in IR -----------------------------------------===//

#include "scythe/IR/Kernel.h"

#include "scythe/IR/SourceLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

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
static constexpr StringLiteral LocationAttribute = "scythe-location";
static constexpr StringLiteral SourceAttribute = "scythe-source";
static constexpr StringLiteral GroupSizeAttribute = "scythe-group-size";
static constexpr StringLiteral HintAttribute = "scythe-group-size-hint";
static constexpr StringLiteral NarrowIDsAttribute = "scythe-ids-fit-in-int";
static constexpr StringLiteral LocalBytesAttribute = "scythe-local-bytes";

static GroupSize readSize(const Function &Kernel, StringRef Attribute) {
  GroupSize Size = {};
  StringRef Text = Kernel.getFnAttribute(Attribute).getValueAsString();
  for (uint32_t &Extent : Size) {
    Text.consumeInteger(10, Extent);
    Text.consume_front(",");
  }
  return Size;
}

static void writeSize(Function &Kernel, StringRef Attribute,
                      const GroupSize &Size) {
  if (Size[0])
    Kernel.addFnAttr(
        Attribute,
        formatv("{0:$[,]}", make_range(Size.begin(), Size.end())).str());
}

StringRef scythe::kernelKindName(KernelKind Kind) {
  return KindNames[static_cast<unsigned>(Kind)];
}

std::optional<KernelKind> scythe::parseKernelKind(StringRef Name) {
  for (auto [Index, KindName] : enumerate(KindNames))
    if (KindName == Name)
      return static_cast<KernelKind>(Index);
  return std::nullopt;
}

bool scythe::isKernel(const GlobalValue &Global) {
  const auto *F = dyn_cast<Function>(&Global);
  return F && !F->isDeclaration() && F->hasKernelCallingConv();
}

bool scythe::isExported(const GlobalValue &Global) {
  return Global.getValueType()->isFunctionTy() && !Global.isDeclaration() &&
         !Global.isDiscardableIfUnused() && !isKernel(Global);
}

SmallVector<Function *> scythe::kernelsOf(Module &M) {
  return to_vector(make_pointer_range(make_filter_range(M, isKernel)));
}

SetVector<Function *> scythe::transitiveCallers(ArrayRef<Function *> Callees) {
  SetVector<Function *> Callers;
  auto AddCallersOf = [&](Function &Callee) {
    for (User *U : Callee.users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && !isKernel(*Call->getFunction()))
        Callers.insert(Call->getFunction());
  };
  for (Function *Callee : Callees)
    if (Callee)
      AddCallersOf(*Callee);
  // The list grows as it is read.
  for (size_t Next = 0; Next != Callers.size();)
    AddCallersOf(*Callers[Next++]);
  return Callers;
}

void scythe::inlineInto(Function &Kernel,
                        function_ref<bool(Function &)> Selects) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Kernel))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  while (!Calls.empty()) {
    CallBase *Call = Calls.pop_back_val();
    Function *Callee = Call->getCalledFunction();
    InlineFunctionInfo Info;
    if (Callee && !Callee->isDeclaration() && Selects(*Callee) &&
        InlineFunction(*Call, Info, /*MergeAttributes=*/true).isSuccess())
      append_range(Calls, Info.InlinedCallSites);
  }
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
      Kernel.getFnAttributeAsParsedInteger(SubGroupSizeAttribute, 0);
  P.Location = Kernel.getFnAttribute(LocationAttribute).getValueAsString();
  P.Source = Kernel.getFnAttribute(SourceAttribute).getValueAsString();
  P.RequiredGroupSize = readSize(Kernel, GroupSizeAttribute);
  P.GroupSizeHint = readSize(Kernel, HintAttribute);
  P.IDsFitInInt = Kernel.hasFnAttribute(NarrowIDsAttribute);
  P.StaticLocalBytes =
      Kernel.getFnAttributeAsParsedInteger(LocalBytesAttribute, 0);
  return P;
}

void KernelProperties::attachTo(Function &Kernel) const {
  Kernel.addFnAttr(NameAttribute, DisplayName);
  Kernel.addFnAttr(KindAttribute, kernelKindName(Kind));
  Kernel.addFnAttr(DimensionsAttribute, utostr(Dimensions));
  Kernel.addFnAttr(SizeAttribute, utostr(ObjectSize));
  Kernel.addFnAttr(AlignmentAttribute, utostr(ObjectAlignment));
  if (RequiredSubGroupSize)
    Kernel.addFnAttr(SubGroupSizeAttribute, utostr(RequiredSubGroupSize));
  if (!Location.empty())
    Kernel.addFnAttr(LocationAttribute, Location);
  if (!Source.empty())
    Kernel.addFnAttr(SourceAttribute, Source);
  writeSize(Kernel, GroupSizeAttribute, RequiredGroupSize);
  writeSize(Kernel, HintAttribute, GroupSizeHint);
  if (IDsFitInInt)
    Kernel.addFnAttr(NarrowIDsAttribute);
  if (StaticLocalBytes)
    Kernel.addFnAttr(LocalBytesAttribute, utostr(StaticLocalBytes));
}

unsigned KernelProperties::groupAxes() const {
  if (Kind == KernelKind::SingleTask)
    return 0;
  return Kind == KernelKind::Partitioned ? 1 : Dimensions;
}

std::string KernelProperties::show(const GroupSize &Size) const {
  return formatv("{{{0}}", reverse(ArrayRef(Size).take_front(Dimensions)));
}

std::string scythe::describe(const Function &F) {
  StringRef Name = F.getFnAttribute(NameAttribute).getValueAsString();
  if (!Name.empty())
    return ("kernel '" + Name + "'").str();
  return (isKernel(F) ? "kernel '" : "function '") + demangle(F.getName()) +
         "'";
}

Error scythe::errorIn(const Function &F, const Twine &Problem) {
  return make_error<SourceError>(sourceLineOf(F), describe(F) + " " + Problem);
}

Error scythe::errorIn(const Instruction &I, const Twine &Problem) {
  const Function &F = *I.getFunction();
  if (SourceLine Where = sourceLineOf(I))
    return make_error<SourceError>(Where, describe(F) + " " + Problem);
  return errorIn(F, Problem);
}
