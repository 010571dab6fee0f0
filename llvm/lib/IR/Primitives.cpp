//===- Primitives.cpp - Calls to sycl/detail/primitives.hpp ---------------===//

#include "scythe/IR/Primitives.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace scythe;

std::optional<WorkItemPrimitive>
scythe::asWorkItemPrimitive(const Function &F) {
  using P = WorkItemPrimitive;
  StringRef Name = F.getName();
  if (!Name.consume_front(PrimitivePrefix))
    return std::nullopt;
  return StringSwitch<std::optional<P>>(Name)
      .Case("global_id", P::GlobalID)
      .Case("global_size", P::GlobalSize)
      .Case("global_offset", P::GlobalOffset)
      .Case("local_id", P::LocalID)
      .Case("local_size", P::LocalSize)
      .Case("group_id", P::GroupID)
      .Case("group_count", P::GroupCount)
      .Case("sub_group_id", P::SubGroupID)
      .Case("sub_group_count", P::SubGroupCount)
      .Case("sub_group_local_id", P::SubGroupLocalID)
      .Case("sub_group_size", P::SubGroupSize)
      .Case("sub_group_max_size", P::SubGroupMaxSize)
      .Case("slice_begin", P::SliceBegin)
      .Case("slice_end", P::SliceEnd)
      .Case("slice_step", P::SliceStep)
      .Case("kernel_object", P::KernelObject)
      .Case("local_memory", P::LocalMemory)
      .Case("workspace", P::Workspace)
      .Case("group_barrier", P::GroupBarrier)
      .Case("sub_group_barrier", P::SubGroupBarrier)
      .Case("shuffle", P::Shuffle)
      .Default(std::nullopt);
}

std::optional<WorkItemPrimitive>
scythe::asWorkItemPrimitive(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return std::nullopt;
  return asWorkItemPrimitive(*Call->getCalledFunction());
}

/// Fills in what the function's name tells.
static std::optional<AtomicOperation> parseAtomicName(StringRef Name) {
  AtomicOperation Op;
  if (!Name.consume_front(PrimitivePrefix))
    return std::nullopt;
  if (Name == "fence")
    return Op;
  if (!Name.consume_front("atomic_"))
    return std::nullopt;
  Name = Name.split('_').first;
  Op.Kind = StringSwitch<AtomicOperation::KindType>(Name)
                .Case("load", AtomicOperation::Load)
                .Case("store", AtomicOperation::Store)
                .Case("cmpxchg", AtomicOperation::CompareExchange)
                .Default(AtomicOperation::Update);
  Op.Operator = StringSwitch<AtomicRMWInst::BinOp>(Name)
                    .Case("xchg", AtomicRMWInst::Xchg)
                    .Case("add", AtomicRMWInst::Add)
                    .Case("and", AtomicRMWInst::And)
                    .Case("or", AtomicRMWInst::Or)
                    .Case("xor", AtomicRMWInst::Xor)
                    .Case("smin", AtomicRMWInst::Min)
                    .Case("smax", AtomicRMWInst::Max)
                    .Case("umin", AtomicRMWInst::UMin)
                    .Case("umax", AtomicRMWInst::UMax)
                    .Case("fadd", AtomicRMWInst::FAdd)
                    .Case("fmin", AtomicRMWInst::FMin)
                    .Case("fmax", AtomicRMWInst::FMax)
                    .Default(AtomicRMWInst::BAD_BINOP);
  if (Op.Kind == AtomicOperation::Update &&
      Op.Operator == AtomicRMWInst::BAD_BINOP)
    return std::nullopt;
  return Op;
}

bool AtomicOperation::isAtomicPrimitive(const Function &F) {
  return parseAtomicName(F.getName()).has_value();
}

/// Orders and scopes both run from 0 to 4, the strongest.
static unsigned constantOrStrongest(Value *V) {
  constexpr unsigned Strongest = 4;
  auto *Constant = dyn_cast<ConstantInt>(V);
  return Constant ? Constant->getLimitedValue(Strongest) : Strongest;
}

/// A load cannot release, nor a store acquire.
static AtomicOrdering fitOrdering(AtomicOrdering Ordering,
                                  AtomicOperation::KindType Kind) {
  if (Ordering == AtomicOrdering::SequentiallyConsistent)
    return Ordering;
  if (Kind == AtomicOperation::Load)
    return isAcquireOrStronger(Ordering) ? AtomicOrdering::Acquire
                                         : AtomicOrdering::Monotonic;
  if (Kind == AtomicOperation::Store)
    return isReleaseOrStronger(Ordering) ? AtomicOrdering::Release
                                         : AtomicOrdering::Monotonic;
  return Ordering;
}

AtomicOperation AtomicOperation::of(CallInst &Call) {
  static constexpr AtomicOrdering Orderings[] = {
      AtomicOrdering::Monotonic, AtomicOrdering::Acquire,
      AtomicOrdering::Release, AtomicOrdering::AcquireRelease,
      AtomicOrdering::SequentiallyConsistent};

  AtomicOperation Op = parseAtomicName(Call.getCalledFunction()->getName())
                           .value_or(AtomicOperation());
  unsigned NumOperands = Call.arg_size() - 2;
  Op.Ordering = fitOrdering(
      Orderings[constantOrStrongest(Call.getArgOperand(NumOperands))], Op.Kind);
  Op.Scope = static_cast<MemoryScope>(
      constantOrStrongest(Call.getArgOperand(NumOperands + 1)));
  if (NumOperands >= 1)
    Op.Address = Call.getArgOperand(0);
  if (NumOperands >= 2)
    Op.Operand = Call.getArgOperand(NumOperands - 1);
  if (Op.Kind == CompareExchange)
    Op.Expected = Call.getArgOperand(1);
  Op.ValueType = Op.Operand ? Op.Operand->getType() : Call.getType();
  return Op;
}

Value *AtomicOperation::emitInstruction(IRBuilderBase &B,
                                        StringRef SyncScope) const {
  SyncScope::ID ID = B.getContext().getOrInsertSyncScopeID(SyncScope);
  if (Kind == Fence) {
    B.CreateFence(Ordering, ID);
    return nullptr;
  }
  Align Natural(ValueType->getScalarSizeInBits() / 8);
  if (Kind == Load) {
    LoadInst *Loaded = B.CreateAlignedLoad(ValueType, Address, Natural);
    Loaded->setAtomic(Ordering, ID);
    return Loaded;
  }
  if (Kind == Store) {
    B.CreateAlignedStore(Operand, Address, Natural)->setAtomic(Ordering, ID);
    return nullptr;
  }
  if (Kind == Update)
    return B.CreateAtomicRMW(Operator, Address, Operand, Natural, Ordering, ID);
  return B.CreateExtractValue(
      B.CreateAtomicCmpXchg(
          Address, Expected, Operand, Natural, Ordering,
          AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering), ID),
      0);
}
