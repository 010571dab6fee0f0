//===- AMDGCNBackend.cpp - AMD GPUs: HSA code objects ---------------------===//

#include "../Backends.h"
#include "../GridBackend.h"
#include "../VendorTools.h"
#include "OCML.h"

#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetOptions.h"

using namespace llvm;
using namespace scythe;

/// LLVM's default, 6, would need a newer ROCm for no gain.
static constexpr unsigned CodeObjectVersion = CodeObjectVersionKind::COV_5;

static StringRef syncScope(MemoryScope Scope) {
  static constexpr StringLiteral Names[] = {"singlethread", "wavefront",
                                            "workgroup", "agent", ""};
  return Names[static_cast<unsigned>(Scope)];
}

namespace {

class AMDGCNLowering final : public WorkItemLowering {
public:
  using WorkItemLowering::WorkItemLowering;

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

  Value *localMemory() override {
    return getDynamicSharedMemory(*B.GetInsertBlock()->getModule(),
                                  AMDGPUAS::LOCAL_ADDRESS);
  }

  /// The barrier instructions order no memory by themselves.
  void fencedBarrier(Intrinsic::ID Barrier, MemoryScope Scope) {
    SyncScope::ID ID = B.getContext().getOrInsertSyncScopeID(syncScope(Scope));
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
    Value *ByteAddress = B.CreateShl(Lane, 2);
    return B.CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute, {ByteAddress, V});
  }
};

class AMDGCNBackend final : public GridBackend {
public:
  explicit AMDGCNBackend(const BuildSettings &Settings)
      : GridBackend(Settings, {Attribute::ByRef, AMDGPUAS::CONSTANT_ADDRESS,
                               AMDGPUAS::GLOBAL_ADDRESS, std::nullopt}) {}

  Error checkToolkit() const override {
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

  Value *emitAtomic(IRBuilderBase &B,
                    const AtomicOperation &Op) const override {
    return Op.emitInstruction(B, syncScope(Op.Scope));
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

  Error linkLibraries(Module &M) const override {
    const Function *Needed = findLibraryCall(M, OCMLPrefix);
    if (!Needed)
      return Error::success();
    std::string Path = findOCML(settings().Tools);
    if (Path.empty() || settings().Tools.NoDeviceLibraries)
      return missingLibrary(*Needed, OCMLPrefix, "ROCm's device library ocml",
                            "--rocm-path=", settings().Tools);
    if (Error E = linkOCML(M, Path, device(), CodeObjectVersion))
      return E;
    // The inliner refuses callees with other target features.
    stamp(M);
    return Error::success();
  }

  Expected<std::vector<Binary>> assemble(Module &M) const override {
    Expected<std::string> Object = generateObject(M);
    if (!Object)
      return Object.takeError();
    std::vector<std::string> Command = {SCYTHE_LLVM_BIN_DIR "/ld.lld",
                                        "-shared", "--no-undefined"};
    append_range(Command, settings().BackendOptions);
    Expected<std::string> Linked =
        runTool(std::move(Command), *Object, settings().Tools);
    if (!Linked)
      return Linked.takeError();
    return std::vector<Binary>{
        {format::ImageKind::HSACodeObject, std::move(*Linked)}};
  }

private:
  void stamp(Module &M) const override {
    Backend::stamp(M);
    M.setModuleFlag(Module::Error, "amdhsa_code_object_version",
                    CodeObjectVersion);
  }

  std::unique_ptr<WorkItemLowering>
  createLowering(IRBuilderBase &B, Function &Entry,
                 const KernelProperties &Kernel) const override {
    return std::make_unique<AMDGCNLowering>(B, Entry, Kernel,
                                            subGroupSize(Kernel));
  }

  void annotate(Function &Entry, const KernelProperties &) const override {
    Entry.setVisibility(GlobalValue::ProtectedVisibility);
    Entry.addFnAttr("amdgpu-flat-work-group-size",
                    "1," + std::to_string(format::MaxWorkGroupSize));
    Entry.addFnAttr("uniform-work-group-size", "true");
  }
};

} // namespace

std::unique_ptr<Backend>
scythe::createAMDGCNBackend(const BuildSettings &Settings) {
  return std::make_unique<AMDGCNBackend>(Settings);
}
