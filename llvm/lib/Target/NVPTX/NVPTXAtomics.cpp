//===- NVPTXAtomics.cpp - Atomics in PTX ----------------------------------===//
//
// LLVM 22 drops the ordering and the scope of an atomicrmw, and refuses ordered
// loads and stores before sm_70. So each operation is a relaxed one between
// fences, which is the mapping that PTX's memory model gives.
//
//===----------------------------------------------------------------------===//

#include "NVPTXAtomics.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace scythe;

/// The first arch whose atomic instructions take a scope.
static constexpr unsigned ScopedAtomicsVersion = 60;

static StringRef syncScope(MemoryScope Scope) {
  if (Scope == MemoryScope::System)
    return "";
  return Scope == MemoryScope::Device ? "device" : "block";
}

/// The operation and the letter of its type, or "" if LLVM expands it into a
/// compare-exchange loop, which keeps its scope.
static StringRef mnemonic(AtomicRMWInst::BinOp Operator) {
  switch (Operator) {
  case AtomicRMWInst::Xchg:
    return "exch.b";
  case AtomicRMWInst::Add:
    return "add.u";
  case AtomicRMWInst::And:
    return "and.b";
  case AtomicRMWInst::Or:
    return "or.b";
  case AtomicRMWInst::Xor:
    return "xor.b";
  case AtomicRMWInst::Min:
    return "min.s";
  case AtomicRMWInst::Max:
    return "max.s";
  case AtomicRMWInst::UMin:
    return "min.u";
  case AtomicRMWInst::UMax:
    return "max.u";
  case AtomicRMWInst::FAdd:
    return "add.f";
  default:
    return "";
  }
}

static Value *emitSystemUpdate(IRBuilderBase &B, const AtomicOperation &Op) {
  unsigned Bits = Op.ValueType->getScalarSizeInBits();
  std::string Register = Op.ValueType->isIntegerTy() ? (Bits == 32 ? "r" : "l")
                                                     : (Bits == 32 ? "f" : "d");
  auto *Type = FunctionType::get(Op.ValueType,
                                 {Op.Address->getType(), Op.ValueType}, false);
  std::string Text =
      ("atom.sys." + mnemonic(Op.Operator) + Twine(Bits) + " $0, [$1], $2;")
          .str();
  return B.CreateCall(
      InlineAsm::get(Type, Text,
                     "=" + Register + ",l," + Register + ",~{memory}",
                     /*hasSideEffects=*/true),
      {Op.Address, Op.Operand});
}

Value *scythe::emitNVPTXAtomic(IRBuilderBase &B, const AtomicOperation &Op,
                               const Device &Dev) {
  StringRef Scope = syncScope(Op.Scope);
  if (Op.Kind == AtomicOperation::Fence)
    return Op.emitInstruction(B, Scope);

  SyncScope::ID ID = B.getContext().getOrInsertSyncScopeID(Scope);
  if (Op.Ordering == AtomicOrdering::SequentiallyConsistent)
    B.CreateFence(Op.Ordering, ID);
  else if (isReleaseOrStronger(Op.Ordering))
    B.CreateFence(AtomicOrdering::Release, ID);

  AtomicOperation Relaxed = Op;
  Relaxed.Ordering = AtomicOrdering::Monotonic;
  bool NeedsSystemUpdate = Op.Scope == MemoryScope::System &&
                           Dev.Version >= ScopedAtomicsVersion &&
                           !mnemonic(Op.Operator).empty();
  Value *Old = NeedsSystemUpdate ? emitSystemUpdate(B, Relaxed)
                                 : Relaxed.emitInstruction(B, Scope);

  if (Old && isAcquireOrStronger(Op.Ordering))
    B.CreateFence(AtomicOrdering::Acquire, ID);
  return Old;
}
