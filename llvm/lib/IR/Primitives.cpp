//===- Primitives.cpp - Calls to sycl/detail/primitives.hpp ---------------===//

#include "scythe/IR/Primitives.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Indexed by WorkItemPrimitive.
static constexpr StringLiteral Names[] = {"global_id",
                                          "global_size",
                                          "global_offset",
                                          "local_id",
                                          "local_size",
                                          "group_id",
                                          "group_count",
                                          "sub_group_id",
                                          "sub_group_count",
                                          "sub_group_local_id",
                                          "sub_group_size",
                                          "sub_group_max_size",
                                          "slice_begin",
                                          "slice_end",
                                          "slice_step",
                                          "kernel_object",
                                          "local_memory",
                                          "static_local_memory",
                                          "workspace",
                                          "group_barrier",
                                          "sub_group_barrier",
                                          "shuffle",
                                          "ballot",
                                          "combine",
                                          "runs_in_order",
                                          "can_combine",
                                          "enter_group_scope",
                                          "on_all_work_items",
                                          "allocate_local",
                                          "share_variable",
                                          "group_scratch",
                                          "reserve_private",
                                          "private_memory"};
static_assert(std::size(Names) ==
              static_cast<size_t>(WorkItemPrimitive::PrivateMemory) + 1);

static std::string symbolOf(WorkItemPrimitive P) {
  return (PrimitivePrefix + Names[static_cast<unsigned>(P)]).str();
}

std::optional<WorkItemPrimitive>
scythe::asWorkItemPrimitive(const Function &F) {
  StringRef Name = F.getName();
  if (!Name.consume_front(PrimitivePrefix))
    return std::nullopt;
  const StringLiteral *Found = find(Names, Name);
  if (Found == std::end(Names))
    return std::nullopt;
  return static_cast<WorkItemPrimitive>(Found - Names);
}

std::optional<WorkItemPrimitive>
scythe::asWorkItemPrimitive(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return std::nullopt;
  return asWorkItemPrimitive(*Call->getCalledFunction());
}

Function *scythe::findPrimitive(const Module &M, WorkItemPrimitive P) {
  return M.getFunction(symbolOf(P));
}

SmallVector<CallInst *> scythe::callsTo(const Module &M, WorkItemPrimitive P) {
  SmallVector<CallInst *> Calls;
  if (Function *Primitive = findPrimitive(M, P))
    for (User *U : Primitive->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Calls.push_back(Call);
  return Calls;
}

SmallVector<CallInst *> scythe::callsTo(Function &Caller, WorkItemPrimitive P) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(Caller))
    if (asWorkItemPrimitive(I) == P)
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

CallInst *scythe::emitPrimitive(IRBuilderBase &B, WorkItemPrimitive P,
                                Type *Result, ArrayRef<Value *> Args) {
  Module &M = *B.GetInsertBlock()->getModule();
  Function *Primitive = findPrimitive(M, P);
  if (!Primitive) {
    auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
    Primitive = Function::Create(FunctionType::get(Result, Types, false),
                                 GlobalValue::ExternalLinkage, symbolOf(P), M);
    Primitive->setDoesNotThrow();
    Primitive->setConvergent();
  }
  CallInst *Call = B.CreateCall(Primitive, Args);
  Call->setCallingConv(Primitive->getCallingConv());
  return Call;
}

Collective Collective::of(const CallInst &Call) {
  auto Argument = [&, First = Call.arg_size() - 4](unsigned Index) {
    return cast<ConstantInt>(Call.getArgOperand(First + Index))->getZExtValue();
  };
  return {static_cast<OperationType>(Argument(0)),
          static_cast<unsigned>(Argument(1)),
          static_cast<MemoryScope>(Argument(2)),
          static_cast<ExtentType>(Argument(3))};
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
