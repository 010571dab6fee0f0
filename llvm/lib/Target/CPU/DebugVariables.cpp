//===- DebugVariables.cpp - A kernel's variables, for a debugger ----------===//

#include "DebugVariables.h"

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/Primitives.h"
#include "scythe/IR/Services.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// It has no definition, so an address that it takes escapes.
static constexpr StringLiteral PinFunction = "scythe.pin";

static SmallVector<DbgVariableRecord *> variablesOf(Function &F) {
  SmallVector<DbgVariableRecord *> Records;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Records.push_back(&Record);
  return Records;
}

static bool isOfSYCL(const DIScope *Scope) {
  for (; Scope; Scope = Scope->getScope())
    if (isa<DINamespace>(Scope) && !Scope->getScope())
      return Scope->getName() == "sycl";
  return false;
}

/// The variables and arguments through which a program's own wrappers pass the
/// parts of a failure's message. Those must fold to constants.
static DenseSet<Value *> messageCarriers(Module &M) {
  DenseSet<Value *> Carriers;
  SmallVector<Value *> Pending;
  for (CallInst *Failure : callsTo(M, FailService))
    append_range(Pending, Failure->args());
  while (!Pending.empty()) {
    Value *V = Pending.pop_back_val()->stripPointerCasts();
    if (!Carriers.insert(V).second)
      continue;
    if (auto *Load = dyn_cast<LoadInst>(V)) {
      Pending.push_back(Load->getPointerOperand());
    } else if (auto *Parameter = dyn_cast<Argument>(V)) {
      for (CallInst *Call : callsTo(M, Parameter->getParent()->getName()))
        Pending.push_back(Call->getArgOperand(Parameter->getArgNo()));
    } else if (auto *Variable = dyn_cast<AllocaInst>(V)) {
      for (Instruction &I : instructions(Variable->getFunction()))
        if (auto *Store = dyn_cast<StoreInst>(&I);
            Store && Store->getPointerOperand()->stripPointerCasts() == V)
          Pending.push_back(Store->getValueOperand());
    }
  }
  return Carriers;
}

void cpu::pinVariables(Module &M) {
  DenseSet<Value *> Carriers = messageCarriers(M);
  IRBuilder<> B(M.getContext());
  auto Pin = [&](Value *Variable, Instruction *Before) {
    B.SetInsertPoint(Before);
    B.CreateCall(
         M.getOrInsertFunction(PinFunction, B.getVoidTy(), B.getPtrTy()),
         Variable)
        ->setDoesNotThrow();
  };
  for (Function &F : M.getFunctionDefs()) {
    // The primitives need the library's constants.
    if (isOfSYCL(F.getSubprogram()))
      continue;
    for (DbgVariableRecord *Record : variablesOf(F))
      if (Record->isDbgDeclare() && !Record->isKillLocation() &&
          !Carriers.contains(Record->getAddress()->stripPointerCasts()))
        Pin(Record->getAddress(), Record->getMarker()->MarkedInstr);
    // An access past the end would otherwise be dropped, and not reported.
    if (isSanitized(F))
      for (Instruction &I : F.getEntryBlock())
        if (auto *Array = dyn_cast<AllocaInst>(&I);
            Array && Array->getAllocatedType()->isArrayTy())
          Pin(Array, F.getEntryBlock().getTerminator());
  }
}

void cpu::unpinVariables(Module &M) {
  if (Function *Pin = M.getFunction(PinFunction))
    for (User *Call : make_early_inc_range(Pin->users()))
      cast<Instruction>(Call)->eraseFromParent();
}

/// Or a reference to one, under any name.
static bool isNDItem(const DIType *Type) {
  while (const auto *Derived = dyn_cast_if_present<DIDerivedType>(Type)) {
    if (Derived->getTag() == dwarf::DW_TAG_pointer_type)
      return false;
    Type = Derived->getBaseType();
  }
  return Type && Type->getName().starts_with("nd_item<") && isOfSYCL(Type);
}

static constexpr std::pair<StringLiteral, WorkItemPrimitive> IDs[] = {
    {"global_id", WorkItemPrimitive::GlobalID},
    {"local_id", WorkItemPrimitive::LocalID},
    {"group_id", WorkItemPrimitive::GroupID}};

/// An array for each of IDs, in SYCL's order of dimensions.
static AllocaInst *storeIDs(Function &Kernel, unsigned Dimensions) {
  IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Type *Word = B.getInt64Ty();
  AllocaInst *Memory =
      B.CreateAlloca(ArrayType::get(Word, std::size(IDs) * Dimensions));
  unsigned Index = 0;
  for (WorkItemPrimitive Query : make_second_range(IDs)) {
    for (unsigned Axis : reverse(seq(Dimensions))) {
      auto Ask = [&](WorkItemPrimitive P) {
        return emitPrimitive(B, P, Word, B.getInt32(Axis));
      };
      Value *ID = Ask(Query);
      if (Query == WorkItemPrimitive::GlobalID)
        ID = B.CreateAdd(ID, Ask(WorkItemPrimitive::GlobalOffset));
      B.CreateStore(ID, B.CreateConstGEP1_32(Word, Memory, Index++));
    }
  }
  return Memory;
}

static DIType *describeIDs(DIBuilder &Builder, unsigned Dimensions) {
  constexpr uint64_t WordBits = 64;
  uint64_t Bits = Dimensions * WordBits;
  DIType *Array = Builder.createArrayType(
      Bits, 0,
      Builder.createBasicType("unsigned long", WordBits,
                              dwarf::DW_ATE_unsigned),
      Builder.getOrCreateArray(Builder.getOrCreateSubrange(0, Dimensions)));
  SmallVector<Metadata *> Members;
  for (StringRef Name : make_first_range(IDs))
    Members.push_back(Builder.createMemberType(nullptr, Name, nullptr, 0, Bits,
                                               0, Members.size() * Bits,
                                               DINode::FlagZero, Array));
  return Builder.createStructType(
      nullptr, ("nd_item<" + Twine(Dimensions) + ">").str(), nullptr, 0,
      Members.size() * Bits, 0, DINode::FlagZero, nullptr,
      Builder.getOrCreateArray(Members));
}

void cpu::describeNDItems(Function &Kernel,
                          const KernelProperties &Properties) {
  DIBuilder Builder(*Kernel.getParent());
  AllocaInst *Memory = nullptr;
  for (DbgVariableRecord *Record : variablesOf(Kernel)) {
    const DILocalVariable &Old = *Record->getVariable();
    if (!Record->isDbgDeclare() || isOfSYCL(Old.getScope()) ||
        !isNDItem(Old.getType()))
      continue;
    if (!Memory)
      Memory = storeIDs(Kernel, Properties.Dimensions);
    Record->setVariable(DILocalVariable::get(
        Kernel.getContext(), Old.getScope(), Old.getName(), Old.getFile(),
        Old.getLine(), describeIDs(Builder, Properties.Dimensions),
        Old.getArg(), Old.getFlags(), 0, nullptr));
    Record->setExpression(Builder.createExpression());
    Record->replaceVariableLocationOp(0U, Memory);
  }
}

void cpu::describeLocalMemory(Function &Kernel) {
  DISubprogram *Scope = Kernel.getSubprogram();
  if (!Scope ||
      Scope->getUnit()->getEmissionKind() != DICompileUnit::FullDebug ||
      callsTo(Kernel, WorkItemPrimitive::LocalMemory).empty())
    return;
  IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  AllocaInst *Pointer = B.CreateAlloca(B.getPtrTy());
  B.CreateStore(emitPrimitive(B, WorkItemPrimitive::LocalMemory, B.getPtrTy()),
                Pointer);
  DIBuilder Builder(*Kernel.getParent());
  Builder.insertDeclare(
      Pointer,
      Builder.createAutoVariable(
          Scope, "__scythe_local_memory", nullptr, 0,
          Builder.createPointerType(
              nullptr, Kernel.getDataLayout().getPointerSizeInBits())),
      Builder.createExpression(), DILocation::get(B.getContext(), 0, 0, Scope),
      B.GetInsertPoint());
}

/// Makes it refer to what \p Dispatch defines, if its address is known there.
static bool baseOnDispatch(DbgVariableRecord &Record, BasicBlock &Dispatch) {
  const DataLayout &Layout = Dispatch.getDataLayout();
  APInt Offset(Layout.getIndexSizeInBits(0), 0);
  Value *Base = Record.getAddress()->stripAndAccumulateConstantOffsets(
      Layout, Offset, /*AllowNonInbounds=*/true);
  if (auto *I = dyn_cast<Instruction>(Base); I && I->getParent() != &Dispatch)
    return false;
  Record.replaceVariableLocationOp(0U, Base);
  Record.setExpression(DIExpression::prepend(Record.getExpression(),
                                             DIExpression::ApplyOffset,
                                             Offset.getSExtValue()));
  return true;
}

/// A scope, and the call that its function was inlined for.
using Frame = std::pair<const DIScope *, const DILocation *>;

/// Those whose variables a debugger can ask for in the region, with their
/// callers'.
static DenseSet<Frame> findFrames(BasicBlock &Start) {
  DenseSet<Frame> Frames;
  for (BasicBlock *Block : depth_first(&Start))
    for (Instruction &I : *Block)
      for (const DILocation *Place = I.getDebugLoc(); Place;
           Place = Place->getInlinedAt())
        for (const DIScope *Scope = Place->getScope();
             isa_and_present<DILocalScope>(Scope) &&
             Frames.insert({Scope, Place->getInlinedAt()}).second;)
          Scope = Scope->getScope();
  return Frames;
}

/// Without the optimiser, LLVM keeps track only of what is on the stack. So the
/// region fills an array there with its variables' addresses.
static void declareOnStack(ArrayRef<DbgVariableRecord *> Variables,
                           BasicBlock &Start) {
  DenseSet<Frame> Frames = findFrames(Start);
  auto Visible = to_vector(make_filter_range(Variables, [&](auto *Record) {
    return Frames.contains({Record->getVariable()->getScope(),
                            Record->getDebugLoc().getInlinedAt()});
  }));
  BasicBlock &Dispatch = Start.getParent()->getEntryBlock();
  IRBuilder<> B(&Dispatch, Dispatch.begin());
  AllocaInst *Array =
      B.CreateAlloca(ArrayType::get(B.getPtrTy(), Visible.size()));
  B.SetInsertPoint(&Start, Start.getFirstInsertionPt());
  for (auto [Index, Record] : enumerate(Visible)) {
    uint64_t Offset = Index * Start.getDataLayout().getPointerSize();
    StoreInst *Store = B.CreateStore(Record->getAddress(),
                                     B.CreatePtrAdd(Array, B.getInt64(Offset)));
    DbgVariableRecord *Copy = Record->clone();
    Copy->replaceVariableLocationOp(0U, Array);
    Copy->setExpression(DIExpression::prepend(Record->getExpression(),
                                              DIExpression::DerefAfter,
                                              static_cast<int64_t>(Offset)));
    Start.insertDbgRecordBefore(Copy, Store->getIterator());
  }
}

/// Every region's loop gets a copy of \p Dispatch, which would otherwise
/// compute the addresses of all regions' variables.
static void sinkAddresses(BasicBlock &Dispatch) {
  for (Instruction &I : make_early_inc_range(reverse(Dispatch))) {
    if (!isa<GetElementPtrInst>(I))
      continue;
    for (Use &U : make_early_inc_range(I.uses())) {
      auto *User = cast<Instruction>(U.getUser());
      if (!isa<PHINode>(User)) {
        Instruction *Copy = I.clone();
        Copy->insertBefore(User->getIterator());
        U.set(Copy);
      }
    }
    if (I.use_empty())
      I.eraseFromParent();
  }
}

void cpu::locateVariablesInRegions(Function &Item, bool Optimizes) {
  if (!Item.getSubprogram())
    return;
  BasicBlock &Dispatch = Item.getEntryBlock();
  DominatorTree Tree(Item);
  SmallVector<DbgVariableRecord *> InMemory;
  for (DbgVariableRecord *Record : variablesOf(Item)) {
    if (Record->isKillLocation())
      continue;
    if (Record->isDbgDeclare() && baseOnDispatch(*Record, Dispatch))
      InMemory.push_back(Record);
    else if (!all_of(Record->location_ops(), [&](Value *V) {
               return Tree.dominates(V, Record->getInstruction());
             }))
      Record->setKillLocation();
  }

  if (Optimizes) {
    for (DbgVariableRecord *Record : InMemory) {
      Record->removeFromParent();
      Dispatch.insertDbgRecordBefore(Record,
                                     Dispatch.getTerminator()->getIterator());
    }
    return;
  }
  for (BasicBlock *Start : successors(&Dispatch))
    declareOnStack(InMemory, *Start);
  for (DbgVariableRecord *Record : InMemory)
    Record->eraseFromParent();
  sinkAddresses(Dispatch);
}
