//===- LowerServices.cpp - Variables and failures, as arguments -----------===//

#include "scythe/IR/Services.h"
#include "scythe/IR/SourceLines.h"
#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Services.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace scythe;

using format::FailureChannel;
using format::FailureReport;

static bool isTrap(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained({Intrinsic::trap, Intrinsic::ubsantrap},
                              Call->getIntrinsicID());
}

static void failAtTraps(Function &F) {
  Module &M = *F.getParent();
  PointerType *Pointer = genericPointer(M);
  for (BasicBlock &Block : F) {
    auto Trap = find_if(Block, isTrap);
    if (Trap == Block.end())
      continue;
    SourceLine Where = sourceLineOf(*Trap);
    replaceWithFailure(
        cast<CallInst>(*Trap),
        {ConstantPointerNull::get(Pointer),
         createString(M, Where.File, Pointer),
         ConstantInt::get(Type::getInt32Ty(M.getContext()), Where.Line),
         createString(M, demangle(F.getName()), Pointer)});
  }
}

Error ServiceLowering::replaceWithCalls(GlobalVariable &Variable) {
  Function *Address =
      Function::Create(FunctionType::get(Variable.getType(), false),
                       GlobalValue::ExternalLinkage,
                       AddressService + Twine(Variables.size()), M);
  Address->setDoesNotAccessMemory();
  Address->setDoesNotThrow();
  Address->setWillReturn();
  Variables[Address->getName()] = HostVariable::of(Variable);

  convertUsersOfConstantsToInstructions(&Variable);
  DenseMap<Function *, Value *> Calls;
  for (Use &U : make_early_inc_range(Variable.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User)
      return createStringError(
          "a kernel uses a constant that points to a device_global, whose "
          "address differs on each device; take the address in the kernel");
    Value *&Call = Calls[User->getFunction()];
    if (!Call)
      Call = CallInst::Create(
          Address, "",
          User->getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    U.set(Call);
  }
  Variable.eraseFromParent();
  return Error::success();
}

Error ServiceLowering::prepare() {
  for (CallInst *Mark : callsTo(M, ConstantService)) {
    if (!isa<ConstantInt>(Mark->getArgOperand(0)))
      return errorIn(*Mark, "uses a specialization constant whose key is not "
                            "known at compile time");
    Mark->eraseFromParent();
  }
  for (Function &F : M)
    failAtTraps(F);
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (isDeviceGlobal(Variable))
      if (Error E = replaceWithCalls(Variable))
        return E;
  return Error::success();
}

static Value *callPrimitive(IRBuilderBase &B, StringRef Name, Type *Result,
                            ArrayRef<Value *> Axis = {}) {
  SmallVector<Type *, 1> Parameters(Axis.size(), B.getInt32Ty());
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      (PrimitivePrefix + Name).str(),
      FunctionType::get(Result, Parameters, false));
  return B.CreateCall(Callee, Axis);
}

static Value *loadArgument(IRBuilderBase &B, Type *Ty, uint64_t Offset) {
  Value *Object = callPrimitive(
      B, "kernel_object", genericPointer(*B.GetInsertBlock()->getModule()));
  return B.CreateAlignedLoad(
      Ty, B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Object, Offset),
      Align(sizeof(uint64_t)));
}

/// Worded as glibc's.
static std::string messageOf(const CallInst &Failure) {
  auto Text = [&](unsigned Index) {
    StringRef Known;
    return getConstantStringInfo(Failure.getArgOperand(Index), Known)
               ? Known.str()
               : "?";
  };
  const auto *Line = dyn_cast<ConstantInt>(Failure.getArgOperand(2));
  std::string Message;
  if (std::string File = Text(1); !File.empty())
    Message =
        File + ":" + (Line ? std::to_string(Line->getZExtValue()) : "?") + ": ";
  if (std::string Function = Text(3); !Function.empty())
    Message += Function + ": ";
  if (isa<ConstantPointerNull>(Failure.getArgOperand(0)))
    return Message + "Reached a trap";
  return Message + "Assertion `" + Text(0) + "' failed";
}

/// Fills in the FailureReport, where the FailureChannel is at \p Channel.
static void emitReport(IRBuilderBase &B, const Backend &Target,
                       const KernelProperties &Kernel, uint64_t Channel,
                       Value *Failure) {
  Value *Report =
      loadArgument(B, genericPointer(*B.GetInsertBlock()->getModule()),
                   Channel + offsetof(FailureChannel, Report));
  auto Store = [&](Value *V, uint64_t Offset) {
    B.CreateStore(V,
                  B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Report, Offset),
                  /*isVolatile=*/true);
  };
  auto Fence = [&] {
    AtomicOperation Op;
    Op.Ordering = AtomicOrdering::SequentiallyConsistent;
    Target.emitAtomic(B, Op);
  };

  Store(loadArgument(B, B.getInt64Ty(),
                     Channel + offsetof(FailureChannel, Kernel)),
        offsetof(FailureReport, Kernel));
  Store(Failure, offsetof(FailureReport, Failure));
  for (unsigned Axis : seq(Kernel.groupAxes())) {
    auto Query = [&](StringRef Name) {
      return callPrimitive(B, Name, B.getInt64Ty(), B.getInt32(Axis));
    };
    uint64_t Element = Axis * sizeof(uint64_t);
    Value *ID = Query("global_id");
    Store(B.CreateAdd(ID, Query("global_offset")),
          offsetof(FailureReport, GlobalID) + Element);
    Store(Query("local_id"), offsetof(FailureReport, LocalID) + Element);
  }
  Fence();
  Store(B.getInt32(1), offsetof(FailureReport, IsComplete));
  Fence();
}

/// All of \p Calls branch to one block, where the first work-item to arrive
/// writes the report. Returns the messages.
static std::vector<std::string> lowerFailures(Function &Kernel,
                                              ArrayRef<CallInst *> Calls,
                                              const Backend &Target,
                                              uint64_t Channel) {
  LLVMContext &Context = Kernel.getContext();
  auto *Failed = BasicBlock::Create(Context, "failed", &Kernel);
  auto *First = BasicBlock::Create(Context, "failed.first", &Kernel);
  auto *Later = BasicBlock::Create(Context, "failed.later", &Kernel);
  IRBuilder<> B(Failed);
  PHINode *Failure = B.CreatePHI(B.getInt32Ty(), Calls.size());

  MapVector<std::string, uint32_t, StringMap<unsigned>> Numbers;
  for (CallInst *Call : Calls) {
    BasicBlock *Block = Call->getParent();
    uint32_t Number =
        Numbers.try_emplace(messageOf(*Call), Numbers.size()).first->second;
    Failure->addIncoming(B.getInt32(Number), Block);
    Block->erase(Call->getIterator(), Block->end());
    BranchInst::Create(Failed, Block);
  }

  AtomicOperation Claim;
  Claim.Kind = AtomicOperation::Update;
  Claim.Operator = AtomicRMWInst::Xchg;
  Claim.Scope = MemoryScope::Device;
  Claim.ValueType = B.getInt32Ty();
  Claim.Address = loadArgument(B, genericPointer(*Kernel.getParent()),
                               Channel + offsetof(FailureChannel, Claim));
  Claim.Operand = B.getInt32(1);
  B.CreateCondBr(B.CreateIsNull(Target.emitAtomic(B, Claim)), First, Later);

  B.SetInsertPoint(First);
  emitReport(B, Target, KernelProperties::of(Kernel), Channel, Failure);
  Target.emitAbort(B, /*HasReported=*/true);
  B.SetInsertPoint(Later);
  Target.emitAbort(B, /*HasReported=*/false);
  return {Numbers.keys().begin(), Numbers.keys().end()};
}

ImplicitArguments ServiceLowering::lower(Function &Kernel) const {
  MapVector<StringRef, SmallVector<CallInst *>> Addresses;
  SmallVector<CallInst *> Failures;
  for (Instruction &I : instructions(Kernel)) {
    auto *Call = dyn_cast<CallInst>(&I);
    StringRef Name = Call ? Call->getCalledOperand()->getName() : "";
    if (Name == FailService)
      Failures.push_back(Call);
    else if (Variables.contains(Name))
      Addresses[Name].push_back(Call);
  }
  if (Addresses.empty() && Failures.empty())
    return {};

  ImplicitArguments Result;
  KernelProperties Properties = KernelProperties::of(Kernel);
  uint64_t End = format::implicitArgumentsOffset(Properties.ObjectSize);
  IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (const auto &[Name, Calls] : Addresses) {
    Result.Variables.push_back(Variables.at(Name));
    Value *Address = loadArgument(B, Calls.front()->getType(), End);
    End += sizeof(uint64_t);
    for (CallInst *Call : Calls)
      Call->replaceAllUsesWith(Address);
  }
  for (ArrayRef<CallInst *> Calls : Addresses.values())
    for (CallInst *Call : Calls)
      Call->eraseFromParent();

  if (!Failures.empty()) {
    Result.Failures = lowerFailures(Kernel, Failures, Target, End);
    End += sizeof(FailureChannel);
  }
  Properties.ObjectSize = End;
  Properties.ObjectAlignment =
      std::max<uint64_t>(Properties.ObjectAlignment, sizeof(uint64_t));
  Properties.attachTo(Kernel);
  return Result;
}
