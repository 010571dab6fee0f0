//===- Printf.cpp - Formats that every vendor's printf takes --------------===//

#include "Printf.h"

#include "scythe/IR/Services.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace scythe;

void scythe::promoteFloats(IRBuilderBase &B, MutableArrayRef<Value *> Args) {
  for (Value *&Arg : Args)
    if (Arg->getType()->isFloatingPointTy())
      Arg = B.CreateFPExt(Arg, B.getDoubleTy());
}

namespace {

/// What follows a '%'.
struct Conversion {
  std::string Flags;
  std::string Width;
  /// With its dot.
  std::string Precision;
  std::string Length;
  char Letter;

  /// Takes one from the front of \p Text.
  static std::optional<Conversion> consume(StringRef &Text);

  size_t numValues() const { return 1 + (Width == "*") + (Precision == ".*"); }
  std::string str() const {
    return "%" + Flags + Width + Precision + Length + Letter;
  }
};

class FormatRewriter {
public:
  FormatRewriter(IRBuilderBase &B, ArrayRef<Value *> Values,
                 StringRef For64Bits)
      : B(B), Remaining(Values), For64Bits(For64Bits) {}

  std::string rewrite(StringRef Format);
  ArrayRef<Value *> values() const { return Kept; }

private:
  std::string rewrite(Conversion C);
  std::optional<int64_t> takeIfConstant();
  Value *fitInteger(Conversion &C, Value *V) const;

  IRBuilderBase &B;
  ArrayRef<Value *> Remaining;
  StringRef For64Bits;
  SmallVector<Value *> Kept;
};

} // namespace

std::optional<Conversion> Conversion::consume(StringRef &Text) {
  static const Regex Syntax("^([-+ #0]*)(\\*|[0-9]*)(\\.\\*|\\.[0-9]*)?"
                            "(hh|h|ll|l|j|z|t)?([diouxXcspaAeEfFgG])");
  SmallVector<StringRef> Parts;
  if (!Syntax.match(Text, &Parts))
    return std::nullopt;
  Text = Text.drop_front(Parts[0].size());
  return Conversion{Parts[1].str(), Parts[2].str(), Parts[3].str(),
                    Parts[4].str(), Parts[5].front()};
}

/// As a part of a format. \p C must have no '*'.
static std::string formatLiteral(const Conversion &C, StringRef Literal) {
  if (!C.Precision.empty()) {
    size_t Limit = 0;
    to_integer(StringRef(C.Precision).drop_front(), Limit, 10);
    Literal = Literal.take_front(Limit);
  }
  size_t Width = 0;
  to_integer(C.Width, Width, 10);
  std::string Padding(Width - std::min(Width, Literal.size()), ' ');
  std::string Text = join(split(Literal, '%'), "%%");
  return is_contained(C.Flags, '-') ? Text + Padding : Padding + Text;
}

/// For a '*'. Any other value is passed on.
std::optional<int64_t> FormatRewriter::takeIfConstant() {
  Value *V = Remaining.consume_front();
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getSExtValue();
  Kept.push_back(V);
  return std::nullopt;
}

/// The value's type tells its width, since `long` differs between hosts.
Value *FormatRewriter::fitInteger(Conversion &C, Value *V) const {
  if (StringRef(C.Length).starts_with("h"))
    V = B.CreateIntCast(B.CreateTrunc(V, B.getIntNTy(C.Length == "h" ? 16 : 8)),
                        B.getInt32Ty(),
                        /*isSigned=*/C.Letter == 'd' || C.Letter == 'i');
  C.Length = V->getType()->isIntegerTy(64) ? For64Bits : "";
  return V;
}

std::string FormatRewriter::rewrite(Conversion C) {
  if (C.Width == "*")
    if (std::optional<int64_t> Width = takeIfConstant()) {
      C.Flags += *Width < 0 ? "-" : "";
      C.Width = *Width ? utostr(std::abs(*Width)) : "";
    }
  if (C.Precision == ".*")
    if (std::optional<int64_t> Precision = takeIfConstant())
      C.Precision = *Precision < 0 ? "" : "." + itostr(*Precision);

  Value *V = Remaining.consume_front();
  Type *Ty = V->getType();
  if (StringRef Literal; C.Letter == 's' && C.Length.empty() &&
                         C.numValues() == 1 && Ty->isPointerTy() &&
                         getConstantStringInfo(V, Literal))
    return formatLiteral(C, Literal);
  if (Ty->isIntegerTy() && StringRef("diouxX").contains(C.Letter))
    V = fitInteger(C, V);
  else if (Ty->isFloatingPointTy())
    C.Length.clear();
  Kept.push_back(V);
  return C.str();
}

std::string FormatRewriter::rewrite(StringRef Format) {
  std::string Result;
  while (true) {
    StringRef Plain = Format.take_until([](char C) { return C == '%'; });
    Result += Plain;
    Format = Format.drop_front(Plain.size());
    if (Format.consume_front("%%")) {
      Result += "%%";
      continue;
    }
    StringRef Rest = Format.substr(1);
    std::optional<Conversion> C = Conversion::consume(Rest);
    if (!C || C->numValues() > Remaining.size())
      break;
    Result += rewrite(*C);
    Format = Rest;
  }
  // The vendor makes what it can of anything else.
  if (!Format.empty())
    append_range(Kept, Remaining);
  return Result + Format.str();
}

std::optional<std::string>
scythe::simplifyFormat(IRBuilderBase &B, SmallVectorImpl<Value *> &Args,
                       StringRef For64Bits) {
  StringRef Format;
  if (!getConstantStringInfo(Args[0], Format))
    return std::nullopt;
  FormatRewriter Rewriter(B, ArrayRef(Args).drop_front(), For64Bits);
  std::string Simple = Rewriter.rewrite(Format);
  Args.truncate(1);
  append_range(Args, Rewriter.values());
  return Simple;
}

void scythe::adaptToGPU(IRBuilderBase &B, SmallVectorImpl<Value *> &Args) {
  if (std::optional<std::string> Format = simplifyFormat(B, Args, "ll"))
    Args[0] = createString(*B.GetInsertBlock()->getModule(), *Format,
                           Args[0]->getType());
  promoteFloats(B, Args);
}
