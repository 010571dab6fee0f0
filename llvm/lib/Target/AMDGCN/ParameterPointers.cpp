//===- ParameterPointers.cpp - Where a kernel's pointers lead -------------===//

#include "ParameterPointers.h"

#include "scythe/Format/KernelABI.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace scythe;

/// LLVM takes a pointer in a parameter for a global one, but not through a
/// freeze, which a shuffle of it adds. Every access would then be a flat one. A
/// parameter's bits are fixed before the kernel starts, so it needs no freeze.
static void unfreezePointers(Function &Entry) {
  for (Instruction &I : make_early_inc_range(instructions(Entry))) {
    if (!isa<FreezeInst>(I) || !I.getType()->isPointerTy())
      continue;
    auto *Load = dyn_cast<LoadInst>(I.getOperand(0));
    if (Load && Load->getPointerAddressSpace() == AMDGPUAS::CONSTANT_ADDRESS &&
        isa<Argument>(getUnderlyingObject(Load->getPointerOperand()))) {
      Load->dropPoisonGeneratingMetadata();
      I.replaceAllUsesWith(Load);
      I.eraseFromParent();
    }
  }
}

static bool isInWorkspace(const Value *Address, const Function &Entry) {
  const auto *Base = dyn_cast<LoadInst>(getUnderlyingObject(Address));
  return Base && Base->getPointerOperand()->getPointerOffsetFrom(
                     Entry.getArg(0), Entry.getDataLayout()) ==
                     int64_t{offsetof(format::LaunchHeader, Workspace)};
}

/// A user's pointer may be to host or shared USM, where many of the hardware's
/// atomics do nothing, so the code generator makes them compare-and-swap loops.
/// The workspace is always the device's own, coarse-grained memory.
static void markWorkspaceAtomics(Function &Entry) {
  MDNode *Empty = MDNode::get(Entry.getContext(), {});
  for (Instruction &I : instructions(Entry)) {
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
        Update && isInWorkspace(Update->getPointerOperand(), Entry)) {
      Update->setMetadata("amdgpu.no.fine.grained.memory", Empty);
      Update->setMetadata("amdgpu.no.remote.memory", Empty);
    }
  }
}

void scythe::describeParameterPointers(Function &Entry) {
  unfreezePointers(Entry);
  markWorkspaceAtomics(Entry);
}
