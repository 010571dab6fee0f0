//===- LowerGroupScope.cpp - Hierarchical kernels -------------------------===//
//
// A hierarchical kernel's own code runs once for each work-group, and starts
// tasks that every work-item runs. It becomes an ordinary kernel:
//
//   loop:
//     the leader runs on until it starts a task or returns, and posts which
//     barrier
//     leave if it returned; else all run the task
//     barrier
//
// So all work-items reach the same two barriers, however the leader branches.
// The variables that a task might reach move to local memory.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/LocalVariables.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace scythe;

using P = WorkItemPrimitive;

/// What the leader posts when it has returned. Tasks count from 1.
static constexpr unsigned NoTask = 0;

static void emitTask(IRBuilderBase &B, const CallInst &Start) {
  auto *Task = cast<Function>(Start.getArgOperand(0)->stripPointerCasts());
  CallInst *Call = B.CreateCall(Task, Start.getArgOperand(1));
  Call->setCallingConv(Task->getCallingConv());
  Call->setDebugLoc(Start.getDebugLoc());
}

namespace {

class GroupScope {
public:
  GroupScope(Function &Kernel, Type *GenericPointer)
      : Kernel(Kernel), GenericPointer(GenericPointer), B(Kernel.getContext()) {
  }
  Error lower();

private:
  Error removeWhatOneWorkItemCannotRun();
  Error shareVariables();
  void demoteValuesAcrossBlocks();
  void buildLoop(BasicBlock &Start, ArrayRef<CallInst *> Tasks);

  Value *allocateLocal(uint64_t Size, Align Alignment) {
    return emitPrimitive(B, P::AllocateLocal, GenericPointer,
                         {B.getInt64(Size), B.getInt64(Alignment.value())});
  }
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, &Kernel);
  }

  Function &Kernel;
  Type *GenericPointer;
  IRBuilder<> B;
};

} // namespace

Error GroupScope::removeWhatOneWorkItemCannotRun() {
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    std::optional<P> Primitive = asWorkItemPrimitive(I);
    if (Primitive == P::Shuffle || Primitive == P::Ballot ||
        Primitive == P::Combine || Primitive == P::GroupScratch)
      return errorIn(Kernel, "runs a group algorithm in parallel_for_work_group"
                             ", whose code runs once for each group; launch "
                             "it over an nd_range");
    if (Primitive == P::EnterGroupScope || Primitive == P::GroupBarrier ||
        Primitive == P::SubGroupBarrier ||
        isa<LifetimeIntrinsic, NoAliasScopeDeclInst>(I))
      I.eraseFromParent();
  }
  return Error::success();
}

Error GroupScope::shareVariables() {
  SmallVector<AllocaInst *> Escaping;
  for (Instruction &I : Kernel.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && PointerMayBeCaptured(Variable, /*ReturnCaptures=*/true))
      Escaping.push_back(Variable);

  for (AllocaInst *Variable : Escaping) {
    std::optional<TypeSize> Size =
        Variable->getAllocationSize(Kernel.getDataLayout());
    if (!Size || Variable->getAlign() > format::BlockAlignment ||
        !redirectUses(*Variable, allocateLocal(*Size, Variable->getAlign())))
      return errorIn(Kernel, "has a variable in parallel_for_work_group that "
                             "cannot go in local memory; give it a constant "
                             "size and an alignment of at most " +
                                 Twine(format::BlockAlignment));
  }
  return Error::success();
}

/// The loop makes new ways into blocks. Later passes promote these again.
void GroupScope::demoteValuesAcrossBlocks() {
  SmallVector<Instruction *> Values;
  for (BasicBlock &Block : drop_begin(Kernel))
    for (Instruction &I : Block)
      if (I.isUsedOutsideOfBlock(&Block))
        Values.push_back(&I);
  for (Instruction *I : Values)
    DemoteRegToStack(*I);
}

/// Each of \p Tasks is the first instruction of its block.
void GroupScope::buildLoop(BasicBlock &Start, ArrayRef<CallInst *> Tasks) {
  Value *Posted = allocateLocal(sizeof(uint32_t), Align::Of<uint32_t>());
  Value *Position = B.getInt64(0);
  for (unsigned Axis : seq(format::NumAxes))
    Position = B.CreateOr(
        emitPrimitive(B, P::LocalID, B.getInt64Ty(), B.getInt32(Axis)),
        Position);
  Value *IsLeader = B.CreateIsNull(Position, "is.leader");

  BasicBlock *Top = newBlock("group.scope");
  BasicBlock *Lead = newBlock("lead");
  BasicBlock *Meet = newBlock("meet");
  BasicBlock *Done = newBlock("task.done");
  BasicBlock *Exit = newBlock("exit");
  Kernel.getEntryBlock().getTerminator()->setSuccessor(0, Top);
  auto PostAt = [&](Instruction &End, unsigned Number) {
    IRBuilder<> Leader(&End);
    Leader.CreateStore(B.getInt32(Number), Posted);
    Leader.CreateBr(Meet);
    End.eraseFromParent();
  };
  for (BasicBlock &Block : Kernel)
    if (isa_and_present<ReturnInst>(Block.getTerminator()))
      PostAt(*Block.getTerminator(), NoTask);

  B.SetInsertPoint(Top);
  PHINode *Previous = B.CreatePHI(B.getInt32Ty(), 2, "previous");
  B.CreateCondBr(IsLeader, Lead, Meet);
  B.SetInsertPoint(Lead);
  // Where a trap ends only the leader, the others must not go round for ever.
  B.CreateStore(B.getInt32(NoTask), Posted);
  SwitchInst *Resume = B.CreateSwitch(Previous, &Start);
  B.SetInsertPoint(Meet);
  emitPrimitive(B, P::GroupBarrier, B.getVoidTy());
  Value *Current = B.CreateLoad(B.getInt32Ty(), Posted, "current");
  SwitchInst *Dispatch = B.CreateSwitch(Current, Exit);
  B.SetInsertPoint(Done);
  emitPrimitive(B, P::GroupBarrier, B.getVoidTy());
  B.CreateBr(Top);
  B.SetInsertPoint(Exit);
  B.CreateRetVoid();
  Previous->addIncoming(B.getInt32(NoTask), &Kernel.getEntryBlock());
  Previous->addIncoming(Current, Done);

  for (auto [Index, Task] : enumerate(Tasks)) {
    ConstantInt *Number = B.getInt32(Index + 1);
    BasicBlock *After = Task->getParent();
    PostAt(*After->getSinglePredecessor()->getTerminator(), Index + 1);
    Resume->addCase(Number, After);
    B.SetInsertPoint(newBlock("task"));
    Dispatch->addCase(Number, B.GetInsertBlock());
    emitTask(B, *Task);
    B.CreateBr(Done);
    Task->eraseFromParent();
  }
}

Error GroupScope::lower() {
  if (Error E = removeWhatOneWorkItemCannotRun())
    return E;
  // Every work-item runs the entry block, which keeps only the variables.
  BasicBlock &Entry = Kernel.getEntryBlock();
  BasicBlock *Start = Entry.splitBasicBlock(Entry.begin(), "start");
  B.SetInsertPoint(Entry.getTerminator());
  for (Instruction &I : make_early_inc_range(*Start))
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && isa<Constant>(Variable->getArraySize()))
      Variable->moveBefore(B.GetInsertPoint());
  if (Error E = shareVariables())
    return E;

  SmallVector<CallInst *> Tasks = callsTo(Kernel, P::OnAllWorkItems);
  for (CallInst *Task : Tasks)
    Task->getParent()->splitBasicBlock(Task, "after.task");
  demoteValuesAcrossBlocks();
  buildLoop(*Start, Tasks);
  return Error::success();
}

/// On some targets each work-item has its own copy of the function object,
/// which a task could not reach. So it becomes a variable like any other.
static void copyFunctionObject(Function &Kernel, const Backend &Target) {
  KernelProperties Properties = KernelProperties::of(Kernel);
  if (Target.passesObjectByPointer(Properties))
    return;
  Align Alignment(Properties.ObjectAlignment);
  for (CallInst *Object : callsTo(Kernel, P::KernelObject)) {
    IRBuilder<> B(&Kernel.getEntryBlock(), Kernel.getEntryBlock().begin());
    AllocaInst *Copy =
        B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Properties.ObjectSize));
    Copy->setAlignment(Alignment);
    B.SetInsertPoint(Object->getNextNode());
    Object->replaceAllUsesWith(B.CreateAddrSpaceCast(Copy, Object->getType()));
    B.CreateMemCpy(Copy, Alignment, Object, Alignment, Properties.ObjectSize);
  }
}

Error scythe::lowerGroupScope(Module &M, const Backend &Target) {
  SetVector<Function *> Kernels;
  if (Function *Marker = findPrimitive(M, P::EnterGroupScope))
    for (Function *Kernel : kernelsOf(M))
      if (reachableFrom(*Kernel).contains(Marker))
        Kernels.insert(Kernel);
  for (Function *Kernel : Kernels) {
    Kernel->removeFnAttr(Attribute::OptimizeNone);
    inlineInto(*Kernel, [](Function &) { return true; });
    copyFunctionObject(*Kernel, Target);
  }

  // Anywhere else, all the work-items are there already.
  for (CallInst *Start : callsTo(M, P::OnAllWorkItems)) {
    if (Kernels.contains(Start->getFunction()))
      continue;
    IRBuilder<> B(Start);
    emitTask(B, *Start);
    Start->eraseFromParent();
  }
  if (Kernels.empty())
    return Error::success();

  Type *GenericPointer = findPrimitive(M, P::KernelObject)->getReturnType();
  // Until now nearly every variable seems to escape, as some `this`.
  runPasses(M, Target, "globaldce,function(sroa,instsimplify,sroa)");
  for (Function *Kernel : Kernels)
    if (Error E = GroupScope(*Kernel, GenericPointer).lower())
      return E;
  return Error::success();
}
