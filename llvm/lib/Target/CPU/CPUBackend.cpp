//===- CPUBackend.cpp - The host's CPU: an ordinary object file -----------===//

#include "../Backends.h"
#include "ExpandSmallFloats.h"
#include "RedirectMinGWMath.h"
#include "WorkItemFunction.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace scythe;

/// glibc's can be off by 4 ULP, where SYCL allows 2. One step of Newton's
/// method mends that.
static Value *emitCubeRoot(IRBuilderBase &B, Value *X) {
  Type *Ty = X->getType();
  FunctionCallee Library = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Ty->isFloatTy() ? "cbrtf" : "cbrt", Ty, Ty);
  Value *Root = B.CreateCall(Library, X);
  Value *Quotient = B.CreateFDiv(X, B.CreateFMul(Root, Root));
  Value *Step =
      B.CreateFDiv(B.CreateFSub(Quotient, Root), ConstantFP::get(Ty, 3.0));
  Value *Refined = B.CreateFAdd(Root, Step);
  return B.CreateSelect(B.createIsFPClass(Root, fcNormal), Refined, Root);
}

/// Whether no other work-group can reach the address. A narrow scope does not
/// show that for a program's own memory, since programs get scopes wrong and
/// GPUs forgive it.
static bool isWithinGroup(const AtomicOperation &Op) {
  using P = WorkItemPrimitive;
  const auto *Base =
      dyn_cast<Instruction>(getUnderlyingObject(Op.Address, /*MaxLookup=*/0));
  std::optional<P> Origin = Base ? asWorkItemPrimitive(*Base) : std::nullopt;
  return Origin == P::LocalMemory || Origin == P::StaticLocalMemory ||
         (Origin == P::Workspace && Op.Scope <= MemoryScope::WorkGroup);
}

/// LLVM would lock the bus even for an operation that only one thread can see.
static Value *emitPlainAccess(IRBuilderBase &B, const AtomicOperation &Op) {
  if (Op.Kind == AtomicOperation::Store) {
    B.CreateStore(Op.Operand, Op.Address);
    return nullptr;
  }
  Value *Old = B.CreateLoad(Op.ValueType, Op.Address);
  if (Op.Kind == AtomicOperation::Update)
    B.CreateStore(buildAtomicRMWValue(Op.Operator, B, Old, Op.Operand),
                  Op.Address);
  else if (Op.Kind == AtomicOperation::CompareExchange)
    B.CreateStore(
        B.CreateSelect(B.CreateICmpEQ(Old, Op.Expected), Op.Operand, Old),
        Op.Address);
  return Old;
}

namespace {

class CPUBackend final : public Backend {
public:
  explicit CPUBackend(const BuildSettings &Settings) : Backend(Settings) {}

  Error lowerKernel(Function &Kernel) const override {
    KernelProperties Properties = KernelProperties::of(Kernel);
    unsigned Lanes = subGroupSize(Properties);
    Function &Item = cpu::createWorkItemFunction(Kernel, Properties, Lanes);
    Expected<cpu::SplitKernel> Split =
        cpu::splitAtBarriers(Item, Properties.StaticLocalBytes);
    if (!Split)
      return Split.takeError();
    cpu::createEntry(Item, Properties, *Split, Lanes)
        .addFnAttr(ScratchSizeAttribute, utostr(Split->ScratchSize));
    return Error::success();
  }

  Value *emitAtomic(IRBuilderBase &B,
                    const AtomicOperation &Op) const override {
    // One thread runs the whole of a work-group.
    if (Op.Address && isWithinGroup(Op))
      return emitPlainAccess(B, Op);
    return Op.emitInstruction(
        B, Op.Scope <= MemoryScope::WorkGroup ? "singlethread" : "");
  }

  bool runsWorkItemsInOrder() const override { return true; }

  bool hasCLibrary() const override { return true; }
  bool keepsMathCall(StringRef Name) const override {
    if (Name == "exp10" || Name == "sincos")
      return !host().isOSWindows();
    return Name != "cbrt";
  }

  Value *emitMath(IRBuilderBase &B, StringRef Name, Type *Result,
                  ArrayRef<Value *> Args) const override {
    Value *X = Args[0];
    if (Name == "cbrt")
      return emitCubeRoot(B, X);
    if (Name == "exp10")
      return B.CreateBinaryIntrinsic(Intrinsic::pow,
                                     ConstantFP::get(Result, 10.0), X);
    if (Name != "native_recip")
      X = B.CreateUnaryIntrinsic(
          StringSwitch<Intrinsic::ID>(Name)
              .Cases({"sin", "native_sin"}, Intrinsic::sin)
              .Cases({"cos", "native_cos"}, Intrinsic::cos)
              .Case("native_exp2", Intrinsic::exp2)
              .Case("native_log2", Intrinsic::log2)
              .Default(Intrinsic::sqrt),
          X);
    if (Name == "native_recip" || Name == "rsqrt")
      return B.CreateFDiv(ConstantFP::get(Result, 1.0), X);
    return X;
  }

  Expected<std::vector<Binary>> assemble(Module &M) const override {
    // Last, so that the optimiser still knew these functions.
    if (host().isOSCygMing())
      cpu::redirectMinGWMath(M, targetMachine());
    Expected<std::string> Code =
        settings().KeepsHostBitcode ? writeBitcode(M) : generateObject(M);
    if (!Code)
      return Code.takeError();
    return std::vector<Binary>{
        {format::ImageKind::NativeCPU, std::move(*Code)}};
  }

private:
  const Triple &host() const { return targetMachine().getTargetTriple(); }

  /// Functions keep the -march that they were compiled with.
  void stamp(Module &M) const override {
    // The code may go into a shared library, whatever the object was built for.
    for (GlobalValue &Global : M.global_values())
      if (Global.isDeclaration())
        Global.setDSOLocal(false);
    // Now, before any simplification folds them into 16-bit arithmetic.
    if (M.getTargetTriple().isX86())
      cpu::expandSmallFloats(M);
  }
};

} // namespace

std::unique_ptr<Backend>
scythe::createCPUBackend(const BuildSettings &Settings) {
  return std::make_unique<CPUBackend>(Settings);
}
