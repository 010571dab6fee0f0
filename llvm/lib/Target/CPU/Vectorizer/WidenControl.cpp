//===- WidenControl.cpp - Branches become masks ---------------------------===//

#include "Widener.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/VectorTypeUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace scythe::cpu;

BasicBlock *Widener::newBlock(const Twine &Name) {
  return BasicBlock::Create(B.getContext(), Name, Wide,
                            B.GetInsertBlock()->getNextNode());
}

AllocaInst *Widener::newVariable(Type *Ty, Value *Initial) {
  Variables.push_back(B.CreateAlloca(Ty));
  B.CreateStore(Initial ? Initial : PoisonValue::get(Ty), Variables.back());
  return Variables.back();
}

/// Leaves \p Fresh in \p Variable, or else poison. An old value would otherwise
/// seem to live round the enclosing loop.
static Value *take(IRBuilderBase &B, Value *Variable, Value *Fresh = nullptr) {
  if (!Variable)
    return nullptr;
  Type *Ty = cast<AllocaInst>(Variable)->getAllocatedType();
  Value *Held = B.CreateLoad(Ty, Variable);
  B.CreateStore(Fresh ? Fresh : PoisonValue::get(Ty), Variable);
  return Held;
}

Value *Widener::choose(Value *Condition, Emitter Usually, Emitter Rarely) {
  if (auto *Constant = dyn_cast<ConstantInt>(Condition))
    return Constant->isOne() ? Usually() : Rarely();
  BasicBlock *Done = newBlock("chosen");
  BasicBlock *Ways[] = {newBlock("usually"), newBlock("rarely")};
  B.CreateCondBr(B.CreateFreeze(Condition), Ways[0], Ways[1],
                 MDBuilder(B.getContext()).createLikelyBranchWeights());
  PHINode *Phi = nullptr;
  for (auto [Way, Emit] : zip_equal(Ways, std::array{Usually, Rarely})) {
    B.SetInsertPoint(Way);
    if (Value *V = Emit()) {
      if (!Phi)
        Phi = PHINode::Create(V->getType(), 2, "", Done);
      Phi->addIncoming(V, B.GetInsertBlock());
    }
    B.CreateBr(Done);
  }
  B.SetInsertPoint(Done);
  return Phi;
}

static Value *insertLane(IRBuilderBase &B, Value *Into, Value *V, Value *Lane) {
  if (!V->getType()->isStructTy())
    return B.CreateInsertElement(Into, V, Lane);
  for (unsigned Field : seq(V->getType()->getStructNumElements())) {
    Value *Old = B.CreateExtractValue(Into, Field);
    Value *New = insertLane(B, Old, B.CreateExtractValue(V, Field), Lane);
    Into = B.CreateInsertValue(Into, New, Field);
  }
  return Into;
}

Value *Widener::forEachLane(Type *Ty, function_ref<Value *(Value *)> Body) {
  Value *Active = asBits(Mask);
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Done = newBlock("lanes.done");
  BasicBlock *Top = newBlock("lanes");
  B.CreateBr(Top);
  B.SetInsertPoint(Top);
  PHINode *Left = B.CreatePHI(Active->getType(), 2);
  PHINode *SoFar = Ty->isVoidTy() ? nullptr : B.CreatePHI(vectorType(Ty), 2);

  Value *Lane = B.CreateBinaryIntrinsic(Intrinsic::cttz, Left, B.getTrue());
  Value *One = Body(Lane);
  Value *Gathered = SoFar ? insertLane(B, SoFar, One, Lane) : nullptr;
  if (SoFar) {
    SoFar->addIncoming(Constant::getNullValue(SoFar->getType()), Before);
    SoFar->addIncoming(Gathered, Top);
  }
  Value *Rest = B.CreateAnd(
      Left, B.CreateSub(Left, ConstantInt::get(Left->getType(), 1)));
  Left->addIncoming(Active, Before);
  Left->addIncoming(Rest, Top);
  B.CreateCondBr(B.CreateIsNotNull(Rest), Top, Done);
  B.SetInsertPoint(Done);
  return Gathered;
}

BasicBlock *Widener::next(const Schedule::Step &From,
                          ArrayRef<BasicBlock *> Successors) {
  return Starts[Order.next(From, Successors)];
}

void Widener::takeEdge(BasicBlock *From, BasicBlock *To, Value *Taking) {
  Value *Before = B.CreateLoad(Taking->getType(), Arrived[To]);
  B.CreateStore(B.CreateOr(Before, Taking), Arrived[To]);
  for (PHINode &Phi : To->phis()) {
    Value *V = Phi.getIncomingValueForBlock(From);
    Parts Slots = Incoming[&Phi];
    if (Slots.Base)
      B.CreateStore(base(V), Slots.Base);
    if (Slots.IsLinear)
      B.CreateStore(isLinear(V), Slots.IsLinear);
    if (!Slots.Vector)
      continue;
    Value *New = vector(V);
    if (Order.stepOf(To).IsJoin)
      New = B.CreateSelect(Taking, New,
                           B.CreateLoad(New->getType(), Slots.Vector));
    B.CreateStore(New, Slots.Vector);
  }
}

void Widener::receivePhi(PHINode &Phi) {
  Parts Slots = Incoming[&Phi];
  Values[&Phi] = {take(B, Slots.Base), take(B, Slots.IsLinear),
                  take(B, Slots.Vector)};
}

void Widener::emitTerminator(const Schedule::Step &S) {
  Instruction *Last = S.Block->getTerminator();
  if (isa<UnreachableInst>(Last)) {
    B.CreateUnreachable();
    return;
  }
  if (isa<ReturnInst>(Last)) {
    Value *V = Last->getOperand(0);
    Value *Greatest = base(V);
    if (!Known.of(V).isUniform())
      Greatest = B.CreateIntMaxReduce(B.CreateSelect(
          Mask, vector(V), Constant::getNullValue(vectorType(V->getType()))));
    B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::umax, Greatest,
                                          B.CreateLoad(V->getType(), Result)),
                  Result);
    B.CreateBr(S.Waiting.any() ? next(S) : Starts.back());
    return;
  }

  auto *Branch = cast<BranchInst>(Last);
  auto Jump = [&](BasicBlock *To) {
    takeEdge(S.Block, To, Mask);
    B.CreateBr(next(S, To));
  };
  if (Branch->isUnconditional())
    return Jump(Branch->getSuccessor(0));

  BasicBlock *Targets[] = {Branch->getSuccessor(0), Branch->getSuccessor(1)};
  Value *Condition = Branch->getCondition();
  if (Known.of(Condition).isUniform()) {
    BasicBlock *Edges[] = {newBlock("edge"), newBlock("edge")};
    B.CreateCondBr(base(Condition), Edges[0], Edges[1], Branch);
    for (auto [Edge, To] : zip_equal(Edges, Targets)) {
      B.SetInsertPoint(Edge);
      Jump(To);
    }
    return;
  }
  // An inactive lane's condition may be poison.
  Value *Holds = B.CreateFreeze(vector(Condition));
  takeEdge(S.Block, Targets[0], B.CreateAnd(Mask, Holds));
  takeEdge(S.Block, Targets[1], B.CreateAnd(Mask, B.CreateNot(Holds)));
  B.CreateBr(next(S, Targets));
}

void Widener::emitBlock(const Schedule::Step &S) {
  // A loop's header comes straight after its preheader.
  Value *OfPreheader = Mask;
  Mask = take(B, Arrived[S.Block], Constant::getNullValue(Mask->getType()));
  for (PHINode &Phi : S.Block->phis())
    receivePhi(Phi);

  if (S.Loop && S.Loop->getHeader() == S.Block)
    LoopMasks[S.Loop] = Order.isDivergent(S.Loop) ? Mask : OfPreheader;
  BasicBlock *Body = newBlock(S.Block->getName() + ".body");
  if (Order.isWhole(S)) {
    Mask = LoopMasks[S.Loop];
    B.CreateBr(Body);
  } else {
    B.CreateCondBr(any(Mask), Body, next(S));
  }

  B.SetInsertPoint(Body);
  // One lane ends the program, and the others must not cut its report short.
  if (S.IsFatal) {
    Value *Bits = asBits(Mask);
    Mask =
        B.CreateBitCast(B.CreateAnd(Bits, B.CreateNeg(Bits)), Mask->getType());
  }
  for (Instruction &I :
       make_range(S.Block->getFirstNonPHIIt(), std::prev(S.Block->end()))) {
    B.SetCurrentDebugLocation(I.getDebugLoc());
    emit(I);
  }
  B.SetCurrentDebugLocation(S.Block->getTerminator()->getDebugLoc());
  emitTerminator(S);
}

void Widener::emitEnd(const Schedule::Step &S) {
  if (!S.Loop) {
    B.CreateRet(B.CreateLoad(B.getInt32Ty(), Result));
  } else if (Order.isDivergent(S.Loop)) {
    BasicBlock *Header = S.Loop->getHeader();
    Value *Repeating = B.CreateLoad(Mask->getType(), Arrived[Header]);
    B.CreateCondBr(any(Repeating), Starts[Order.indexOf(Header)], next(S));
  } else {
    B.CreateUnreachable();
  }
}

void Widener::declare() {
  Type *MaskType = vectorType(B.getInt1Ty());
  SmallVector<Type *> Parameters(Scalar.getFunctionType()->params());
  Parameters.push_back(MaskType);
  Wide = Function::Create(FunctionType::get(B.getInt32Ty(), Parameters, false),
                          GlobalValue::InternalLinkage,
                          Scalar.getName() + ".wide", Scalar.getParent());
  Wide->addFnAttrs(
      AttrBuilder(B.getContext(), Scalar.getAttributes().getFnAttrs()));
  Wide->setSubprogram(Scalar.getSubprogram());
  for (auto [Old, New] : zip(Scalar.args(), Wide->args())) {
    New.setName(Old.getName());
    Values[&Old].Base = &New;
  }
  LoopMasks[nullptr] = Mask = Wide->getArg(Scalar.arg_size());
  Mask->setName("mask");

  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "variables", Wide));
  Result = newVariable(B.getInt32Ty(), B.getInt32(0));
  for (const Schedule::Step &S : Order.steps()) {
    Starts.push_back(BasicBlock::Create(
        B.getContext(), S.Block ? S.Block->getName() : "end", Wide));
    if (!S.Block)
      continue;
    Arrived[S.Block] = newVariable(MaskType, Constant::getNullValue(MaskType));
    for (PHINode &Phi : S.Block->phis()) {
      Shape Form = Known.of(&Phi);
      Parts &Slots = Incoming[&Phi];
      if (!Form.isVarying())
        Slots.Base = newVariable(Phi.getType());
      if (Form.Kind == Shape::MostlyLinear)
        Slots.IsLinear = newVariable(B.getInt1Ty());
      if (!Form.isExact())
        Slots.Vector = newVariable(vectorType(Phi.getType()));
    }
  }
  B.CreateBr(Starts.front());
}

/// A path that skips a definition has no active lane at its uses. Nor does a
/// value serve a later iteration, since those pass through variables.
static void restoreDominance(Function &F, const DominatorTree &Tree) {
  LoopInfo Loops(Tree);
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    SmallVector<Use *> Stray;
    for (Use &U : I->uses())
      if (!Tree.dominates(I, U))
        Stray.push_back(&U);
    if (Stray.empty())
      continue;
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), "");
    for (Loop *L = Loops.getLoopFor(I->getParent()); L; L = L->getParentLoop())
      Updater.AddAvailableValue(L->getHeader(), PoisonValue::get(I->getType()));
    Updater.AddAvailableValue(I->getParent(), I);
    for (Use *U : Stray)
      Updater.RewriteUse(*U);
  }
}

Function &Widener::run() {
  declare();
  for (auto [S, Start] : zip_equal(Order.steps(), Starts)) {
    B.SetInsertPoint(Start);
    if (S.Block)
      emitBlock(S);
    else
      emitEnd(S);
  }
  EliminateUnreachableBlocks(*Wide);
  DominatorTree Tree(*Wide);
  restoreDominance(*Wide, Tree);
  PromoteMemToReg(Variables, Tree);
  return *Wide;
}
