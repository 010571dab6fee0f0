//===- WidenMemory.cpp - Loads and stores for many lanes ------------------===//
//
// Memory that no active lane names is neither read nor written. Where lanes
// store to one address, the last wins, as it would in a loop.
//
//===----------------------------------------------------------------------===//

#include "Widener.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace scythe::cpu;

void Widener::emitAlloca(AllocaInst &Variable) {
  BasicBlock &Top = Wide->getEntryBlock();
  Type *Ty = ArrayType::get(B.getInt8Ty(), Plan.bytesFor(Variable));
  AllocaInst *Copies = IRBuilder<>(&Top, Top.begin()).CreateAlloca(Ty);
  Copies->setAlignment(
      std::max(Variable.getAlign(), Align(Plan.Unit.RegisterBits / 8)));
  Values[&Variable].Base = Copies;
}

/// Returns null for a store.
static Value *describeAs(const Instruction &Access, Instruction *New) {
  New->copyMetadata(Access, LLVMContext::MD_tbaa);
  return New->getType()->isVoidTy() ? nullptr : New;
}

Value *Widener::storedBy(Instruction &Access) {
  return isa<StoreInst>(Access) ? vector(Access.getOperand(0)) : nullptr;
}

Value *Widener::accessOne(Instruction &Access) {
  if (isa<LoadInst>(Access))
    return spread(copy(Access, [&](Use &U) { return base(U); }), 0);
  Value *Above =
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, asBits(Mask), B.getTrue());
  Value *Last = B.CreateSub(B.getIntN(Lanes, Lanes - 1), Above);
  copy(Access, [&](Use &U) {
    return U.getOperandNo() == 0 ? inLane(U, Last) : base(U);
  });
  return nullptr;
}

Value *Widener::accessScattered(Instruction &Access, Value *Addresses,
                                bool IsRare) {
  Type *Ty = getLoadStoreType(&Access);
  Align Alignment = getLoadStoreAlignment(&Access);
  Value *Stored = storedBy(Access);
  if (Plan.Unit.HasMaskRegisters && Plan.hasWideElements(Access))
    return describeAs(
        Access,
        Stored
            ? B.CreateMaskedScatter(Stored, Addresses, Alignment, Mask)
            : B.CreateMaskedGather(vectorType(Ty), Addresses, Alignment, Mask));
  if (IsRare || Stored)
    return forEachLane(Access.getType(), [&](Value *Lane) {
      return copy(Access, [&](Use &U) {
        bool IsAddress = U.getOperandNo() == (Stored ? 1 : 0);
        return B.CreateExtractElement(IsAddress ? Addresses : Stored, Lane);
      });
    });
  // LLVM writes this one out. Inactive lanes repeat an active one, to spare a
  // branch for each.
  Value *Safe = B.CreateExtractElement(Addresses, firstActiveLane());
  Addresses = B.CreateSelect(Mask, Addresses, spread(Safe, 0));
  return describeAs(Access,
                    B.CreateMaskedGather(vectorType(Ty), Addresses, Alignment));
}

/// From a vector for each field to the order in memory.
Value *Widener::asBlock(const AccessGroup &Group,
                        function_ref<Value *(Instruction &)> OfField,
                        Value *Gap) {
  SmallVector<Value *, 4> Vectors;
  for (Instruction *Field : Group.Fields)
    Vectors.push_back(Field ? OfField(*Field) : Gap);
  if (Vectors.size() == 1)
    return Group.IsReversed ? B.CreateVectorReverse(Vectors[0]) : Vectors[0];
  return B.CreateShuffleVector(concatenateVectors(B, Vectors),
                               createInterleaveMask(Lanes, Vectors.size()));
}

Value *Widener::accessBlock(const AccessGroup &Group, Value *Start,
                            bool IsWhole) {
  Instruction &First = *Group.Fields.front();
  int64_t Stride = Known.of(getLoadStorePointerOperand(&First)).Stride;
  if (Group.IsReversed)
    Start = advance(Start, Stride, B.getInt64(Lanes - 1));
  Align Alignment = commonAlignment(getLoadStoreAlignment(&First), Stride);
  Type *Element = getLoadStoreType(&First);
  Type *Ty = FixedVectorType::get(Element, Lanes * Group.Fields.size());

  Value *None = Constant::getNullValue(Mask->getType());
  Value *Wanted = asBlock(
      Group, [&](Instruction &) { return IsWhole ? B.CreateNot(None) : Mask; },
      None);
  Instruction *New = nullptr;
  if (isa<LoadInst>(First))
    New = B.CreateMaskedLoad(Ty, Start, Alignment, Wanted);
  else
    New = B.CreateMaskedStore(
        asBlock(
            Group, [&](Instruction &Field) { return storedBy(Field); },
            PoisonValue::get(vectorType(Element))),
        Start, Alignment, Wanted);
  // Fields may differ in what they can alias.
  if (Group.Fields.size() == 1)
    describeAs(First, New);
  return isa<LoadInst>(First) ? New : nullptr;
}

void Widener::emitGroup(const AccessGroup &Group) {
  Instruction &Leader = *Group.Leader;
  bool IsLoad = isa<LoadInst>(Leader);
  Type *Element = getLoadStoreType(&Leader);
  Value *Address = getLoadStorePointerOperand(&Leader);
  // The other fields' own addresses may not be computed yet.
  auto AddressOf = [&](Value *OfLeader, Instruction *Field) {
    return B.CreateGEP(
        Element, OfLeader,
        B.getInt64(find(Group.Fields, Field) - find(Group.Fields, &Leader)));
  };
  auto Block = [&](bool IsWhole) {
    return accessBlock(Group, AddressOf(base(Address), Group.Fields.front()),
                       IsWhole);
  };
  auto Scattered = [&]() -> Value * {
    auto Access = [&](Instruction &Field) {
      return accessScattered(Field, AddressOf(vector(Address), &Field), true);
    };
    if (IsLoad)
      return asBlock(Group, Access, PoisonValue::get(vectorType(Element)));
    // Out of step, fields may overlap, so they keep their order.
    SmallVector<Instruction *, 4> Stores =
        filter_to_vector<4>(Group.Fields, IsaAndPresentPred<Value>);
    sort(Stores, [](auto *X, auto *Y) { return X->comesBefore(Y); });
    for (Instruction *Store : Stores)
      Access(*Store);
    return nullptr;
  };

  // AVX2 cannot mask small elements, and AMD's masked stores are slow.
  bool CanMask = Plan.Unit.HasMaskRegisters || Plan.hasWideElements(Leader);
  auto IsFull = [&] { return B.CreateNot(any(B.CreateNot(Mask))); };
  auto Near = [&] {
    if (!CanMask || IsLoad || Plan.Unit.HasMaskRegisters)
      return Block(!CanMask);
    return choose(
        IsFull(), [&] { return Block(true); }, [&] { return Block(false); });
  };
  Value *IsNear = isLinear(Address);
  Value *Loaded = choose(
      CanMask ? IsNear : B.CreateLogicalAnd(IsNear, IsFull()), Near, Scattered);
  if (!IsLoad)
    return;
  for (auto [Index, Field] : enumerate(Group.Fields))
    if (Field)
      Values[Field].Vector =
          Group.IsReversed
              ? B.CreateVectorReverse(Loaded)
              : B.CreateShuffleVector(
                    Loaded,
                    createStrideMask(Index, Group.Fields.size(), Lanes));
}

/// For a load whose shape is noted: any active lane tells the base.
void Widener::recoverShape(LoadInst &Load) {
  Shape Form = Known.of(&Load);
  Value *Lane = firstActiveLane();
  Value *Base = copy(Load, [&](Use &U) { return inLane(U, Lane); });
  if (Form.Stride != 0)
    Base = advance(Base, Form.Stride, B.CreateNeg(Lane));
  Values[&Load].Base = Base;
  if (!Form.isExact()) {
    Value *Holds =
        all(B.CreateICmpEQ(vector(&Load), spread(Base, Form.Stride)));
    Values[&Load].IsLinear = Holds;
  }
}

void Widener::emitAccess(Instruction &Access) {
  auto *Load = dyn_cast<LoadInst>(&Access);
  Value *Address = getLoadStorePointerOperand(&Access);
  if (const AccessGroup *Group = Plan.groupOf(Access)) {
    if (Group->Leader == &Access)
      emitGroup(*Group);
  } else if (!Load || !Known.of(Load).isExact()) {
    bool IsFlat = Known.of(Address).isFlat();
    Value *Loaded = choose(
        IsFlat ? isLinear(Address) : B.getFalse(),
        [&] { return accessOne(Access); },
        [&] { return accessScattered(Access, vector(Address), IsFlat); });
    Values[&Access].Vector = Loaded;
  }
  if (Load && !Known.of(Load).isVarying())
    recoverShape(*Load);
}
