//===- CheckDeviceCode.cpp - Refuse what no device can run ----------------===//
//
// Runs before optimisation, so that a program builds or fails alike at every
// level and for every target.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/DeviceGlobals.h"
#include "scythe/IR/Kernel.h"
#include "scythe/IR/LocalVariables.h"
#include "scythe/IR/MathFunctions.h"
#include "scythe/IR/Primitives.h"
#include "scythe/IR/Services.h"
#include "scythe/IR/SourceLines.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

static bool isSuppliedByTargets(const Function &F) {
  return F.isIntrinsic() || asWorkItemPrimitive(F) || asMathFunction(F) ||
         AtomicOperation::isAtomicPrimitive(F) || isService(F);
}

static bool isLongDouble(const Value *V) {
  Type *Ty = V->getType();
  return Ty->isX86_FP80Ty() || Ty->isFP128Ty() || Ty->isPPC_FP128Ty();
}

static bool startsWithAny(StringRef Name, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

/// Completes "kernel 'K' ...", as all that follow do. Names that start with
/// "??" are Microsoft's.
static std::string explainUndefined(StringRef Name) {
  if (startsWithAny(Name,
                    {"__cxa_allocate_exception", "__cxa_throw", "__cxa_rethrow",
                     "__cxa_bad_", "_CxxThrowException"}))
    return "can throw an exception, which device code may not do; report "
           "errors through memory";
  if (startsWithAny(Name, {"_Znw", "_Zna", "_Zdl", "_Zda", "??2@", "??3@",
                           "??_U@", "??_V@"}) ||
      is_contained<StringRef>({"malloc", "calloc", "realloc", "aligned_alloc",
                               "posix_memalign", "free"},
                              Name))
    return "allocates or frees memory, which device code may not do; allocate "
           "it on the host, with sycl::malloc_device or a buffer";
  if (startsWithAny(Name, {"__cxa_guard_", "_Init_thread_"}))
    return "has a static variable that is not a compile-time constant; make it "
           "constexpr, or remove 'static'";
  if (is_contained<StringRef>({"__mulsc3", "__muldc3", "__divsc3", "__divdc3"},
                              Name))
    return "multiplies or divides complex numbers; include <complex>";
  if (Name == "__dynamic_cast" || Name == "__RTDynamicCast")
    return "uses dynamic_cast, which device code may not do";
  return "calls '" + demangle(Name) +
         "', which has no device definition; kernels cannot call into compiled "
         "libraries, so avoid the call or, if the function is yours, declare "
         "and define it SYCL_EXTERNAL and link its object";
}

static std::string findFault(const GlobalVariable &Variable) {
  if (isDeviceGlobal(Variable) ||
      Variable.hasAttribute(WorkGroupStaticAttribute))
    return "";
  StringRef Symbol = Variable.getName();
  std::string Name = demangle(Symbol);
  if (startsWithAny(Symbol, {"_ZTV", "_ZTT", "_ZTI", "??_7", "??_8", "??_R"}))
    return "needs the " + Name +
           ", which devices lack; keep typeid and virtual bases out of kernels";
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

namespace {

class Checker {
public:
  Checker(Module &M, bool IsLinked);
  Error check(Function &Root);

private:
  std::string findFaultIn(const Instruction &I) const;
  std::string findFaultIn(const GlobalValue &Used) const;

  bool IsLinked;
  /// Functions on the same cycle of calls have the same number.
  DenseMap<const Function *, unsigned> Cycles;
  /// One statement, such as a throw, makes many faults, and many kernels may
  /// share it.
  StringSet<> ReportedLines;
};

} // namespace

Checker::Checker(Module &M, bool IsLinked) : IsLinked(IsLinked) {
  CallGraph Calls(M);
  unsigned Number = 0;
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component) {
    ++Number;
    if (Component.hasCycle())
      for (const CallGraphNode *Node : *Component)
        Cycles[Node->getFunction()] = Number;
  }
}

std::string Checker::findFaultIn(const GlobalValue &Used) const {
  if (Used.hasWeakAnyLinkage())
    return "uses '" + demangle(Used.getName()) +
           "', which is weak, so the host may use another definition; remove "
           "that attribute";
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Used))
    return findFault(*Variable);
  const auto *F = dyn_cast<Function>(&Used);
  if (!F || !F->isDeclaration() || isSuppliedByTargets(*F))
    return "";
  if (!F->hasFnAttribute(ExternalAttribute))
    return explainUndefined(F->getName());
  if (!IsLinked)
    return "";
  return "calls '" + demangle(F->getName()) +
         "', which has no device definition in this link; add the object that "
         "defines it, compiled for the same targets. It cannot come from a "
         "shared library, or cross files under -fno-sycl-rdc";
}

std::string Checker::findFaultIn(const Instruction &I) const {
  if (any_of(I.operand_values(), isLongDouble))
    return "computes with long double, which devices lack; use double";
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (Call->isIndirectCall())
      return "calls a virtual function or a function pointer, which device "
             "code may not do; call the function by its name, or pass a lambda";
    const Function *Callee = Call->getCalledFunction();
    if (unsigned Cycle = Cycles.lookup(I.getFunction());
        Cycle && Callee && Cycles.lookup(Callee) == Cycle)
      return "is recursive, which device code may not be; rewrite '" +
             demangle(Callee->getName()) + "' as a loop";
  }
  for (const Value *Operand : I.operand_values())
    if (const auto *Used = dyn_cast<GlobalValue>(Operand->stripPointerCasts()))
      if (std::string Fault = findFaultIn(*Used); !Fault.empty())
        return Fault;
  return "";
}

Error Checker::check(Function &Root) {
  Reach Reached = reachableFrom(Root);
  Error Faults = Error::success();
  auto Report = [&](const Instruction &At, const std::string &Fault) {
    if (Fault.empty())
      return;
    Diagnostic D = traceCalls(Reached, At, Fault);
    const SourceLine &Where = D.front().Where;
    if (ReportedLines.insert(Where ? Where.str() : Root.getName().str()).second)
      Faults = joinErrors(std::move(Faults), make_error<SourceError>(D));
  };

  for (auto [Global, Use] : Reached) {
    // This finds what is used through a constant.
    if (Use)
      Report(*Use, findFaultIn(*Global));
    if (const auto *F = dyn_cast<Function>(Global))
      for (const Instruction &I : instructions(*F))
        Report(I, findFaultIn(I));
  }
  return Faults;
}

static Error check(Module &M, bool IsLinked) {
  replaceLibraryCalls(M);
  SmallVector<Function *> Roots = kernelsOf(M);
  if (!IsLinked)
    append_range(Roots, make_pointer_range(make_filter_range(M, isExported)));
  Checker Check(M, IsLinked);
  Error Faults = Error::success();
  for (Function *Root : Roots)
    Faults = joinErrors(std::move(Faults), Check.check(*Root));
  return Faults;
}

Error scythe::checkDeviceFile(Module &M) {
  return check(M, /*IsLinked=*/false);
}
Error scythe::checkDeviceCode(Module &M) { return check(M, /*IsLinked=*/true); }
