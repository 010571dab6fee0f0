//===- SourceLines.cpp - Where the user wrote it --------------------------===//

#include "scythe/IR/SourceLines.h"

#include "scythe/IR/Kernel.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace scythe;

/// !{!"file", i32 line, i32 column}
static constexpr StringLiteral LineKind = "scythe.line";

static MDNode *encode(LLVMContext &Context, const SourceLine &Where) {
  auto Number = [&](unsigned Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Value));
  };
  return MDNode::get(Context, {MDString::get(Context, Where.File),
                               Number(Where.Line), Number(Where.Column)});
}

static SourceLine decode(const MDNode *Node) {
  if (!Node)
    return {};
  auto Number = [&](unsigned Index) -> unsigned {
    return mdconst::extract<ConstantInt>(Node->getOperand(Index))
        ->getZExtValue();
  };
  return {cast<MDString>(Node->getOperand(0))->getString().str(), Number(1),
          Number(2)};
}

void scythe::setSourceLine(Instruction &I, const SourceLine &Where) {
  I.setMetadata(LineKind, encode(I.getContext(), Where));
}

void scythe::setSourceLine(Function &F, const SourceLine &Where) {
  F.setMetadata(LineKind, encode(F.getContext(), Where));
}

SourceLine scythe::sourceLineOf(const Instruction &I) {
  return decode(I.getMetadata(LineKind));
}

SourceLine scythe::sourceLineOf(const Function &F) {
  return isKernel(F) ? SourceLine::parse(KernelProperties::of(F).Location)
                     : decode(F.getMetadata(LineKind));
}

static std::string quotedName(const Function &F) {
  return "'" + demangle(F.getName()) + "'";
}

/// \p Where is in \p Innermost.
static Diagnostic trace(const Reach &Reached, const Function &Innermost,
                        SourceLine Where, const Twine &Problem) {
  const auto &Root = *cast<Function>(Reached.front().first);
  auto CallOf = [&](const Function *F) {
    return Reached.lookup(const_cast<Function *>(F));
  };

  SmallVector<const Function *> InLibrary;
  const Function *F = &Innermost;
  for (; !Where && F != &Root; F = CallOf(F)->getFunction()) {
    InLibrary.push_back(F);
    Where = sourceLineOf(*CallOf(F));
  }

  SourceLine OfRoot = sourceLineOf(Root);
  Diagnostic D = {
      {Where ? Where : OfRoot, (describe(Root) + " " + Problem).str()}};
  for (const Function *Callee : reverse(InLibrary))
    D.push_back({{},
                 (D.size() == 1 ? "this calls " : "which calls ") +
                     quotedName(*Callee)});
  for (; F != &Root; F = CallOf(F)->getFunction())
    if (SourceLine Call = sourceLineOf(*CallOf(F)))
      D.push_back({Call, quotedName(*F) + " is called here"});
  if (Where && OfRoot && OfRoot.str() != Where.str())
    D.push_back({OfRoot, describe(Root) + " is here"});
  return D;
}

Diagnostic scythe::traceCalls(const Reach &Reached, const Instruction &At,
                              const Twine &Problem) {
  return trace(Reached, *At.getFunction(), sourceLineOf(At), Problem);
}

Diagnostic scythe::traceCalls(const Reach &Reached, const Function &At,
                              const Twine &Problem) {
  return trace(Reached, At, sourceLineOf(At), Problem);
}
