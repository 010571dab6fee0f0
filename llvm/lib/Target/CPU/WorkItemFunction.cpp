//===- WorkItemFunction.cpp - A kernel as one work-item's function --------===//

#include "WorkItemFunction.h"

#include "../WorkItemLowering.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

namespace {

class CPULowering final : public WorkItemLowering {
public:
  using WorkItemLowering::WorkItemLowering;

private:
  bool isAloneInGroup() const { return !hasGroups(Kernel); }

  Value *hardwareLocalID(unsigned Axis) override {
    if (isAloneInGroup())
      return B.getInt64(0);
    return Entry.getArg(LocalIDParameter + Axis);
  }

  Value *localSize(unsigned Axis) override {
    return isAloneInGroup() ? B.getInt64(1) : WorkItemLowering::localSize(Axis);
  }

  Value *hardwareGroupID(unsigned Axis) override {
    return Entry.getArg(GroupIDParameter + Axis);
  }

  Value *groupID(unsigned Axis) override { return hardwareGroupID(Axis); }
  Value *localMemory() override { return Entry.getArg(LocalMemoryParameter); }

  Value *staticLocalMemory() override {
    return B.CreateInBoundsPtrAdd(Entry.getArg(ScratchParameter),
                                  B.getInt64(FinishedFlagBytes));
  }

  /// Barriers stay, to mark where the function is split.
  void keepBarrier(WorkItemPrimitive Barrier) {
    if (!isAloneInGroup())
      emitPrimitive(B, Barrier, B.getVoidTy());
  }

  void groupBarrier() override { keepBarrier(WorkItemPrimitive::GroupBarrier); }
  void subGroupBarrier() override {
    keepBarrier(WorkItemPrimitive::SubGroupBarrier);
  }

  Value *laneSlot(ItemParameter Buffer, Value *Lane) {
    Value *Index = B.CreateAnd(B.CreateZExt(Lane, B.getInt64Ty()),
                               B.getInt64(SubGroupSize - 1));
    return B.CreateInBoundsGEP(B.getInt32Ty(), Entry.getArg(Buffer), Index);
  }

  void exchange(Value *Word) {
    B.CreateStore(
        Word, laneSlot(SentParameter, Entry.getArg(LinearLocalIDParameter)));
    subGroupBarrier();
  }

  Value *shuffle(Value *V, Value *Lane) override {
    if (isAloneInGroup())
      return V;
    exchange(V);
    return B.CreateLoad(V->getType(), laneSlot(ReceivedParameter, Lane));
  }

  Value *ballot(Value *Predicate) override {
    if (isAloneInGroup())
      return Predicate;
    exchange(B.CreateSExt(Predicate, B.getInt32Ty()));
    Value *Votes =
        B.CreateAlignedLoad(FixedVectorType::get(B.getInt32Ty(), SubGroupSize),
                            Entry.getArg(ReceivedParameter), Align(4));
    return B.CreateBitCast(B.CreateIsNeg(Votes), B.getIntNTy(SubGroupSize));
  }
};

} // namespace

static Function &declareWorkItemFunction(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  SmallVector<Type *, NumItemParameters> Parameters(GroupIDParameter,
                                                    B.getPtrTy());
  Parameters.resize(RegionParameter, B.getInt64Ty());
  Parameters.push_back(B.getInt32Ty());
  Function *Item =
      Function::Create(FunctionType::get(B.getInt32Ty(), Parameters, false),
                       GlobalValue::InternalLinkage, "", Kernel.getParent());

  static constexpr StringLiteral Names[NumItemParameters] = {
      "header",   "object",  "local",   "scratch", "sent",
      "received", "group.x", "group.y", "group.z", "local.x",
      "local.y",  "local.z", "item",    "region"};
  for (auto [Arg, Name] : zip_equal(Item->args(), Names))
    Arg.setName(Name);
  return *Item;
}

Function &cpu::createWorkItemFunction(Function &Kernel,
                                      const KernelProperties &Properties,
                                      unsigned SubGroupSize) {
  Function &Item = declareWorkItemFunction(Kernel);
  moveKernelBody(Kernel, Item);

  IRBuilder<> B(Item.getContext());
  for (BasicBlock &Block : Item) {
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
      B.SetInsertPoint(Return);
      B.CreateRet(B.getInt32(Finished));
      Return->eraseFromParent();
    }
  }
  CPULowering(B, Item, Properties, hasGroups(Properties) ? SubGroupSize : 1)
      .lowerCalls();
  return Item;
}

bool cpu::readsLaunch(const LoadInst &Load) {
  const auto *Base =
      dyn_cast<Argument>(getUnderlyingObject(Load.getPointerOperand()));
  return Load.isSimple() && Base && Base->getArgNo() <= ObjectParameter;
}

void cpu::describeInputs(Function &F, const KernelProperties &Kernel) {
  auto Describe = [&](ItemParameter Index, uint64_t Size, Align Alignment) {
    F.addParamAttrs(Index, AttrBuilder(F.getContext())
                               .addAttribute(Attribute::NoAlias)
                               .addAttribute(Attribute::ReadOnly)
                               .addDereferenceableAttr(Size)
                               .addAlignmentAttr(Alignment));
  };
  Describe(HeaderParameter, sizeof(format::LaunchHeader),
           Align::Of<format::LaunchHeader>());
  Describe(ObjectParameter, Kernel.ObjectSize, Align(Kernel.ObjectAlignment));
}
