//===- LikelyCaptures.cpp - What a kernel will probably take --------------===//

#include "LikelyCaptures.h"

#include "Library.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace scythe;

using format::CapturedValue;

/// Looks through copies and variables to what first made the value of \p E.
/// The limit stops at a variable that is initialised with itself.
static const Expr *originOf(const Expr *E, unsigned Limit = 8) {
  if (!E || !Limit)
    return nullptr;
  E = E->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getConstructor()->isCopyOrMoveConstructor())
    return originOf(Copy->getArg(0), Limit - 1);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return originOf(Variable->getAnyInitializer(), Limit - 1);
  return E;
}

static std::optional<uint64_t> guessSize(const Expr *E, ASTContext &Context) {
  Expr::EvalResult Result;
  for (const Expr *Candidate : {E, originOf(E)})
    if (Candidate && !Candidate->isValueDependent() &&
        Candidate->EvaluateAsInt(Result, Context))
      return Result.Val.getInt().getLimitedValue();
  return std::nullopt;
}

/// A local accessor starts with its range, which its constructor takes first.
static void guessRows(const VarDecl &Accessor, uint64_t Offset,
                      std::vector<CapturedValue> &Guesses) {
  const auto *Made =
      dyn_cast_if_present<CXXConstructExpr>(originOf(Accessor.getInit()));
  if (!Made || !Made->getNumArgs())
    return;
  const auto *Range =
      dyn_cast_if_present<CXXConstructExpr>(originOf(Made->getArg(0)));
  for (unsigned D = 1; Range && D < Range->getNumArgs(); ++D)
    if (auto Size = guessSize(Range->getArg(D), Accessor.getASTContext()))
      Guesses.push_back({Offset + (D * sizeof(uint64_t)), *Size});
}

static void guessMembers(const CXXRecordDecl &Class, uint64_t Start,
                         std::vector<CapturedValue> &Guesses) {
  ASTContext &Context = Class.getASTContext();
  for (const FieldDecl *Field : Class.fields()) {
    const CXXRecordDecl *Member = Field->getType()->getAsCXXRecordDecl();
    if (!Member)
      continue;
    uint64_t Offset =
        Start + (Context.getFieldOffset(Field) / Context.getCharWidth());
    if (!isLocalAccessor(*Member))
      guessMembers(*Member, Offset, Guesses);
    else if (Class.isLambda())
      if (const LambdaCapture *Capture =
              Class.getCapture(Field->getFieldIndex());
          Capture->capturesVariable())
        if (const auto *Variable = dyn_cast<VarDecl>(Capture->getCapturedVar()))
          guessRows(*Variable, Offset, Guesses);
  }
}

std::vector<CapturedValue> scythe::guessCaptures(const KernelEntry &Kernel) {
  std::vector<CapturedValue> Guesses;
  if (Kernel.kind() == KernelKind::NDRange)
    guessMembers(*Kernel.body()->getAsCXXRecordDecl(), 0, Guesses);
  return Guesses;
}
