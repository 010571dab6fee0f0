//===- CheckDeviceCode.cpp - Refuse what no device can run ----------------===//
//
// Runs before optimisation, so that a program builds or fails alike at every
// level and for every target.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/Kernel.h"
#include "scythe/IR/MathFunctions.h"
#include "scythe/IR/Primitives.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Hardened builds of libstdc++ check preconditions, in std::array for one.
static void trapOnLibraryAssertions(Module &M) {
  Function *Handler = M.getFunction("_ZSt21__glibcxx_assert_failPKciS0_S0_");
  if (!Handler || !Handler->isDeclaration())
    return;
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", Handler));
  B.CreateIntrinsic(Intrinsic::trap, {});
  B.CreateUnreachable();
  Handler->setLinkage(GlobalValue::InternalLinkage);
  Handler->setSubprogram(nullptr);
}

static bool isSuppliedByTargets(const Function &F) {
  return F.isIntrinsic() || asWorkItemPrimitive(F) || asMathFunction(F) ||
         AtomicOperation::isAtomicPrimitive(F);
}

static bool isLongDouble(const Value *V) {
  Type *Ty = V->getType();
  return Ty->isX86_FP80Ty() || Ty->isFP128Ty() || Ty->isPPC_FP128Ty();
}

/// Completes "kernel 'K' ...", or is empty if \p F is fine.
static std::string findFault(const Function &F) {
  StringRef Name = F.getName();
  if (Name == "__cxa_allocate_exception" ||
      (Name.starts_with("_ZSt") && Name.contains("__throw_")))
    return "can throw an exception, which device code may not do";
  if (Name == "__assert_fail")
    return "uses assert, which kernels cannot; remove it, or compile with "
           "-DNDEBUG";
  if (F.isDeclaration() && !isSuppliedByTargets(F))
    return "calls '" + demangle(Name) +
           "', which has no device definition; kernels cannot call into "
           "compiled libraries, so avoid the call or, if the function is "
           "yours, mark it SYCL_EXTERNAL and link its object";
  for (const Instruction &I : instructions(F)) {
    if (any_of(I.operand_values(), isLongDouble))
      return "computes with long double, which devices lack; use double";
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->isIndirectCall())
      return "calls a virtual function or a function pointer, which device "
             "code may not do";
  }
  return "";
}

static std::string findFault(const GlobalVariable &Variable) {
  std::string Name = demangle(Variable.getName());
  if (!Variable.isConstant())
    return "uses the global variable '" + Name +
           "', which is not a compile-time constant; make it constexpr, or "
           "capture a copy or a USM pointer";
  if (Variable.isDeclaration())
    return "uses '" + Name +
           "', which has no device definition; define it in the same source "
           "file as a constant";
  return "";
}

static DenseSet<const Function *> findRecursiveFunctions(Module &M) {
  DenseSet<const Function *> Recursive;
  CallGraph Calls(M);
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      for (const CallGraphNode *Node : *Component)
        Recursive.insert(Node->getFunction());
  return Recursive;
}

static Error checkKernel(Function &Kernel,
                         const DenseSet<const Function *> &Recursive) {
  for (auto [Global, From] : reachableFrom(Kernel)) {
    std::string Fault;
    if (Global->hasWeakAnyLinkage()) {
      Fault = "uses '" + demangle(Global->getName()) +
              "', which is weak, so the host may use another definition; "
              "remove that attribute";
    } else if (auto *F = dyn_cast<Function>(Global)) {
      Fault = Recursive.contains(F) ? "is recursive, which device code may not "
                                      "be; rewrite it as a loop"
                                    : findFault(*F);
      From = F->isDeclaration() ? From : F;
    } else if (auto *Variable = dyn_cast<GlobalVariable>(Global)) {
      Fault = findFault(*Variable);
    }
    if (!Fault.empty())
      return errorIn(Kernel, Fault + "\nnote: in " + describe(*From));
  }
  return Error::success();
}

Error scythe::checkDeviceCode(Module &M) {
  trapOnLibraryAssertions(M);
  DenseSet<const Function *> Recursive = findRecursiveFunctions(M);
  Error Faults = Error::success();
  for (Function *Kernel : kernelsOf(M))
    Faults = joinErrors(std::move(Faults), checkKernel(*Kernel, Recursive));
  return Faults;
}
