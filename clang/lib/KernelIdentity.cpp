//===- KernelIdentity.cpp - Find, name and report kernels -----------------===//
//
// A launch site refers to its kernel's descriptor: a hidden symbol that only
// the link stage defines. Its name holds a hash of the kernel's source, so that
// one kernel can never be taken for another.
//
//===----------------------------------------------------------------------===//

#include "Consumers.h"
#include "LayoutSummary.h"

#include "scythe/Object/KernelReport.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace clang;
using namespace scythe;

namespace {

/// An instance of sycl::detail::kernel_entry.
class KernelEntry {
public:
  static std::optional<KernelEntry> of(const FunctionDecl &EntryPoint) {
    const auto *Class =
        dyn_cast<ClassTemplateSpecializationDecl>(EntryPoint.getParent());
    if (!Class || Class->getSpecializedTemplate()->getQualifiedNameAsString() !=
                      "sycl::detail::kernel_entry")
      return std::nullopt;
    return KernelEntry(*Class);
  }

  QualType name() const { return argument(0).getAsType(); }
  QualType body() const { return argument(1).getAsType(); }
  KernelKind kind() const { return static_cast<KernelKind>(integer(2)); }
  unsigned dimensions() const { return integer(3); }

  bool isUnnamed() const {
    const CXXRecordDecl *Name = name()->getAsCXXRecordDecl();
    return Name &&
           Name->getQualifiedNameAsString() == "sycl::detail::unnamed_kernel";
  }

  /// Another file may have another kernel with the same spelling.
  bool isLocalToFile() const { return !Class->isExternallyVisible(); }

  /// The user's lambda or functor.
  const CXXRecordDecl &functionObject() const {
    const CXXRecordDecl *Body = body()->getAsCXXRecordDecl();
    const CXXRecordDecl *First =
        Body->field_empty()
            ? nullptr
            : Body->field_begin()->getType()->getAsCXXRecordDecl();
    return First ? *First : *Body;
  }

  /// The body of get(), or null if nothing launches the kernel.
  Stmt *launchSite() const {
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->getIdentifier() && Method->getName() == "get")
        return Method->getBody();
    return nullptr;
  }

private:
  explicit KernelEntry(const ClassTemplateSpecializationDecl &Class)
      : Class(&Class) {}

  const TemplateArgument &argument(unsigned Index) const {
    return Class->getTemplateArgs()[Index];
  }
  unsigned integer(unsigned Index) const {
    return argument(Index).getAsIntegral().getZExtValue();
  }

  const ClassTemplateSpecializationDecl *Class;
};

class IdentityConsumer final : public ASTConsumer {
public:
  IdentityConsumer(CompilerInstance &Compiler, StringRef ReportPath)
      : Compiler(Compiler), ReportPath(ReportPath) {}

  void HandleTranslationUnit(ASTContext &Context) override;

private:
  KernelDescription describe(const KernelEntry &Entry, StringRef Symbol) const;
  std::string descriptorName(const KernelEntry &Entry,
                             const KernelDescription &Kernel);
  StringRef fileHash();
  std::string mappedPath(StringRef Path) const;

  CompilerInstance &Compiler;
  StringRef ReportPath;
  std::string FileHash;
};

} // namespace

static std::string hash(ArrayRef<StringRef> Parts) {
  constexpr size_t HashBytes = 8;
  llvm::TruncatedBLAKE3<HashBytes> Hasher;
  for (StringRef Part : Parts) {
    Hasher.update(llvm::utostr(Part.size()) + ":");
    Hasher.update(Part);
  }
  return llvm::toHex(Hasher.final(), /*LowerCase=*/true);
}

static SourceRange sourceOf(const CXXRecordDecl &Object) {
  if (Object.isLambda())
    return {Object.getBeginLoc(), Object.getLambdaCallOperator()->getEndLoc()};
  const CXXRecordDecl *Pattern = Object.getTemplateInstantiationPattern();
  return (Pattern ? Pattern : &Object)->getSourceRange();
}

/// Follows -ffile-prefix-map, so that builds can be reproduced elsewhere.
std::string IdentityConsumer::mappedPath(StringRef Path) const {
  SmallString<128> Mapped(Path);
  Compiler.getLangOpts().remapPathPrefix(Mapped);
  return std::string(Mapped);
}

/// Of all that could make this compilation differ from another.
StringRef IdentityConsumer::fileHash() {
  if (!FileHash.empty())
    return FileHash;
  const SourceManager &Sources = Compiler.getSourceManager();
  const PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  std::string Main = mappedPath(Compiler.getFrontendOpts().Inputs[0].getFile());
  std::string Header = mappedPath(Options.ImplicitPCHInclude);
  const TargetOptions &Target = Compiler.getTargetOpts();
  SmallVector<StringRef> Parts = {Main, Header, Target.CPU};
  llvm::append_range(Parts, Target.FeaturesAsWritten);
  for (const auto &[Macro, IsUndefined] : Options.Macros)
    llvm::append_values(Parts, IsUndefined ? "-U" : "-D", Macro);
  for (unsigned Index : llvm::seq(Sources.local_sloc_entry_size())) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isFile() ||
        SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const SrcMgr::ContentCache &File = Entry.getFile().getContentCache();
    if (File.OrigEntry)
      Parts.push_back(File.getBufferDataIfLoaded().value_or(""));
  }
  FileHash = hash(Parts);
  return FileHash;
}

std::string IdentityConsumer::descriptorName(const KernelEntry &Entry,
                                             const KernelDescription &Kernel) {
  const SourceManager &Sources = Compiler.getSourceManager();
  StringRef Text = Lexer::getSourceText(
      Sources.getExpansionRange(sourceOf(Entry.functionObject())), Sources,
      Compiler.getLangOpts());
  // The body's type also tells the kind, and the template arguments that a
  // kernel's name may leave out.
  std::string Body;
  llvm::raw_string_ostream OS(Body);
  std::unique_ptr<MangleContext>(Compiler.getASTContext().createMangleContext())
      ->mangleCanonicalTypeName(Entry.body(), OS);
  std::string Size = llvm::utostr(Kernel.Properties.ObjectSize);
  return (DescriptorPrefix + Kernel.Symbol + "_" +
          hash({Text, Body, Size, Entry.isLocalToFile() ? fileHash() : ""}))
      .str();
}

KernelDescription IdentityConsumer::describe(const KernelEntry &Entry,
                                             StringRef Symbol) const {
  const ASTContext &Context = Compiler.getASTContext();
  const CXXRecordDecl &Object = Entry.functionObject();
  PresumedLoc Where =
      Context.getSourceManager().getPresumedLoc(sourceOf(Object).getBegin());

  KernelDescription Kernel;
  Kernel.Symbol = Symbol;
  Kernel.Location =
      mappedPath(Where.getFilename()) + ":" + llvm::utostr(Where.getLine());
  Kernel.Layout =
      hash({summarizeLayout(Context, *Entry.body()->getAsCXXRecordDecl())});

  KernelProperties &P = Kernel.Properties;
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  if (!Entry.isUnnamed())
    P.DisplayName = Entry.name().getAsString(Policy);
  else if (Object.isLambda())
    P.DisplayName = "lambda at " + Kernel.Location;
  else
    P.DisplayName =
        QualType(Context.getCanonicalTagType(&Object)).getAsString(Policy);
  P.Kind = Entry.kind();
  P.Dimensions = Entry.dimensions();
  P.ObjectSize = Context.getTypeSizeInChars(Entry.body()).getQuantity();
  P.ObjectAlignment = Context.getTypeAlignInChars(Entry.body()).getQuantity();
  return Kernel;
}

/// A member of a class with no linkage cannot be hidden, so references to it go
/// to a new global variable instead.
static void redirectDescriptor(ASTContext &Context, Stmt &S, StringRef Symbol) {
  for (Stmt *Child : S.children())
    if (Child)
      redirectDescriptor(Context, *Child, Symbol);
  auto *Reference = dyn_cast<DeclRefExpr>(&S);
  if (!Reference || !isa<VarDecl>(Reference->getDecl()))
    return;

  auto *Global = VarDecl::Create(Context, Context.getTranslationUnitDecl(), {},
                                 {}, &Context.Idents.get(Symbol),
                                 Reference->getType(), nullptr, SC_Extern);
  Global->addAttr(
      VisibilityAttr::CreateImplicit(Context, VisibilityAttr::Hidden));
  Global->addAttr(AsmLabelAttr::CreateImplicit(Context, Symbol));
  Global->setIsUsed();
  Reference->setDecl(Global);
}

void IdentityConsumer::HandleTranslationUnit(ASTContext &Context) {
  DiagnosticsEngine &Diags = Context.getDiagnostics();
  if (Diags.hasErrorOccurred())
    return;

  KernelReport Report;
  // Reading from a precompiled header can add to the map.
  for (const auto &[Name, Info] : llvm::to_vector(Context.SYCLKernels)) {
    std::optional<KernelEntry> Entry =
        KernelEntry::of(*Info.getKernelEntryPointDecl());
    Stmt *LaunchSite = Entry ? Entry->launchSite() : nullptr;
    if (!LaunchSite)
      continue;
    KernelDescription Kernel = describe(*Entry, Info.GetKernelName());
    if (Context.getLangOpts().SYCLIsHost) {
      Kernel.Descriptor = descriptorName(*Entry, Kernel);
      redirectDescriptor(Context, *LaunchSite, Kernel.Descriptor);
    }
    Report.push_back(std::move(Kernel));
  }

  llvm::sort(Report,
             [](const KernelDescription &A, const KernelDescription &B) {
               return A.Symbol < B.Symbol;
             });
  if (llvm::Error E = writeKernelReport(ReportPath, Report))
    Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << toString(std::move(E));
}

std::unique_ptr<ASTConsumer>
scythe::createKernelIdentityConsumer(CompilerInstance &Compiler,
                                     StringRef ReportPath) {
  return std::make_unique<IdentityConsumer>(Compiler, ReportPath);
}
