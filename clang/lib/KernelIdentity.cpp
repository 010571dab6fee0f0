//===- KernelIdentity.cpp - Find, name and report kernels -----------------===//
//
// A launch site refers to its kernel's descriptor: a hidden symbol that only
// the link stage defines. Its name holds a hash of the kernel's source, so that
// one kernel can never be taken for another.
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "Pass.h"
#include "Summaries.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace scythe;

namespace {

class IdentityConsumer final : public ASTConsumer {
public:
  explicit IdentityConsumer(Pass &P) : P(P), Compiler(P.Compiler) {}

  void HandleTranslationUnit(ASTContext &Context) override;

private:
  KernelProperties propertiesOf(const KernelEntry &Entry) const;
  KernelDescription describe(const KernelEntry &Entry, StringRef Symbol) const;
  std::string descriptorName(const KernelEntry &Entry,
                             const KernelDescription &Kernel);
  StringRef fileHash();

  Pass &P;
  CompilerInstance &Compiler;
  std::string FileHash;
};

} // namespace

/// As DPC++ names it: a prefix joins the first name in the function's symbol.
static std::string freeFunctionName(const FunctionDecl &F) {
  constexpr StringRef Prefix = "__sycl_kernel_";
  ASTContext &Context = F.getASTContext();
  std::unique_ptr<MangleContext> Mangler(
      ItaniumMangleContext::create(Context, Context.getDiagnostics()));
  if (!Mangler->shouldMangleCXXName(&F))
    return (Prefix + F.getName()).str();

  std::string Symbol;
  llvm::raw_string_ostream OS(Symbol);
  Mangler->mangleCXXName(&F, OS);
  StringRef Start = StringRef(Symbol).take_until(llvm::isDigit);
  StringRef Rest = StringRef(Symbol).drop_front(Start.size());
  size_t Length = 0;
  Rest.consumeInteger(10, Length);
  return (Start + Twine(Length + Prefix.size()) + Prefix + Rest).str();
}

/// \p Arguments has a base class for each.
static std::vector<format::ParameterRecord>
findParameters(const CXXRecordDecl &Arguments) {
  const ASTContext &Context = Arguments.getASTContext();
  std::vector<format::ParameterRecord> Parameters;
  for (const CXXBaseSpecifier &Base : Arguments.bases()) {
    CharUnits Offset =
        Context.getASTRecordLayout(&Arguments)
            .getBaseClassOffset(Base.getType()->getAsCXXRecordDecl());
    CharUnits Size = Context.getTypeSizeInChars(Base.getType());
    Parameters.push_back({static_cast<uint64_t>(Offset.getQuantity()),
                          static_cast<uint64_t>(Size.getQuantity())});
  }
  return Parameters;
}

static bool holdsLocalAccessor(QualType Type) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class)
    return false;
  if (isLocalAccessor(*Class))
    return true;
  return llvm::any_of(Class->bases(),
                      [](const CXXBaseSpecifier &Base) {
                        return holdsLocalAccessor(Base.getType());
                      }) ||
         llvm::any_of(Class->fields(), [](const FieldDecl *Field) {
           return holdsLocalAccessor(Field->getType());
         });
}

static std::string displayName(const KernelEntry &Entry, StringRef Location) {
  const CXXRecordDecl &Object = Entry.functionObject();
  const ASTContext &Context = Object.getASTContext();
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  if (const FunctionDecl *F = Entry.freeFunction()) {
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    F->getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
    OS << '(';
    llvm::interleaveComma(F->parameters(), OS, [&](const ParmVarDecl *Each) {
      Each->getType().print(OS, Policy);
    });
    return Name + ")";
  }
  if (!Entry.isUnnamed())
    return Entry.name().getAsString(Policy);
  if (Object.isLambda())
    return ("lambda at " + Location).str();
  return QualType(Context.getCanonicalTagType(&Object)).getAsString(Policy);
}

StringRef IdentityConsumer::fileHash() {
  if (FileHash.empty())
    FileHash = P.hashFile();
  return FileHash;
}

std::string IdentityConsumer::descriptorName(const KernelEntry &Entry,
                                             const KernelDescription &Kernel) {
  // A file that only declares a free function must come to the same name.
  std::string Text;
  if (!Entry.freeFunction())
    Text = Kernel.Body + summarizeMembers(Entry);
  // The body's type also tells the kind, and the template arguments that a
  // kernel's name may leave out.
  std::string Type = mangle(Compiler.getASTContext(), Entry.body());
  std::string Size = llvm::utostr(Kernel.Properties.ObjectSize);
  return (DescriptorPrefix + Kernel.Symbol + "_" +
          hashParts(
              {Text, Type, Size, Entry.isLocalToFile() ? fileHash() : ""}))
      .str();
}

KernelProperties
IdentityConsumer::propertiesOf(const KernelEntry &Entry) const {
  const ASTContext &Context = Compiler.getASTContext();
  KernelProperties Result;
  Result.Location = P.lineOf(Entry.source().getBegin()).str();
  Result.DisplayName = displayName(Entry, Result.Location);
  Result.Source = P.mappedPath(P.sourceName());
  Result.Kind = Entry.kind();
  Result.Dimensions = Entry.dimensions();
  Result.ObjectSize = Context.getTypeSizeInChars(Entry.body()).getQuantity();
  Result.ObjectAlignment =
      Context.getTypeAlignInChars(Entry.body()).getQuantity();
  Result.IDsFitInInt =
      Compiler.getPreprocessor().isMacroDefined(NarrowIDsMacro) ||
      P.Notes.Uses.count(NarrowIDsMacro) != 0;
  return Result;
}

KernelDescription IdentityConsumer::describe(const KernelEntry &Entry,
                                             StringRef Symbol) const {
  ASTContext &Context = Compiler.getASTContext();
  KernelDescription Kernel;
  Kernel.Symbol = Symbol;
  Kernel.Properties = propertiesOf(Entry);
  // A device pass narrows this, once it knows what its code accesses.
  Kernel.Layout =
      summarizeLayout(Entry, [](const CXXRecordDecl &) { return true; });
  Kernel.IsShared = Entry.hasSharedName();
  Kernel.HasNoLocalAccessor = !holdsLocalAccessor(Entry.body());
  if (std::string Body = summarizeBody(Entry); !Body.empty())
    Kernel.Body = hashParts({Body});
  if (const FunctionDecl *F = Entry.freeFunction()) {
    Kernel.Name = freeFunctionName(*F);
    Kernel.Parameters = findParameters(Entry.functionObject());
  } else {
    Kernel.Name = mangle(Context, Entry.nameOrFunctionObject());
  }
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

  VarDecl *Global =
      declareHiddenVariable(Context, Symbol, Reference->getType());
  Global->setIsUsed();
  Reference->setDecl(Global);
}

/// Makes get_kernel_id() find this file's kernels through their descriptors.
/// The runtime searches for the others by name, which is sound only if the name
/// means the same in every file.
static void bindKernelNames(const Pass &P) {
  const auto *Template = dyn_cast_if_present<FunctionTemplateDecl>(
      P.lookUp("sycl::detail::named_descriptor"));
  if (!Template || Template->specializations().empty())
    return;
  llvm::DenseMap<QualType, Stmt *> LaunchSites;
  for (const KernelEntry &Entry : P.Kernels)
    LaunchSites.try_emplace(Entry.nameOrFunctionObject().getCanonicalType(),
                            Entry.launchSite());

  for (FunctionDecl *Query : Template->specializations()) {
    if (!Query->hasBody())
      continue;
    QualType Name = Query->getTemplateSpecializationArgs()->get(0).getAsType();
    if (Stmt *Site = LaunchSites.lookup(Name.getCanonicalType()))
      Query->setBody(Site);
    else if (!Query->isExternallyVisible()) {
      const CXXRecordDecl *Class = Name->getAsCXXRecordDecl();
      P.error(Class ? Class->getLocation() : Query->getLocation(),
              "the id of kernel '" +
                  Name.getAsString(Query->getASTContext().getPrintingPolicy()) +
                  "' is asked for, but this file launches no kernel of that "
                  "name, and no other file can");
    }
  }
}

void IdentityConsumer::HandleTranslationUnit(ASTContext &Context) {
  if (Context.getDiagnostics().hasErrorOccurred())
    return;

  // A copy, since reading from a precompiled header can add to the map.
  std::vector<std::pair<std::string, KernelEntry>> Found;
  for (const auto &[Name, Info] : llvm::to_vector(Context.SYCLKernels))
    if (std::optional<KernelEntry> Entry =
            KernelEntry::of(*Info.getKernelEntryPointDecl());
        Entry && Entry->launchSite())
      Found.emplace_back(Info.GetKernelName(), *Entry);
  // Errors then come in the order of the lines.
  llvm::sort(Found, [&](const auto &A, const auto &B) {
    auto Key = [&](const auto &Each) {
      SourceLine Where = P.lineOf(Each.second.source().getBegin());
      return std::tuple(Where.File, Where.Line, StringRef(Each.first));
    };
    return Key(A) < Key(B);
  });

  bool NeedsNames =
      !Compiler.getPreprocessor().isMacroDefined("__SYCL_UNNAMED_LAMBDA__");
  for (const auto &[Symbol, Entry] : Found) {
    KernelDescription Kernel = describe(Entry, Symbol);
    checkCaptures(P, Entry, Kernel.Properties.DisplayName);
    if (NeedsNames && Entry.isUnnamed() && Entry.functionObject().isLambda())
      P.error(Entry.source().getBegin(),
              "this kernel has no name; give it one, as in "
              "parallel_for<class K>, or remove -fno-sycl-unnamed-lambda");
    if (Context.getLangOpts().SYCLIsHost) {
      Kernel.Descriptor = descriptorName(Entry, Kernel);
      redirectDescriptor(Context, *Entry.launchSite(), Kernel.Descriptor);
    }
    P.Kernels.push_back(Entry);
    P.Report.Kernels.push_back(std::move(Kernel));
  }
  if (Context.getLangOpts().SYCLIsHost)
    bindKernelNames(P);
}

std::unique_ptr<ASTConsumer> scythe::createKernelIdentityConsumer(Pass &P) {
  return std::make_unique<IdentityConsumer>(P);
}
