//===- WorkItemLowering.cpp - Work-item primitives ------------------------===//

#include "WorkItemLowering.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

using format::LaunchHeader;
using P = WorkItemPrimitive;

LoadInst *LaunchHeaderReader::load(Type *Ty, size_t Offset,
                                   unsigned Axis) const {
  uint64_t Size = Ty->isIntegerTy(32) ? 4 : 8;
  Value *Address = B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Header,
                                                Offset + (Axis * Size));
  return B.CreateAlignedLoad(Ty, Address, Align(Size));
}

Value *LaunchHeaderReader::range(unsigned Axis) const {
  return load(B.getInt64Ty(), offsetof(LaunchHeader, Range), Axis);
}

Value *LaunchHeaderReader::narrowRange(unsigned Axis) const {
  // The low word comes first.
  Value *Size = load(B.getInt32Ty(), offsetof(LaunchHeader, Range), 2 * Axis);
  return B.CreateZExt(Size, B.getInt64Ty(), "", /*IsNonNeg=*/true);
}

Value *LaunchHeaderReader::offset(unsigned Axis) const {
  return load(B.getInt64Ty(), offsetof(LaunchHeader, Offset), Axis);
}

Value *LaunchHeaderReader::firstGroup(unsigned Axis) const {
  return load(B.getInt64Ty(), offsetof(LaunchHeader, FirstGroup), Axis);
}

Value *LaunchHeaderReader::groupCount(unsigned Axis) const {
  return load(B.getInt64Ty(), offsetof(LaunchHeader, GroupCount), Axis);
}

Value *LaunchHeaderReader::localSize(unsigned Axis) const {
  LoadInst *Size =
      load(B.getInt32Ty(), offsetof(LaunchHeader, LocalSize), Axis);
  Size->setMetadata(
      LLVMContext::MD_range,
      MDBuilder(B.getContext())
          .createRange(APInt(32, 1), APInt(32, format::MaxWorkGroupSize + 1)));
  return B.CreateZExt(Size, B.getInt64Ty());
}

Value *LaunchHeaderReader::sliceLength() const {
  return load(B.getInt64Ty(), offsetof(LaunchHeader, SliceLength), 0);
}

Value *LaunchHeaderReader::workspace(Type *PointerType) const {
  return load(PointerType, offsetof(LaunchHeader, Workspace), 0);
}

Value *WorkItemLowering::addInRange(Value *X, Value *Y) {
  return B.CreateAdd(X, Y, "", /*HasNUW=*/true, /*HasNSW=*/true);
}

Value *WorkItemLowering::mulInRange(Value *X, Value *Y) {
  return B.CreateMul(X, Y, "", /*HasNUW=*/true, /*HasNSW=*/true);
}

Value *WorkItemLowering::localID(unsigned Axis) {
  return Axis < Kernel.groupAxes() ? hardwareLocalID(Axis) : B.getInt64(0);
}

Value *WorkItemLowering::localSize(unsigned Axis) {
  if (uint32_t Required = Kernel.RequiredGroupSize[Axis])
    return B.getInt64(Required);
  return Axis < Kernel.groupAxes() ? Header.localSize(Axis) : B.getInt64(1);
}

Value *WorkItemLowering::groupID(unsigned Axis) {
  // Neither is ever launched in pieces.
  if (IsTuned || Kernel.Kind == KernelKind::Partitioned)
    return hardwareGroupID(Axis);
  Value *First = Header.firstGroup(Axis);
  return addInRange(First, hardwareGroupID(Axis));
}

Value *WorkItemLowering::globalID(unsigned Axis) {
  auto Narrow = [&](Value *V) {
    return IsTuned ? B.CreateTrunc(V, B.getInt32Ty()) : V;
  };
  Value *Group = Narrow(groupID(Axis));
  Value *First = mulInRange(Group, Narrow(localSize(Axis)));
  return B.CreateZExt(addInRange(First, Narrow(localID(Axis))), B.getInt64Ty());
}

Value *WorkItemLowering::range(unsigned Axis) {
  return IsTuned ? Header.narrowRange(Axis) : Header.range(Axis);
}

Value *WorkItemLowering::linearLocalID() {
  unsigned Axis = std::max(Kernel.groupAxes(), 1U) - 1;
  Value *ID = localID(Axis);
  while (Axis-- > 0) {
    ID = mulInRange(ID, localSize(Axis));
    ID = addInRange(ID, localID(Axis));
  }
  return ID;
}

Value *WorkItemLowering::isInRange() {
  Value *Inside = nullptr;
  for (unsigned Axis : seq(Kernel.Dimensions)) {
    Value *ID = globalID(Axis);
    Value *Below = B.CreateICmpULT(ID, range(Axis));
    Inside = Inside ? B.CreateAnd(Inside, Below) : Below;
  }
  return Inside;
}

Value *WorkItemLowering::narrowed(Value *Index) {
  if (Kernel.IDsFitInInt)
    B.CreateAssumption(B.CreateICmpULE(Index, B.getInt64(INT32_MAX)));
  return Index;
}

Value *WorkItemLowering::axisQuery(P Query, unsigned Axis) {
  bool IsOfRange = Query == P::GlobalSize || Query == P::GlobalOffset;
  bool IsSize =
      Query == P::GlobalSize || Query == P::LocalSize || Query == P::GroupCount;
  if (Axis >= (IsOfRange ? Kernel.Dimensions : Kernel.groupAxes()))
    return B.getInt64(IsSize ? 1 : 0);
  switch (Query) {
  case P::GlobalID:
    return narrowed(globalID(Axis));
  case P::GlobalSize:
    return narrowed(range(Axis));
  case P::GlobalOffset:
    return IsTuned ? B.getInt64(0) : Header.offset(Axis);
  case P::LocalID:
    return localID(Axis);
  case P::LocalSize:
    return localSize(Axis);
  case P::GroupID:
    return groupID(Axis);
  default:
    return Header.groupCount(Axis);
  }
}

Value *WorkItemLowering::subGroupQuery(P Query) {
  Value *Width = B.getInt32(SubGroupSize);
  if (Query == P::SubGroupMaxSize)
    return Width;

  Value *Item = B.CreateTrunc(linearLocalID(), B.getInt32Ty(), "",
                              /*IsNUW=*/true, /*IsNSW=*/true);
  if (Query == P::SubGroupLocalID)
    return B.CreateURem(Item, Width);
  Value *ID = B.CreateUDiv(Item, Width);
  if (Query == P::SubGroupID)
    return ID;

  Value *Items = B.getInt64(1);
  for (unsigned Axis : seq(Kernel.groupAxes()))
    Items = mulInRange(Items, localSize(Axis));
  Items = B.CreateTrunc(Items, B.getInt32Ty());
  if (Query == P::SubGroupCount)
    return B.CreateUDiv(addInRange(Items, B.getInt32(SubGroupSize - 1)), Width);
  Value *Remaining = B.CreateSub(Items, mulInRange(ID, Width));
  return B.CreateBinaryIntrinsic(Intrinsic::umin, Remaining, Width);
}

/// Neighbouring work-items always take neighbouring iterations, so that a GPU
/// coalesces their accesses and a CPU's driver vectorises them. A constant step
/// also spares the registers for each address of an unrolled loop.
Value *WorkItemLowering::sliceQuery(P Query) {
  Value *Width = sliceWidth();
  if (Query == P::SliceStep)
    return Width ? Width : localSize(0);

  Value *Length = Header.sliceLength();
  Value *First = mulInRange(groupID(0), Length);
  Value *Lane = localID(0);
  if (Width) {
    Value *Shift =
        B.CreateBinaryIntrinsic(Intrinsic::cttz, localSize(0), B.getTrue());
    Length = mulInRange(B.CreateLShr(Length, Shift), Width);
    First = addInRange(First, mulInRange(B.CreateUDiv(Lane, Width), Length));
    Lane = B.CreateURem(Lane, Width);
  }
  if (Query == P::SliceBegin)
    return addInRange(First, Lane);

  Value *Total = Header.range(0);
  for (unsigned Axis : seq(1U, Kernel.Dimensions))
    Total = mulInRange(Total, Header.range(Axis));
  return B.CreateBinaryIntrinsic(Intrinsic::umin, addInRange(First, Length),
                                 Total);
}

Value *WorkItemLowering::staticLocalMemory() {
  if (StaticVariable)
    return StaticVariable;
  // Of words, for the drivers that align a variable by its type alone.
  Type *Ty = ArrayType::get(
      B.getInt64Ty(), divideCeil(Kernel.StaticLocalBytes, sizeof(uint64_t)));
  StaticVariable = new GlobalVariable(
      *Entry.getParent(), Ty, /*isConstant=*/false,
      GlobalValue::InternalLinkage, UndefValue::get(Ty),
      Entry.getName() + "_local", nullptr, GlobalValue::NotThreadLocal,
      localMemory()->getType()->getPointerAddressSpace());
  StaticVariable->setAlignment(Align(format::BlockAlignment));
  return StaticVariable;
}

Value *WorkItemLowering::lower(P Primitive, CallInst &Call) {
  switch (Primitive) {
  case P::GlobalID:
  case P::GlobalSize:
  case P::GlobalOffset:
  case P::LocalID:
  case P::LocalSize:
  case P::GroupID:
  case P::GroupCount: {
    Value *Axis = Call.getArgOperand(0);
    if (auto *Constant = dyn_cast<ConstantInt>(Axis))
      return axisQuery(Primitive, Constant->getLimitedValue(format::NumAxes));
    Value *Result = axisQuery(Primitive, 0);
    for (unsigned Other : seq(1U, format::NumAxes)) {
      Value *IsOther = B.CreateICmpEQ(Axis, B.getInt32(Other));
      Result = B.CreateSelect(IsOther, axisQuery(Primitive, Other), Result);
    }
    return Result;
  }
  case P::SubGroupID:
  case P::SubGroupCount:
  case P::SubGroupLocalID:
  case P::SubGroupSize:
  case P::SubGroupMaxSize:
    return subGroupQuery(Primitive);
  case P::SliceBegin:
  case P::SliceEnd:
  case P::SliceStep:
    return sliceQuery(Primitive);
  case P::KernelObject:
    return B.CreateAddrSpaceCast(Entry.getArg(1), Call.getType());
  case P::LocalMemory:
    return B.CreateAddrSpaceCast(localMemory(), Call.getType());
  case P::StaticLocalMemory:
    return B.CreateAddrSpaceCast(staticLocalMemory(), Call.getType());
  case P::Workspace:
    return Header.workspace(Call.getType());
  case P::GroupBarrier:
    groupBarrier();
    return nullptr;
  case P::SubGroupBarrier:
    subGroupBarrier();
    return nullptr;
  case P::Shuffle:
    return shuffle(Call.getArgOperand(0), Call.getArgOperand(1));
  case P::Ballot:
    return B.CreateZExt(ballot(Call.getArgOperand(0)), Call.getType());
  case P::Combine: {
    Collective What = Collective::of(Call);
    Value *Bits = B.CreateTrunc(Call.getArgOperand(0), B.getIntNTy(What.Width));
    return B.CreateZExt(combine(Bits, What), Call.getType());
  }
  default:
    llvm_unreachable("an earlier pass replaces this primitive");
  }
}

void WorkItemLowering::lowerCalls() {
  SmallVector<std::pair<CallInst *, P>> Calls;
  for (Instruction &I : instructions(Entry))
    if (std::optional<P> Primitive = asWorkItemPrimitive(I))
      Calls.emplace_back(cast<CallInst>(&I), *Primitive);
  for (auto [Call, Primitive] : Calls) {
    B.SetInsertPoint(Call);
    if (Value *Result = lower(Primitive, *Call))
      Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
  }
}

void scythe::moveKernelBody(Function &Kernel, Function &Entry) {
  AttrBuilder Attributes(Kernel.getContext(),
                         Kernel.getAttributes().getFnAttrs());
  Attributes.removeAttribute(Attribute::Memory);
  Entry.addFnAttrs(Attributes);
  Entry.takeName(&Kernel);
  Entry.splice(Entry.end(), &Kernel);
  Entry.setSubprogram(Kernel.getSubprogram());
  Kernel.eraseFromParent();
}
