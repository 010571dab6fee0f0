//===- HostABI.cpp - A device pass follows the host's ABI -----------------===//

#include "HostABI.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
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

/// SPIR-V with C's calling convention, since Microsoft's ABI puts a function's
/// convention in its name and has no letter for SPIR-V's own.
class MicrosoftSPIRV final : public TargetInfo {
public:
  explicit MicrosoftSPIRV(const TargetInfo &SPIRV)
      : TargetInfo(SPIRV), SPIRV(&SPIRV) {}

  BuiltinVaListKind getBuiltinVaListKind() const override {
    return CharPtrBuiltinVaList;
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

void scythe::adoptHostABI(CompilerInstance &Compiler) {
  TargetInfo &Device = Compiler.getTarget();
  // The CPU target has no auxiliary one: it is the host's.
  const TargetInfo *Host = Compiler.getAuxTarget();
  // Sizes and alignments. Clang copies them for CUDA, but not for SYCL.
  if (Host)
    (Device.*&TargetAccess::copyAuxTarget)(Host);
  if (!(Host ? *Host : Device).getTriple().isOSWindows())
    return;

  // A kernel needs the bodies of an imported class's inline members.
  Compiler.getLangOpts().DllExportInlines = false;
  // MinGW's inline maths is x87 assembly, or computes a float as a double.
  Compiler.getPreprocessorOpts().addMacroDef("__CRT__NO_INLINE");
  if (Host) {
    adoptWindowsRules(Device, *Host);
    ignoreCallingConventions(Compiler);
  }
  if (Device.getTriple().isSPIRV() && Device.getCXXABI().isMicrosoft())
    Compiler.setTarget(new MicrosoftSPIRV(Device));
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
    if (F.isIntrinsic() || F.getCallingConv() != llvm::CallingConv::C)
      continue;
    F.setCallingConv(llvm::CallingConv::SPIR_FUNC);
    for (llvm::User *User : F.users())
      if (auto *Call = dyn_cast<llvm::CallBase>(User))
        Call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
}

void scythe::dropHostConventions(const CompilerInstance &Compiler,
                                 llvm::Module &M) {
  if (!M.getTargetTriple().isOSWindows())
    return;
  M.setTargetTriple(llvm::Triple(Compiler.getTargetOpts().Triple));
  if (M.getTargetTriple().isSPIRV())
    restoreSPIRVConvention(M);
  for (llvm::GlobalValue &Global : M.global_values()) {
    Global.setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
    if (Global.hasAvailableExternallyLinkage())
      Global.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
  }
  for (StringRef Name : {"llvm.dependent-libraries", "llvm.linker.options"})
    if (llvm::NamedMDNode *Libraries = M.getNamedMetadata(Name))
      Libraries->eraseFromParent();
}
