//===- AMDGCNBackend.cpp - AMD GPUs: HSA code objects ---------------------===//

#include "../Backends.h"
#include "../GridBackend.h"
#include "../Printf.h"
#include "../VendorTools.h"
#include "CodeObject.h"
#include "EarlyCDNA3.h"
#include "Fences.h"
#include "OCML.h"
#include "ParameterPointers.h"
#include "PrivateArrays.h"
#include "SpareRegisters.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/AMDGPUEmitPrintf.h"

using namespace llvm;
using namespace scythe;

static constexpr const char *LinkerPath = SCYTHE_LLVM_BIN_DIR "/ld.lld";
static constexpr const char *AssemblerPath = SCYTHE_LLVM_BIN_DIR "/llvm-mc";
/// LLVM's default, 6, would need a newer ROCm for no gain.
static constexpr unsigned UsualCodeObjectVersion = 5;
/// The first ISA with instructions that move data between lanes.
static constexpr unsigned PermuteVersion = 8000;

/// Defines i32(i32 value, i32 lane), which reads each lane in turn. Every lane
/// runs the whole loop, since the instruction takes one index for them all.
static Function *getSerialShuffle(Module &M, unsigned Lanes) {
  constexpr StringLiteral Name = "__scythe_serial_shuffle";
  if (Function *Known = M.getFunction(Name))
    return Known;
  IRBuilder<> B(M.getContext());
  Type *Int = B.getInt32Ty();
  Function *F = Function::Create(FunctionType::get(Int, {Int, Int}, false),
                                 GlobalValue::InternalLinkage, Name, M);
  F->setConvergent();
  F->addFnAttr(Attribute::AlwaysInline);
  auto *Entry = BasicBlock::Create(M.getContext(), "", F);
  auto *Loop = BasicBlock::Create(M.getContext(), "loop", F);
  auto *Exit = BasicBlock::Create(M.getContext(), "exit", F);
  BranchInst::Create(Loop, Entry);

  B.SetInsertPoint(Loop);
  PHINode *Lane = B.CreatePHI(Int, 2);
  PHINode *SoFar = B.CreatePHI(Int, 2);
  Value *Read =
      B.CreateIntrinsic(Int, Intrinsic::amdgcn_readlane, {F->getArg(0), Lane});
  Value *Result =
      B.CreateSelect(B.CreateICmpEQ(Lane, F->getArg(1)), Read, SoFar);
  Value *Next = B.CreateAdd(Lane, B.getInt32(1));
  B.CreateCondBr(B.CreateICmpEQ(Next, B.getInt32(Lanes)), Exit, Loop);
  Lane->addIncoming(B.getInt32(0), Entry);
  Lane->addIncoming(Next, Loop);
  SoFar->addIncoming(F->getArg(0), Entry);
  SoFar->addIncoming(Result, Loop);
  ReturnInst::Create(M.getContext(), Result, Exit);
  return F;
}

namespace {

class AMDGCNLowering final : public WorkItemLowering {
public:
  AMDGCNLowering(IRBuilderBase &B, Function &Entry,
                 const KernelProperties &Kernel, const Backend &Target)
      : WorkItemLowering(B, Entry, Kernel, Target.subGroupSize(Kernel)),
        CanPermute(Target.device().Version >= PermuteVersion) {}

private:
  Value *hardwareLocalID(unsigned Axis) override {
    static constexpr Intrinsic::ID IDs[] = {Intrinsic::amdgcn_workitem_id_x,
                                            Intrinsic::amdgcn_workitem_id_y,
                                            Intrinsic::amdgcn_workitem_id_z};
    return B.CreateZExt(B.CreateIntrinsic(IDs[Axis], {}), B.getInt64Ty());
  }

  Value *hardwareGroupID(unsigned Axis) override {
    static constexpr Intrinsic::ID IDs[] = {Intrinsic::amdgcn_workgroup_id_x,
                                            Intrinsic::amdgcn_workgroup_id_y,
                                            Intrinsic::amdgcn_workgroup_id_z};
    return B.CreateZExt(B.CreateIntrinsic(IDs[Axis], {}), B.getInt64Ty());
  }

  Value *sliceWidth() override { return B.getInt64(SubGroupSize); }

  Value *localMemory() override {
    return getDynamicSharedMemory(*B.GetInsertBlock()->getModule(),
                                  AMDGPUAS::LOCAL_ADDRESS);
  }

  /// The barrier instructions order no memory by themselves.
  void fencedBarrier(Intrinsic::ID Barrier, MemoryScope Scope) {
    SyncScope::ID ID =
        B.getContext().getOrInsertSyncScopeID(amdgcnSyncScope(Scope));
    B.CreateFence(AtomicOrdering::Release, ID);
    B.CreateIntrinsic(Barrier, {});
    B.CreateFence(AtomicOrdering::Acquire, ID);
  }

  void groupBarrier() override {
    fencedBarrier(Intrinsic::amdgcn_s_barrier, MemoryScope::WorkGroup);
  }

  void subGroupBarrier() override {
    fencedBarrier(Intrinsic::amdgcn_wave_barrier, MemoryScope::SubGroup);
  }

  Value *shuffle(Value *V, Value *Lane) override {
    if (!CanPermute)
      return B.CreateCall(getSerialShuffle(*Entry.getParent(), SubGroupSize),
                          {V, Lane});
    Value *ByteAddress = B.CreateShl(Lane, 2);
    return B.CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute, {ByteAddress, V});
  }

  Value *ballot(Value *Predicate) override {
    return B.CreateIntrinsic(B.getIntNTy(SubGroupSize),
                             Intrinsic::amdgcn_ballot, {Predicate});
  }

  bool CanPermute;
};

class AMDGCNBackend final : public GridBackend {
public:
  explicit AMDGCNBackend(const BuildSettings &Settings)
      : GridBackend(Settings, {Attribute::ByRef, AMDGPUAS::CONSTANT_ADDRESS,
                               AMDGPUAS::GLOBAL_ADDRESS, std::nullopt}) {}

  Error checkSettings() const override {
    unsigned Lanes = device().DefaultSubGroupSize;
    if (std::optional<bool> Wide = settings().WantsWave64;
        Wide && *Wide != (Lanes == 64))
      return createStringError(
          Twine(*Wide ? "-m" : "-mno-") + "wavefrontsize64 does not suit " +
          device().Arch + ", which HIP runs " + Twine(Lanes) +
          " lanes wide only; remove the flag");
    if (Error E = checkCodeObjectVersion())
      return E;
    const ToolSettings &Tools = settings().Tools;
    const std::string &Named = Tools.ROCmDeviceLibPath.empty()
                                   ? Tools.ROCmPath
                                   : Tools.ROCmDeviceLibPath;
    if (Named.empty() || Tools.NoDeviceLibraries || !findOCML(Tools).empty())
      return Error::success();
    return createStringError(
        "ROCm's device libraries are not in '" + Named +
        "'; give --rocm-path= the directory that holds amdgcn/bitcode, or "
        "--rocm-device-lib-path= the one that holds ocml.bc");
  }

  std::vector<std::string> vendorFiles() const override {
    return {findLibrary("ocml"), findLibrary("ockl"), LinkerPath,
            AssemblerPath};
  }

  Value *emitAtomic(IRBuilderBase &B,
                    const AtomicOperation &Op) const override {
    return Op.emitInstruction(B, amdgcnSyncScope(Op.Scope));
  }

  Value *emitMath(IRBuilderBase &B, StringRef Name, Type *Result,
                  ArrayRef<Value *> Args) const override {
    // The hardware's approximations, where they need no range reduction.
    for (auto [Native, Instruction] :
         {std::pair("native_exp2", Intrinsic::amdgcn_exp2),
          std::pair("native_log2", Intrinsic::amdgcn_log),
          std::pair("native_recip", Intrinsic::amdgcn_rcp),
          std::pair("native_sqrt", Intrinsic::amdgcn_sqrt)})
      if (Name == Native)
        return B.CreateIntrinsic(Result, Instruction, Args);
    return emitLibraryCall(B,
                           OCMLPrefix + (Name == "powi" ? "pown" : Name) +
                               "_f" +
                               Twine(Args[0]->getType()->getScalarSizeInBits()),
                           Result, Args);
  }

  Expected<Value *> emitPrintf(IRBuilderBase &B,
                               SmallVector<Value *> Args) const override {
    adaptToGPU(B, Args);
    IRBuilder<> Builder(&*B.GetInsertPoint());
    return emitAMDGPUPrintfCall(Builder, Args, /*isBuffered=*/false);
  }

  /// At a trap, HIP would end the program before the report is read.
  void emitAbort(IRBuilderBase &B, bool) const override { B.CreateRetVoid(); }

  Error linkLibraries(Module &M) const override {
    if (Error E = linkLibrary(M, "ocml", OCMLPrefix))
      return E;
    return linkLibrary(M, "ockl", "__ockl_");
  }

  Error legalize(Module &M) const override {
    if (settings().OptLevel == 0)
      return Error::success();
    for (Function *Entry : kernelsOf(M)) {
      promotePrivateArrays(*Entry, *this);
      dropCoveredFences(*Entry);
      describeParameterPointers(*Entry);
      spareRegisters(*Entry, targetMachine());
    }
    runPasses(M, *this, "function(infer-address-spaces)");
    return Error::success();
  }

  Expected<std::vector<Binary>> assemble(Module &M) const override {
    if (Error E = checkCodeObjectVersion())
      return E;
    Expected<std::string> Object =
        device().ELFMachine ? generateDerivedObject(M) : generateObject(M);
    if (!Object)
      return Object.takeError();
    std::vector<std::string> Command = {LinkerPath, "-shared",
                                        "--no-undefined"};
    append_range(Command, settings().BackendOptions);
    Expected<std::string> Linked =
        runTool(std::move(Command), *Object, settings().Tools);
    if (!Linked)
      return Linked.takeError();
    if (device().ELFMachine)
      relabelAsEarlyCDNA3(*Linked, device());
    Binary Code = {format::ImageKind::HSACodeObject, std::move(*Linked)};
    if (Error E = readResourceUsage(Code.Bytes).moveInto(Code.Usage))
      return E;
    return std::vector<Binary>{std::move(Code)};
  }

private:
  /// ROCm's device libraries share a directory, and their control constants.
  std::string findLibrary(StringRef Name) const {
    std::string OCML = findOCML(settings().Tools);
    if (OCML.empty())
      return "";
    return findUnder(sys::path::parent_path(OCML).str(), {Name.str() + ".bc"});
  }

  Error linkLibrary(Module &M, StringRef Name, StringRef Prefix) const {
    const Function *Needed = findLibraryCall(M, Prefix);
    if (!Needed)
      return Error::success();
    std::string Path = findLibrary(Name);
    if (Path.empty() || settings().Tools.NoDeviceLibraries)
      return missingLibrary(*Needed, Prefix,
                            "ROCm's device library " + Name.str(),
                            "--rocm-path=", settings().Tools);
    if (Error E = linkOCML(M, Path, device(), codeObjectVersion()))
      return E;
    // The inliner refuses callees with other target features.
    stamp(M);
    return Error::success();
  }

  unsigned codeObjectVersion() const {
    if (unsigned Chosen = settings().CodeObjectVersion)
      return Chosen;
    return std::max(UsualCodeObjectVersion, device().MinCodeObjectVersion);
  }

  /// The code generator would abort.
  Error checkCodeObjectVersion() const {
    if (codeObjectVersion() >= device().MinCodeObjectVersion)
      return Error::success();
    return createStringError(
        StringRef(device().Arch) + " needs code object version " +
        Twine(device().MinCodeObjectVersion) +
        "; remove -mcode-object-version=" + Twine(codeObjectVersion()) +
        ", or name the processors themselves");
  }

  Expected<std::string> generateDerivedObject(Module &M) const {
    Expected<std::string> Assembly = generateAssembly(M);
    if (!Assembly)
      return Assembly.takeError();
    return runTool({AssemblerPath, "--filetype=obj",
                    "--triple=" + M.getTargetTriple().str(),
                    "--mcpu=" + std::string(device().Processor),
                    "--mattr=" + std::string(device().Features)},
                   forceCacheBitsOnStores(*Assembly), settings().Tools);
  }

  void stamp(Module &M) const override {
    Backend::stamp(M);
    M.setModuleFlag(Module::Error, "amdhsa_code_object_version",
                    100 * codeObjectVersion());
  }

  std::unique_ptr<WorkItemLowering>
  createLowering(IRBuilderBase &B, Function &Entry,
                 const KernelProperties &Kernel) const override {
    return std::make_unique<AMDGCNLowering>(B, Entry, Kernel, *this);
  }

  void annotate(Function &Entry,
                const KernelProperties &Kernel) const override {
    const GroupSize &Size = Kernel.RequiredGroupSize;
    uint32_t Items = Size[0] * Size[1] * Size[2];
    Entry.setVisibility(GlobalValue::ProtectedVisibility);
    Entry.addFnAttr("amdgpu-flat-work-group-size",
                    formatv("{0},{1}", Items ? Items : 1,
                            Items ? Items : format::MaxWorkGroupSize)
                        .str());
    Entry.addFnAttr("uniform-work-group-size", "true");
  }
};

} // namespace

std::unique_ptr<Backend>
scythe::createAMDGCNBackend(const BuildSettings &Settings) {
  return std::make_unique<AMDGCNBackend>(Settings);
}
