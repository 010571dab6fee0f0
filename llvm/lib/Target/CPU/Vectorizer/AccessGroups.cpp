//===- AccessGroups.cpp - Accesses that share a block of memory -----------===//

#include "AccessGroups.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace scythe::cpu;

/// With more, the shuffles cost as much as gathers.
static constexpr int64_t MaxFields = 4;

static int64_t sizeOf(const Instruction &Access) {
  return static_cast<int64_t>(
      Access.getDataLayout().getTypeAllocSize(getLoadStoreType(&Access)));
}

/// In elements. 0 if the lanes are not in neighbouring records.
static int64_t strideOf(const Instruction &I, const Shapes &Known) {
  if (!isa<LoadInst, StoreInst>(I) || I.isAtomic() || I.isVolatile() ||
      (isa<LoadInst>(I) && Known.of(&I).isExact()))
    return 0;
  int64_t Bytes = Known.of(getLoadStorePointerOperand(&I)).Stride;
  int64_t Size = sizeOf(I);
  bool IsNear = Bytes >= -Size && Bytes <= MaxFields * Size;
  return Size != 0 && IsNear && Bytes % Size == 0 ? Bytes / Size : 0;
}

/// Adds \p Access if it is to a free field of the group's records.
static bool join(AccessGroup &Group, Instruction &Access) {
  Instruction &First = *Group.Fields.front();
  if (First.getOpcode() != Access.getOpcode() ||
      getLoadStoreType(&First) != getLoadStoreType(&Access))
    return false;
  std::optional<int64_t> Bytes =
      getLoadStorePointerOperand(&Access)->getPointerOffsetFrom(
          getLoadStorePointerOperand(&First), Access.getDataLayout());
  if (!Bytes || *Bytes % sizeOf(Access) != 0)
    return false;

  int64_t Field = *Bytes / sizeOf(Access);
  MutableArrayRef<Instruction *> Fields = Group.Fields;
  auto Count = static_cast<int64_t>(Fields.size());
  if (std::abs(Field) >= Count)
    return false;
  // An earlier field becomes the first, if there is room for the rest.
  if (Field < 0 ? any_of(Fields.take_back(-Field), IsaAndPresentPred<Value>)
                : Fields[Field] != nullptr)
    return false;
  if (Field < 0)
    std::rotate(Fields.begin(), Fields.end() + Field, Fields.end());
  Fields[std::max<int64_t>(Field, 0)] = &Access;
  if (isa<StoreInst>(Access))
    Group.Leader = &Access;
  return true;
}

void AccessGroups::groupWithin(BasicBlock &Block, const Shapes &Known) {
  // Loads move past other loads only, and stores past nothing.
  SmallVector<AccessGroup *> Open;
  for (Instruction &I : Block) {
    int64_t Stride = strideOf(I, Known);
    AccessGroup *Own = nullptr;
    for (AccessGroup *Group : Open)
      if (!Own && Stride > 1 &&
          Stride == std::ptrdiff_t(Group->Fields.size()) && join(*Group, I))
        Own = Group;
    erase_if(Open, [&](const AccessGroup *Group) {
      return Group != Own &&
             (I.mayHaveSideEffects() ||
              (isa<StoreInst>(Group->Leader) && I.mayReadFromMemory()));
    });
    if (Stride != 0 && !Own) {
      Own = &Groups.emplace_back(AccessGroup{{&I}, &I, Stride < 0});
      Own->Fields.resize(std::abs(Stride));
      Open.push_back(Own);
    }
    if (Own)
      Memberships[&I] = Own;
  }
}

AccessGroups::AccessGroups(const Shapes &Known) {
  for (const Schedule::Step &S : Known.schedule().steps())
    if (S.Block)
      groupWithin(*S.Block, Known);
}
