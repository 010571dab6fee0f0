//===- Tuning.cpp - A kernel's second, faster entry -----------------------===//

#include "scythe/IR/Tuning.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace scythe;

using format::CapturedValue;

static constexpr StringLiteral ItemsAttribute = "scythe-tuned-items";
static constexpr StringLiteral MinGroupsAttribute = "scythe-tuned-min-groups";
/// "offset=value,...". In a tuned entry they are certain.
static constexpr StringLiteral CapturesAttribute = "scythe-likely-captures";

std::optional<Tuning> Tuning::of(const Function &Entry) {
  if (!Entry.hasFnAttribute(ItemsAttribute))
    return std::nullopt;
  Tuning Result;
  Result.Items = Entry.getFnAttributeAsParsedInteger(ItemsAttribute);
  Result.MinGroups = Entry.getFnAttributeAsParsedInteger(MinGroupsAttribute);
  Result.Captures = likelyCaptures(Entry);
  return Result;
}

void Tuning::attachTo(Function &Entry) const {
  Entry.addFnAttr(ItemsAttribute, utostr(Items));
  Entry.addFnAttr(MinGroupsAttribute, utostr(MinGroups));
  setLikelyCaptures(Entry, Captures);
}

std::string scythe::tunedSymbol(StringRef GeneralSymbol) {
  return (GeneralSymbol + "$tuned").str();
}

std::vector<CapturedValue> scythe::likelyCaptures(const Function &Kernel) {
  std::vector<CapturedValue> Captures;
  for (StringRef Text : split(
           Kernel.getFnAttribute(CapturesAttribute).getValueAsString(), ',')) {
    auto [Offset, Value] = Text.split('=');
    CapturedValue Capture = {};
    if (to_integer(Offset, Capture.Offset) && to_integer(Value, Capture.Value))
      Captures.push_back(Capture);
  }
  return Captures;
}

void scythe::setLikelyCaptures(Function &Kernel,
                               ArrayRef<CapturedValue> Captures) {
  auto Spell = [](const CapturedValue &Capture) {
    return utostr(Capture.Offset) + "=" + utostr(Capture.Value);
  };
  if (Captures.empty())
    Kernel.removeFnAttr(CapturesAttribute);
  else
    Kernel.addFnAttr(CapturesAttribute, join(map_range(Captures, Spell), ","));
}
