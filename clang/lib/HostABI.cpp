//===- HostABI.cpp - A device pass follows the host's ABI -----------------===//

#include "HostABI.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace scythe;

namespace {

struct TargetAccess : TargetInfo {
  using TargetInfo::copyAuxTarget;
  using TargetInfo::HasMicrosoftRecordLayout;
  using TargetInfo::TheCXXABI;
};

/// SPIR-V with C's calling convention. The AST is then that of other targets,
/// and Microsoft's ABI, which has no letter for SPIR-V's own convention, can
/// name its functions.
class PlainSPIRV final : public TargetInfo {
public:
  explicit PlainSPIRV(const TargetInfo &SPIRV)
      : TargetInfo(SPIRV), SPIRV(&SPIRV) {}

  BuiltinVaListKind getBuiltinVaListKind() const override {
    return getCXXABI().isMicrosoft() ? CharPtrBuiltinVaList
                                     : SPIRV->getBuiltinVaListKind();
  }
  bool checkArithmeticFenceSupported() const override {
    return SPIRV->checkArithmeticFenceSupported();
  }
  void getTargetDefines(const LangOptions &Options,
                        MacroBuilder &Builder) const override {
    SPIRV->getTargetDefines(Options, Builder);
  }
  SmallVector<Builtin::InfosShard> getTargetBuiltins() const override {
    return SPIRV->getTargetBuiltins();
  }
  bool hasFeature(StringRef Name) const override {
    return SPIRV->hasFeature(Name);
  }
  bool hasBitIntType() const override { return SPIRV->hasBitIntType(); }
  bool hasInt128Type() const override { return SPIRV->hasInt128Type(); }
  bool useFP16ConversionIntrinsics() const override {
    return SPIRV->useFP16ConversionIntrinsics();
  }
  std::optional<unsigned> getDWARFAddressSpace(unsigned Space) const override {
    return SPIRV->getDWARFAddressSpace(Space);
  }
  bool validateAsmConstraint(const char *&Name,
                             ConstraintInfo &Info) const override {
    return SPIRV->validateAsmConstraint(Name, Info);
  }
  std::string_view getClobbers() const override { return ""; }

private:
  ArrayRef<const char *> getGCCRegNames() const override { return {}; }
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }

  IntrusiveRefCntPtr<const TargetInfo> SPIRV;
};

} // namespace

/// Clang decides by the system how bit-fields and enumerations are laid out,
/// and by the C++ ABI all the rest, with the numbers of lambdas and local
/// classes.
static void adoptWindowsRules(TargetInfo &Device, const TargetInfo &Host) {
  auto &Triple = const_cast<llvm::Triple &>(Device.getTriple());
  Triple.setOS(Host.getTriple().getOS());
  Triple.setEnvironment(Host.getTriple().getEnvironment());
  Device.*&TargetAccess::TheCXXABI = Host.getCXXABI();
  Device.*&TargetAccess::HasMicrosoftRecordLayout =
      Host.hasMicrosoftRecordLayout();
}

/// These all mean the default on 64-bit Windows. SPIR-V takes them for its own
/// convention, which a variadic function such as printf cannot have.
static void ignoreCallingConventions(CompilerInstance &Compiler) {
  PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  for (StringRef Name : {"cdecl", "stdcall", "fastcall", "thiscall"}) {
    for (StringRef Prefix : {"_", "__"}) {
      Options.addMacroUndef((Prefix + Name).str());
      Options.addMacroDef((Prefix + Name + "=").str());
    }
  }
  // Libraries overload on this one, so it must still make another type. The
  // attribute does so on every target, and has no other effect in a kernel.
  Options.addMacroDef("__vectorcall=__attribute__((cfi_unchecked_callee))");
  for (diag::kind Warning : {diag::warn_cconv_unsupported,
                             diag::warn_cast_discards_cfi_unchecked_callee})
    Compiler.getDiagnostics().setSeverity(Warning, diag::Severity::Ignored, {});
}

/// They are std::hardware_destructive_interference_size and its sibling, by
/// which programs align their types.
static void adoptInterferenceSizes(PreprocessorOptions &Options,
                                   const TargetInfo &Host) {
  auto [Destructive, Constructive] = Host.hardwareInterferenceSizes();
  for (auto [Name, Size] : {std::pair("__GCC_DESTRUCTIVE_SIZE", Destructive),
                            std::pair("__GCC_CONSTRUCTIVE_SIZE", Constructive)})
    Options.Macros.insert(
        Options.Macros.begin(),
        {{Name, true}, {(Name + Twine('=') + Twine(Size)).str(), false}});
}

void scythe::adoptHostABI(CompilerInstance &Compiler) {
  TargetInfo &Device = Compiler.getTarget();
  // The CPU target has no auxiliary one: it is the host's.
  const TargetInfo *Host = Compiler.getAuxTarget();
  if (Host) {
    // Sizes and alignments. Clang copies them for CUDA, but not for SYCL.
    (Device.*&TargetAccess::copyAuxTarget)(Host);
    if (Device.hardwareInterferenceSizes() != Host->hardwareInterferenceSizes())
      adoptInterferenceSizes(Compiler.getPreprocessorOpts(), *Host);
  }
  if ((Host ? *Host : Device).getTriple().isOSWindows()) {
    // A kernel needs the bodies of an imported class's inline members.
    Compiler.getLangOpts().DllExportInlines = false;
    // MinGW's inline maths is x87 assembly, or computes a float as a double.
    Compiler.getPreprocessorOpts().addMacroDef("__CRT__NO_INLINE");
    if (Host) {
      adoptWindowsRules(Device, *Host);
      ignoreCallingConventions(Compiler);
    }
  }
  if (Device.getTriple().isSPIRV())
    Compiler.setTarget(new PlainSPIRV(Device));
}

void scythe::hideMicrosoftBuiltins(CompilerInstance &Compiler) {
  const TargetInfo *Host = Compiler.getAuxTarget();
  if (!Host || Host == &Compiler.getTarget() ||
      !Host->getTriple().isOSCygMing())
    return;
  IdentifierTable &Names = Compiler.getPreprocessor().getIdentifierTable();
  for (const Builtin::InfosShard &Shard : Host->getTargetBuiltins())
    for (const Builtin::Info &Each : Shard.Infos)
      if (Each.Langs & MS_LANG)
        Names.get(Each.getName(Shard)).clearBuiltinID();
}

static void restoreSPIRVConvention(llvm::Module &M) {
  for (llvm::Function &F : M) {
    if (!F.isIntrinsic() && F.getCallingConv() == llvm::CallingConv::C)
      F.setCallingConv(llvm::CallingConv::SPIR_FUNC);
    for (llvm::Instruction &I : llvm::instructions(F))
      if (auto *Call = dyn_cast<llvm::CallBase>(&I);
          Call && !Call->getIntrinsicID() && !Call->isInlineAsm() &&
          Call->getCallingConv() == llvm::CallingConv::C)
        Call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
}

void scythe::dropHostConventions(const CompilerInstance &Compiler,
                                 llvm::Module &M) {
  if (M.getTargetTriple().isSPIRV())
    restoreSPIRVConvention(M);
  if (!M.getTargetTriple().isOSWindows())
    return;
  M.setTargetTriple(llvm::Triple(Compiler.getTargetOpts().Triple));
  for (llvm::GlobalValue &Global : M.global_values()) {
    Global.setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
    if (Global.hasAvailableExternallyLinkage())
      Global.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  }
  for (StringRef Name : {"llvm.dependent-libraries", "llvm.linker.options"})
    if (llvm::NamedMDNode *Libraries = M.getNamedMetadata(Name))
      Libraries->eraseFromParent();
}
