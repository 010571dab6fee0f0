//===- AllocateStaticMemory.cpp - Memory that a kernel's code asks for ----===//
//
// A kernel gets one block of local memory: first the scratch that all its group
// algorithms share, then a piece for each allocation. This runs before the
// optimiser, which would change what a call site is by unrolling or merging.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

using P = WorkItemPrimitive;

static uint64_t constantArgument(const CallInst &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

namespace {

struct Block {
  uint64_t Size = 0;
  Align Alignment = Align(1);

  /// \p Request passes a size and an alignment. Returns the offset.
  uint64_t add(const CallInst &Request) {
    Align Wanted(constantArgument(Request, 1));
    uint64_t Offset = alignTo(Size, Wanted);
    Size = Offset + constantArgument(Request, 0);
    Alignment = std::max(Alignment, Wanted);
    return Offset;
  }
};

} // namespace

static void replace(CallInst &Call, Value *Result) {
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

static void replaceByLocalAddress(CallInst &Call, uint64_t Offset) {
  IRBuilder<> B(&Call);
  Value *Base = emitPrimitive(B, P::StaticLocalMemory, Call.getType());
  replace(Call, B.CreateInBoundsPtrAdd(Base, B.getInt64(Offset)));
}

static uint64_t scratchSize(Function &Kernel, ArrayRef<CallInst *> Requests) {
  if (Requests.empty())
    return 0;
  Reach Reached = reachableFrom(Kernel);
  uint64_t Size = 0;
  for (CallInst *Request : Requests)
    if (Reached.contains(Request->getFunction()))
      Size = std::max(Size, constantArgument(*Request, 0));
  return Size;
}

static uint64_t addWithRedZones(Block &Local, CallInst &Request) {
  Local.Size = alignTo(Local.Size + RedZoneBytes, ShadowGranule);
  uint64_t Offset = Local.add(Request);
  Local.Size += RedZoneBytes;
  IRBuilder<> B(Request.getNextNode());
  emitRedZones(B, &Request, constantArgument(Request, 0));
  return Offset;
}

static void allocateLocal(Function &Kernel, uint64_t ScratchSize) {
  Block Local = {ScratchSize};
  for (CallInst *Call : callsTo(Kernel, P::AllocateLocal))
    replaceByLocalAddress(*Call, isSanitized(Kernel)
                                     ? addWithRedZones(Local, *Call)
                                     : Local.add(*Call));
  KernelProperties Properties = KernelProperties::of(Kernel);
  Properties.StaticLocalBytes = Local.Size;
  Properties.attachTo(Kernel);
}

static void allocatePrivate(Function &Kernel) {
  Block Private;
  for (CallInst *Call : callsTo(Kernel, P::ReservePrivate))
    replace(*Call, ConstantInt::get(Call->getType(), Private.add(*Call)));
  SmallVector<CallInst *> Uses = callsTo(Kernel, P::PrivateMemory);
  if (Uses.empty())
    return;

  IRBuilder<> B(&Kernel.getEntryBlock(), Kernel.getEntryBlock().begin());
  AllocaInst *Memory = B.CreateAlloca(
      ArrayType::get(B.getInt8Ty(), Private.Size), nullptr, "private.memory");
  Memory->setAlignment(Private.Alignment);
  for (CallInst *Call : Uses)
    replace(*Call,
            IRBuilder<>(Call).CreateAddrSpaceCast(Memory, Call->getType()));
}

Error scythe::allocateStaticMemory(Module &M, const Backend &Target) {
  SetVector<Function *> Allocators = transitiveCallers(
      {findPrimitive(M, P::AllocateLocal), findPrimitive(M, P::ReservePrivate),
       findPrimitive(M, P::PrivateMemory)});
  if (!Allocators.empty()) {
    for (Function *Kernel : kernelsOf(M))
      inlineInto(*Kernel, [&](Function &F) { return Allocators.contains(&F); });
    runPasses(M, Target, "globaldce");
  }

  SmallVector<CallInst *> ScratchRequests = callsTo(M, P::GroupScratch);
  for (Function *Kernel : kernelsOf(M)) {
    allocateLocal(*Kernel, scratchSize(*Kernel, ScratchRequests));
    allocatePrivate(*Kernel);
  }
  for (CallInst *Request : ScratchRequests)
    replaceByLocalAddress(*Request, 0);
  return Error::success();
}
