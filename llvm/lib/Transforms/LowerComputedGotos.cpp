//===- LowerComputedGotos.cpp - Labels as numbers -------------------------===//
//
// No GPU's code generator has an indirect branch, and LLVM inlines no function
// that has one. Its own expansion runs only for the processors that ask for it.
//
//===----------------------------------------------------------------------===//

#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace scythe;

/// The number is the same in every address space.
static void replaceByNumber(Constant &Address, ConstantInt *Number) {
  for (User *U : make_early_inc_range(Address.users()))
    if (isa<Constant>(U) && isa<AddrSpaceCastOperator>(U))
      replaceByNumber(*cast<Constant>(U), Number);
  Address.replaceAllUsesWith(
      ConstantExpr::getIntToPtr(Number, Address.getType()));
  Address.destroyConstant();
}

/// Clang gives a function one such branch, which lists each label as often as
/// its address is taken.
static void lower(IndirectBrInst &Branch) {
  BasicBlock *From = Branch.getParent();
  SmallSetVector<BasicBlock *, 8> Labels;
  for (BasicBlock *Label : Branch.successors())
    if (!Labels.insert(Label))
      Label->removePredecessor(From);

  IRBuilder<> B(&Branch);
  if (Labels.empty()) {
    B.CreateUnreachable();
    Branch.eraseFromParent();
    return;
  }
  SwitchInst *Switch = B.CreateSwitch(
      B.CreatePtrToInt(Branch.getAddress(), B.getInt64Ty()), Labels.front());
  Branch.eraseFromParent();
  for (auto [Index, Label] : enumerate(Labels)) {
    // No label's address is null.
    ConstantInt *Number = B.getInt64(Index + 1);
    if (Label != Labels.front())
      Switch->addCase(Number, Label);
    if (BlockAddress *Address = BlockAddress::lookup(Label))
      replaceByNumber(*Address, Number);
  }
}

void scythe::lowerComputedGotos(Module &M) {
  for (Function &F : M)
    for (BasicBlock &Block : F)
      if (auto *Branch = dyn_cast<IndirectBrInst>(Block.getTerminator()))
        lower(*Branch);
}
