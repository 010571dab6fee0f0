//===- NVPTXBackend.cpp - NVIDIA GPUs: PTX and cubins ---------------------===//

#include "../Backends.h"
#include "../GridBackend.h"
#include "../PlainConstants.h"
#include "../Printf.h"
#include "../VendorTools.h"
#include "CUDAToolkit.h"
#include "EarlyStart.h"
#include "InlinedFrames.h"
#include "IrreducibleLoops.h"
#include "LaneReductions.h"
#include "NVPTXAtomics.h"
#include "NarrowInstructions.h"
#include "PtxasReport.h"
#include "Unrolling.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace scythe;

static constexpr StringLiteral LibdevicePrefix = "__nv_";
/// The first arch that can take the address of a parameter without copying it.
static constexpr unsigned GridConstantVersion = 70;
/// The first arch with redux.sync.
static constexpr unsigned LaneReductionVersion = 80;

/// In an initializer, the code generator loses the bits of a vector of bool,
/// and the padding of a vector or after a pointer.
static void spellOutInitializers(Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  for (GlobalVariable &Variable : M.globals()) {
    Constant *Value =
        Variable.hasInitializer() ? Variable.getInitializer() : nullptr;
    if (!Value || Value->isNullValue() || isa<UndefValue>(Value) ||
        isPlain(Value->getType()))
      continue;
    Variable.setAlignment(Layout.getPreferredAlign(&Variable));
    Variable.replaceInitializer(asPlain(Value, Layout));
  }
}

/// If one path into a loop leaves a register undefined, ptxas 13.0 may take it
/// to hold what the other path wrote, and drop that same write in the loop.
static void defineMergedValues(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (!isa<PHINode, InsertElementInst, InsertValueInst>(I))
      continue;
    for (Use &Input : I.operands())
      if (isa<UndefValue>(Input))
        Input = Constant::getNullValue(Input->getType());
      else if (auto *Lanes = dyn_cast<ConstantVector>(Input))
        Input = Constant::replaceUndefsWith(
            Lanes, Constant::getNullValue(Lanes->getType()->getElementType()));
  }
}

namespace {

class NVPTXLowering final : public WorkItemLowering {
public:
  using WorkItemLowering::WorkItemLowering;

private:
  Value *readRegister(Intrinsic::ID Register) {
    return B.CreateZExt(B.CreateIntrinsic(Register, {}), B.getInt64Ty());
  }

  Value *hardwareLocalID(unsigned Axis) override {
    static constexpr Intrinsic::ID Registers[] = {
        Intrinsic::nvvm_read_ptx_sreg_tid_x,
        Intrinsic::nvvm_read_ptx_sreg_tid_y,
        Intrinsic::nvvm_read_ptx_sreg_tid_z};
    return readRegister(Registers[Axis]);
  }

  Value *hardwareGroupID(unsigned Axis) override {
    static constexpr Intrinsic::ID Registers[] = {
        Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
        Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
        Intrinsic::nvvm_read_ptx_sreg_ctaid_z};
    return readRegister(Registers[Axis]);
  }

  Value *sliceWidth() override { return B.getInt64(SubGroupSize); }

  Value *localMemory() override {
    return getDynamicSharedMemory(*B.GetInsertBlock()->getModule(),
                                  NVPTXAS::ADDRESS_SPACE_SHARED);
  }

  void groupBarrier() override {
    B.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                      {B.getInt32(0)});
  }

  /// Lanes that have exited, or never existed, are not waited for.
  Value *allLanes() { return B.getInt32(UINT32_MAX); }

  void subGroupBarrier() override {
    B.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {allLanes()});
  }

  Value *shuffle(Value *V, Value *Lane) override {
    return B.CreateIntrinsic(
        Intrinsic::nvvm_shfl_sync_idx_i32,
        {allLanes(), V, Lane, B.getInt32(SubGroupSize - 1)});
  }

  Value *ballot(Value *Predicate) override {
    return B.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                             {allLanes(), Predicate});
  }

  Value *combine(Value *V, const Collective &What) override {
    return emitLaneReduction(B, What, V, allLanes());
  }
};

class NVPTXBackend final : public GridBackend {
public:
  explicit NVPTXBackend(const BuildSettings &Settings)
      : GridBackend(Settings, {Attribute::ByVal, NVPTXAS::ADDRESS_SPACE_GENERIC,
                               NVPTXAS::ADDRESS_SPACE_GLOBAL, std::nullopt}),
        Toolkit(CUDAToolkit::find(Settings.Tools)) {}

  Error checkSettings() const override {
    const ToolSettings &Tools = settings().Tools;
    if (Tools.CUDAPath.empty() || !Toolkit.Libdevice.empty() ||
        Tools.NoDeviceLibraries)
      return Error::success();
    return createStringError(
        "there is no CUDA Toolkit in '" + Tools.CUDAPath +
        "'; give --cuda-path= the directory that holds nvvm/libdevice");
  }

  std::vector<std::string> vendorFiles() const override {
    return {Toolkit.Libdevice, Toolkit.Ptxas};
  }

  bool canCombine(const Collective &What) const override {
    return device().Version >= LaneReductionVersion &&
           What.Operation <= Collective::UMax && What.Width == 32 &&
           What.Scope == MemoryScope::SubGroup &&
           What.Extent == Collective::All;
  }

  Value *emitAtomic(IRBuilderBase &B,
                    const AtomicOperation &Op) const override {
    return emitNVPTXAtomic(B, Op, device());
  }

  Value *emitMath(IRBuilderBase &B, StringRef Name, Type *Result,
                  ArrayRef<Value *> Args) const override {
    bool IsFloat = Args[0]->getType()->isFloatTy();
    if (Name == "native_recip")
      return B.CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f, Args);
    Intrinsic::ID Instruction =
        StringSwitch<Intrinsic::ID>(Name)
            .Case("rsqrt", IsFloat ? Intrinsic::nvvm_rsqrt_approx_f
                                   : Intrinsic::not_intrinsic)
            .Case("native_sin", Intrinsic::nvvm_sin_approx_f)
            .Case("native_cos", Intrinsic::nvvm_cos_approx_f)
            .Case("native_exp2", Intrinsic::nvvm_ex2_approx)
            .Case("native_log2", Intrinsic::nvvm_lg2_approx_f)
            .Case("native_sqrt", Intrinsic::nvvm_sqrt_approx_f)
            .Default(Intrinsic::not_intrinsic);
    if (Instruction != Intrinsic::not_intrinsic)
      return B.CreateIntrinsic(Result, Instruction, Args);
    return emitLibraryCall(B, LibdevicePrefix + Name + (IsFloat ? "f" : ""),
                           Result, Args);
  }

  /// vprintf takes a struct of the arguments.
  Expected<Value *> emitPrintf(IRBuilderBase &B,
                               SmallVector<Value *> Args) const override {
    adaptToGPU(B, Args);
    ArrayRef<Value *> Members = ArrayRef(Args).drop_front();
    Value *Block = ConstantPointerNull::get(B.getPtrTy());
    if (!Members.empty()) {
      auto *Ty = StructType::get(
          B.getContext(),
          map_to_vector(Members, [](Value *V) { return V->getType(); }));
      BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
      Block = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty);
      for (auto [Index, Member] : enumerate(Members))
        B.CreateStore(Member, B.CreateStructGEP(Ty, Block, Index));
    }
    return emitLibraryCall(B, "vprintf", B.getInt32Ty(), {Args[0], Block});
  }

  /// A trap ends all the device's work, and would cut the report short.
  void emitAbort(IRBuilderBase &B, bool HasReported) const override {
    if (HasReported)
      B.CreateIntrinsic(Intrinsic::trap, {});
    B.CreateRetVoid();
  }

  Error linkLibraries(Module &M) const override {
    const Function *Needed = findLibraryCall(M, LibdevicePrefix);
    if (!Needed)
      return Error::success();
    if (Toolkit.Libdevice.empty() || settings().Tools.NoDeviceLibraries)
      return missingLibrary(*Needed, LibdevicePrefix,
                            "the CUDA Toolkit's libdevice",
                            "--cuda-path=", settings().Tools);
    return linkBitcodeLibrary(M, Toolkit.Libdevice);
  }

  Error legalize(Module &M) const override {
    spellOutInitializers(M);
    bool HasUnrolled = false;
    for (Function *Entry : kernelsOf(M))
      HasUnrolled |= unrollDeferredLoops(*Entry, targetMachine());
    if (HasUnrolled)
      runPasses(M, *this,
                "function(instcombine<no-verify-fixpoint>,simplifycfg)");
    for (Function &F : M) {
      fixIrreducibleLoops(F, *this);
      defineMergedValues(F);
    }
    for (Function *Entry : kernelsOf(M)) {
      shieldLaneReductions(*Entry);
      allowEarlyStart(*Entry, device());
    }
    return Error::success();
  }

  Expected<std::vector<Binary>> assemble(Module &M) const override {
    Expected<std::string> PTX = withInlinedFrames(
        M, [&] { return generateAssembly(M, passThatAddsLoopEntries()); });
    if (!PTX)
      return PTX.takeError();
    *PTX = widenNarrowInstructions(*PTX);
    std::vector<Binary> Binaries;
    if (!Toolkit.Ptxas.empty()) {
      Expected<Binary> Cubin = runPtxas(*PTX, M);
      if (Cubin)
        Binaries.push_back(std::move(*Cubin));
      else if (Error E = ignoreUnknownArch(Cubin.takeError()))
        return E;
    }
    // Also lets the driver compile it for GPUs newer than the arch.
    Binaries.push_back({format::ImageKind::PTX, std::move(*PTX)});
    return Binaries;
  }

private:
  std::unique_ptr<WorkItemLowering>
  createLowering(IRBuilderBase &B, Function &Entry,
                 const KernelProperties &Kernel) const override {
    return std::make_unique<NVPTXLowering>(B, Entry, Kernel,
                                           subGroupSize(Kernel));
  }

  void annotate(Function &Entry,
                const KernelProperties &Kernel) const override {
    if (settings().OptLevel >= 2)
      deferUnrolling(Entry);
    if (const GroupSize &Size = Kernel.RequiredGroupSize; Size[0])
      Entry.addFnAttr("nvvm.reqntid",
                      formatv("{0},{1},{2}", Size[0], Size[1], Size[2]).str());
    if (device().Version < GridConstantVersion)
      return;
    for (Argument &Arg : Entry.args())
      if (Arg.hasByValAttr())
        Arg.addAttr(Attribute::get(Entry.getContext(), "nvvm.grid_constant"));
  }

  Expected<Binary> runPtxas(StringRef PTX, const Module &M) const {
    std::vector<std::string> Command = {
        Toolkit.Ptxas, "--gpu-name", std::string(device().Arch),
        settings().OptLevel == 0 ? "-O0" : "-O3"};
    if (M.getNamedMetadata("llvm.dbg.cu"))
      Command.emplace_back("-lineinfo");
    ArrayRef<std::string> Options = settings().BackendOptions;
    bool WantsReport =
        is_contained(Options, "-v") || is_contained(Options, "--verbose");
    if (!WantsReport)
      Command.emplace_back("--verbose");
    append_range(Command, Options);

    Binary Cubin = {format::ImageKind::Cubin, ""};
    std::string Printed;
    if (Error E = runTool(std::move(Command), PTX, settings().Tools, &Printed)
                      .moveInto(Cubin.Bytes))
      return E;
    PtxasReport Report = PtxasReport::parse(Printed);
    tellUser(WantsReport ? Printed : Report.Warnings, settings().Tools);
    Cubin.Usage = std::move(Report.Usage);
    return Cubin;
  }

  /// Each toolkit drops old archs and lacks new ones. Their PTX still runs.
  static Error ignoreUnknownArch(Error E) {
    std::string Message = toString(std::move(E));
    if (StringRef(Message).contains("is not defined for option 'gpu-name'"))
      return Error::success();
    return createStringError(Message);
  }

  CUDAToolkit Toolkit;
};

} // namespace

std::unique_ptr<Backend>
scythe::createNVPTXBackend(const BuildSettings &Settings) {
  return std::make_unique<NVPTXBackend>(Settings);
}
