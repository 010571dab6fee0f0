//===- LayoutSummary.cpp - What all passes must see alike in a kernel -----===//

#include "Summaries.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>

using namespace clang;
using namespace scythe;

namespace {

class Summarizer {
public:
  explicit Summarizer(const ASTContext &Context) : Context(Context) {}

  /// \p Offset is in bits.
  void add(QualType Type, const std::string &Name, uint64_t Offset);
  void addMembers(const CXXRecordDecl &Class, const std::string &Name,
                  uint64_t Offset);

  std::vector<std::string> Phrases;
  struct Pointer {
    std::string Name;
    uint64_t Offset;
    QualType Pointee;
  };
  std::vector<Pointer> Pointees;

private:
  void addLambdasNamedBy(const DeclContext *Scope);
  void addLambdasNamedBy(ArrayRef<TemplateArgument> Arguments);

  const ASTContext &Context;
  llvm::SmallPtrSet<const DeclContext *, 16> Named;
};

} // namespace

void Summarizer::addLambdasNamedBy(ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Pack)
      addLambdasNamedBy(Argument.pack_elements());
    else if (Argument.getKind() == TemplateArgument::Type)
      addLambdasNamedBy(
          Argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl());
  }
}

void Summarizer::addLambdasNamedBy(const DeclContext *Scope) {
  for (; Scope && Named.insert(Scope).second; Scope = Scope->getParent()) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
        Class && Class->isLambda())
      Phrases.push_back(
          llvm::formatv("the lambda of line {0}",
                        Context.getSourceManager().getPresumedLineNumber(
                            Class->getBeginLoc())));
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      addLambdasNamedBy(Class->getTemplateArgs().asArray());
    if (const auto *F = dyn_cast<FunctionDecl>(Scope);
        F && F->getTemplateSpecializationArgs())
      addLambdasNamedBy(F->getTemplateSpecializationArgs()->asArray());
  }
}

static StringRef nameOf(const LambdaCapture &Capture) {
  return Capture.capturesVariable() ? Capture.getCapturedVar()->getName()
                                    : "this";
}

void Summarizer::addMembers(const CXXRecordDecl &Class, const std::string &Name,
                            uint64_t Offset) {
  addLambdasNamedBy(&Class);
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Specifier : Class.bases())
    if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
        !Specifier.isVirtual())
      addMembers(*Base, Name,
                 Offset + Context.toBits(Layout.getBaseClassOffset(Base)));

  for (const FieldDecl *Field : Class.fields()) {
    unsigned Index = Field->getFieldIndex();
    std::string Path =
        (Name + (Name.empty() ? "" : ".") +
         (Class.isLambda() ? nameOf(Class.captures_begin()[Index])
                           : Field->getName()))
            .str();
    uint64_t Start = Offset + Layout.getFieldOffset(Index);
    if (Field->isBitField())
      Phrases.push_back(llvm::formatv("'{0}' as {1} bits at bit {2}", Path,
                                      Field->getBitWidthValue(), Start));
    else
      add(Field->getType(), Path, Start);
  }
}

void Summarizer::add(QualType Type, const std::string &Name, uint64_t Offset) {
  QualType Element = Context.getBaseElementType(Type);
  if (const auto *Vector = Element->getAs<VectorType>())
    Element = Vector->getElementType();
  StringRef Kind = "integer";
  if (const CXXRecordDecl *Class = Element->getAsCXXRecordDecl()) {
    addMembers(*Class, Name, Offset);
    Kind = "class";
  } else if (Element->isPointerType()) {
    Pointees.push_back({"(*" + Name + ")", Offset, Element->getPointeeType()});
    Kind = "pointer";
  } else if (Element->isFloatingType() && Context.getTypeSize(Element) > 16) {
    // Hosts often keep the smaller ones in integers.
    Kind = "floating-point";
  }
  Phrases.push_back(llvm::formatv(
      "'{0}' as {1} bytes of {2} data at offset {3}", Name,
      Context.getTypeSizeInChars(Type).getQuantity(), Kind,
      Context.toCharUnitsFromBits(static_cast<int64_t>(Offset)).getQuantity()));
}

CaptureLayout scythe::summarizeLayout(
    const KernelEntry &Kernel,
    llvm::function_ref<bool(const CXXRecordDecl &)> IsAccessed) {
  const CXXRecordDecl &Object = Kernel.functionObject();
  const ASTContext &Context = Object.getASTContext();
  const CXXRecordDecl &Body = *Kernel.body()->getAsCXXRecordDecl();

  // The user's part first, under the names that the user knows.
  Summarizer Captures(Context);
  Captures.addMembers(Object, "", 0);
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Body);
  for (const FieldDecl *Field : Body.fields())
    if (unsigned Index = Field->getFieldIndex())
      Captures.add(Field->getType(), Field->getNameAsString(),
                   Layout.getFieldOffset(Index));
  Captures.Phrases.push_back(llvm::formatv(
      "{0} bytes of captures aligned to {1}", Layout.getSize().getQuantity(),
      Layout.getAlignment().getQuantity()));

  CaptureLayout Result = {std::move(Captures.Phrases), {}};
  llvm::SmallPtrSet<const CXXRecordDecl *, 16> Seen;
  std::deque<std::pair<std::string, Summarizer::Pointer>> Work;
  for (const Summarizer::Pointer &Each : Captures.Pointees)
    Work.emplace_back(std::to_string(Each.Offset), Each);
  for (; !Work.empty(); Work.pop_front()) {
    const auto &[Key, Pointer] = Work.front();
    QualType Type = Pointer.Pointee;
    const CXXRecordDecl *Class =
        Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Type->isIncompleteType() || Type->isFunctionType() ||
        (Class && !IsAccessed(*Class)) || (Class && !Seen.insert(Class).second))
      continue;
    Summarizer Pointee(Context);
    Pointee.add(Type, Pointer.Name, 0);
    Result.Pointees[Key] = std::move(Pointee.Phrases);
    for (const Summarizer::Pointer &Each : Pointee.Pointees)
      Work.emplace_back(Key + "/" + std::to_string(Each.Offset), Each);
  }
  return Result;
}
