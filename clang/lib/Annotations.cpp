//===- Annotations.cpp - Attributes, as the headers encode them -----------===//

#include "Annotations.h"

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"

using namespace clang;
using namespace scythe;

static constexpr unsigned BitsPerSize = 20;

unsigned Annotation::rank() const {
  return Code >> (format::NumAxes * BitsPerSize);
}

GroupSize Annotation::sizes() const {
  GroupSize Sizes = {1, 1, 1};
  for (unsigned Axis : llvm::seq(rank()))
    Sizes[Axis] = (Code >> (Axis * BitsPerSize)) &
                  llvm::maskTrailingOnes<uint64_t>(BitsPerSize);
  return Sizes;
}

SmallVector<Annotation> scythe::annotationsOf(const FunctionDecl &F,
                                              StringRef Text) {
  SmallVector<Annotation> Found;
  for (const FunctionDecl *Declaration : F.redecls()) {
    for (const auto *A : Declaration->specific_attrs<AnnotateAttr>()) {
      if (A->getAnnotation() != Text)
        continue;
      SmallVector<uint64_t, 2> Values;
      for (const Expr *Argument : A->args())
        if (Expr::EvalResult Result;
            !Argument->isValueDependent() &&
            Argument->EvaluateAsInt(Result, F.getASTContext()))
          Values.push_back(Result.Val.getInt().getZExtValue());
      if (Values.size() == 2)
        Found.push_back({static_cast<Annotation::KindType>(Values[0]),
                         Values[1], A->getLocation()});
    }
  }
  return Found;
}
