//===- SPIRVBackend.cpp - OpenCL devices: SPIR-V --------------------------===//

#include "../Backends.h"
#include "../GridBackend.h"
#include "../Printf.h"
#include "../VendorTools.h"
#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static constexpr unsigned LocalMemoryArgument = 2;

static constexpr StringLiteral ShuffleBuiltin =
    "__spirv_GroupNonUniformShuffle";

static constexpr const char *CodeGenerator = SCYTHE_LLVM_BIN_DIR "/llc";

/// No module needs it, as formats are in constant memory. But the code
/// generator looks a format's type up in the wrong function, and may insist.
static const char RelaxedPrintf[] =
    "SPV_EXT_relaxed_printf_string_address_space";

/// They let a driver see that neighbouring work-items, with `int` indices,
/// access neighbouring elements. A module names only those that it uses.
static const char IndexExtensions[] =
    "+SPV_KHR_no_integer_wrap_decoration,+SPV_KHR_expect_assume";

static void removeExtension(std::string &Code, StringRef Name) {
  constexpr uint32_t OpExtension = 10;
  size_t Words = 2 + Name.size() / 4;
  std::string Instruction(4 * Words, '\0');
  support::endian::write32le(Instruction.data(), Words << 16 | OpExtension);
  copy(Name, Instruction.begin() + 4);
  if (size_t Start = Code.find(Instruction); Start != std::string::npos)
    Code.erase(Start, Instruction.size());
}

/// If 64 bits are native, InstCombine turns the arithmetic of `int` indices
/// into shifts of 64 bits. That loses the promise of no overflow, and a driver
/// then gathers what it could load as a vector.
static void forgetNativeIntegers(Module &M) {
  SmallVector<StringRef> Parts;
  StringRef(M.getDataLayoutStr()).split(Parts, '-');
  erase_if(Parts, [](StringRef Part) { return Part.starts_with("n8"); });
  M.setDataLayout(join(Parts, "-"));
}

namespace {

class SPIRVLowering final : public WorkItemLowering {
public:
  using WorkItemLowering::WorkItemLowering;

  /// A CPU's driver turns a bound on its own global id into the end of its
  /// loop. Any other test, even on a sum with that id, masks every access.
  Value *isInRange() override {
    SmallVector<Value *> Bounds;
    for (unsigned Axis : seq(Kernel.Dimensions)) {
      Value *First = firstID(Axis);
      Value *Remaining = B.CreateSub(Header.range(Axis), First);
      Bounds.push_back(
          B.CreateICmpULT(query("get_global_id", Axis), Remaining));
    }
    return B.CreateAnd(Bounds);
  }

private:
  Value *query(StringRef Name, unsigned Axis) {
    return emitPureBuiltin(B, Name, B.getInt64Ty(), B.getInt32(Axis),
                           /*Unsigned=*/true);
  }

  /// Unless told this of its own id, a driver fears that an `int` made from it
  /// wraps between neighbours, and gathers what it could load as a vector.
  Value *fittingInt(Value *ID) {
    B.CreateAssumption(B.CreateICmpULE(ID, B.getInt64(INT32_MAX)));
    return ID;
  }

  Value *hardwareLocalID(unsigned Axis) override {
    return fittingInt(query("get_local_id", Axis));
  }

  Value *hardwareGroupID(unsigned Axis) override {
    return query("get_group_id", Axis);
  }

  /// Where this piece of a launch starts, which is always within the range.
  Value *firstID(unsigned Axis) {
    if (IsTuned)
      return B.getInt64(0);
    Value *Group = Header.firstGroup(Axis);
    // A range's groups may be longer than the header's sizes are said to be.
    return mulInRange(Group, Kernel.Kind == KernelKind::Range
                                 ? query("get_local_size", Axis)
                                 : localSize(Axis));
  }

  /// CPU drivers vectorise on the global id.
  Value *globalID(unsigned Axis) override {
    if (IsTuned)
      return fittingInt(query("get_global_id", Axis));
    Value *First = firstID(Axis);
    return addInRange(First, query("get_global_id", Axis));
  }

  /// How work-items form sub-groups is the driver's choice.
  Value *subGroupQuery(WorkItemPrimitive Query) override {
    auto Ask = [&](StringRef Name) {
      return emitPureBuiltin(B, Name, B.getInt32Ty(), {});
    };
    switch (Query) {
    case WorkItemPrimitive::SubGroupID:
      return Ask("get_sub_group_id");
    case WorkItemPrimitive::SubGroupCount:
      return Ask("get_num_sub_groups");
    case WorkItemPrimitive::SubGroupLocalID:
      return Ask("get_sub_group_local_id");
    case WorkItemPrimitive::SubGroupSize:
      return Ask("get_sub_group_size");
    default:
      return Ask("get_max_sub_group_size");
    }
  }

  Value *localMemory() override { return Entry.getArg(LocalMemoryArgument); }
  void groupBarrier() override { emitBarrier(B, Scope::Workgroup); }
  void subGroupBarrier() override { emitBarrier(B, Scope::Subgroup); }

  Value *shuffle(Value *V, Value *Lane) override {
    return emitBuiltin(B, ShuffleBuiltin, V->getType(),
                       {B.getInt32(Scope::Subgroup), V, Lane},
                       /*Unsigned=*/true);
  }

  /// A sum of each lane's bit, since SPIR-V's own ballot needs an extension.
  Value *ballot(Value *Predicate) override {
    Value *Lane = subGroupQuery(WorkItemPrimitive::SubGroupLocalID);
    Value *Vote = B.CreateZExt(Predicate, B.getInt64Ty());
    Value *Bit = B.CreateShl(Vote, B.CreateZExt(Lane, B.getInt64Ty()));
    return emitBuiltin(B, "sub_group_reduce_add", B.getInt64Ty(), Bit,
                       /*Unsigned=*/true);
  }

  Value *combine(Value *Bits, const Collective &What) override {
    Value *Result = emitCollective(B, Bits, What);
    // SPIR-V's group operations order no memory.
    if (What.Scope == MemoryScope::WorkGroup)
      groupBarrier();
    return Result;
  }
};

class SPIRVBackend final : public GridBackend {
public:
  explicit SPIRVBackend(const BuildSettings &Settings)
      : GridBackend(Settings, {Attribute::ByVal, spirv::Private, spirv::Global,
                               spirv::Local}) {}

  bool canCombine(const Collective &What) const override {
    return hasCollective(What);
  }

  bool needsNarrowIDs() const override { return true; }

  Value *emitAtomic(IRBuilderBase &B,
                    const AtomicOperation &Op) const override {
    return spirv::emitAtomic(B, Op);
  }

  Value *emitMath(IRBuilderBase &B, StringRef Name, Type *Result,
                  ArrayRef<Value *> Args) const override {
    if (Args.back()->getType()->isPointerTy())
      return emitBuiltin(B, Name, Result, Args);
    return emitPureBuiltin(B, Name == "powi" ? "pown" : Name, Result, Args);
  }

  Expected<Value *> emitPrintf(IRBuilderBase &B,
                               SmallVector<Value *> Args) const override {
    std::optional<std::string> Format = simplifyFormat(B, Args, "l");
    if (!Format)
      return errorIn(*B.GetInsertPoint(),
                     "gives printf a format that is not a string literal, "
                     "which SPIR-V kernels cannot; write a call for each "
                     "format");
    return spirv::emitPrintf(B, *Format, ArrayRef(Args).drop_front());
  }

  void emitAbort(IRBuilderBase &B, bool) const override { B.CreateRetVoid(); }

  /// The driver optimises for its device. Loop passes here would only hide the
  /// kernel's shape from it, and make IR that the code generator refuses.
  void optimize(Module &M) const override {
    runPasses(M, *this,
              settings().OptLevel == 0
                  ? "globaldce"
                  : "function(sroa,early-cse<memssa>,simplifycfg,adce),"
                    "globaldce");
  }

  std::vector<std::string> vendorFiles() const override {
    return {CodeGenerator};
  }

  Error legalize(Module &M) const override { return spirv::legalize(M, *this); }

  Expected<std::vector<Binary>> assemble(Module &M) const override {
    // The lowest version that has what the module uses reaches most drivers.
    bool Shuffles = any_of(M, [](const Function &F) {
      return F.getName().contains(ShuffleBuiltin);
    });
    Triple Versioned = M.getTargetTriple();
    Versioned.setArchName(Shuffles ? "spirv64v1.3" : "spirv64v1.2");
    M.setTargetTriple(Versioned);

    // The code generator leaves state in static variables, which corrupts the
    // next module. So each gets a process of its own.
    std::string Bitcode = writeBitcode(M);
    Expected<std::string> Code = runTool(
        {CodeGenerator, "-O0", "-filetype=obj", "--disable-symbolication",
         std::string("--spirv-ext=") + IndexExtensions + ",+" + RelaxedPrintf},
        Bitcode, settings().Tools);
    if (!Code)
      return Code.takeError();
    removeExtension(*Code, RelaxedPrintf);
    return std::vector<Binary>{{format::ImageKind::SPIRV, std::move(*Code),
                                join(settings().BackendOptions, " ")}};
  }

private:
  /// Across a call, the code generator can infer the wrong type for a pointer,
  /// and Intel's CPU driver can corrupt a small struct. So no call is left.
  void stamp(Module &M) const override {
    Backend::stamp(M);
    forgetNativeIntegers(M);
    for (Function &F : M) {
      if (F.isDeclaration() || isKernel(F))
        continue;
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U))
          Call->removeFnAttr(Attribute::NoInline);
      F.removeFnAttr(Attribute::OptimizeNone);
      F.removeFnAttr(Attribute::NoInline);
      F.addFnAttr(Attribute::AlwaysInline);
    }
  }

  std::unique_ptr<WorkItemLowering>
  createLowering(IRBuilderBase &B, Function &Entry,
                 const KernelProperties &Kernel) const override {
    return std::make_unique<SPIRVLowering>(B, Entry, Kernel,
                                           /*SubGroupSize=*/0);
  }

  void annotate(Function &Entry,
                const KernelProperties &Kernel) const override {
    LLVMContext &Context = Entry.getContext();
    // The driver allocates local memory, and would align it for bytes.
    Entry.getArg(LocalMemoryArgument)
        ->addAttr(Attribute::getWithAlignment(Context,
                                              Align(format::BlockAlignment)));
    if (!Kernel.RequiredSubGroupSize)
      return;
    Metadata *Size = ConstantAsMetadata::get(ConstantInt::get(
        Type::getInt32Ty(Context), Kernel.RequiredSubGroupSize));
    Entry.setMetadata("intel_reqd_sub_group_size", MDNode::get(Context, Size));
  }
};

} // namespace

std::unique_ptr<Backend>
scythe::createSPIRVBackend(const BuildSettings &Settings) {
  return std::make_unique<SPIRVBackend>(Settings);
}
