//===- DeviceGlobals.cpp - Variables of type device_global ----------------===//

#include "scythe/IR/DeviceGlobals.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Its value is the size.
static constexpr StringLiteral MarkAttribute = "scythe-device-global";
static constexpr StringLiteral SymbolAttribute = "scythe-host-symbol";
static constexpr StringLiteral ScopeAttribute = "scythe-host-scope";

void scythe::markDeviceGlobal(GlobalVariable &Variable, uint64_t Size) {
  Variable.addAttribute(MarkAttribute, utostr(Size));
}

bool scythe::isDeviceGlobal(const GlobalValue &Global) {
  const auto *Variable = dyn_cast<GlobalVariable>(&Global);
  return Variable && Variable->hasAttribute(MarkAttribute);
}

bool scythe::isExportedDeviceGlobal(const GlobalValue &Global) {
  return isDeviceGlobal(Global) && !Global.isDeclaration() &&
         !Global.isDiscardableIfUnused();
}

void scythe::bindToHost(GlobalVariable &Variable, StringRef Symbol,
                        HostVariable::ScopeKind Scope) {
  Variable.addAttribute(SymbolAttribute, Symbol);
  Variable.addAttribute(ScopeAttribute, utostr(Scope));
}

void scythe::dropDefinition(GlobalVariable &Variable) {
  Variable.setInitializer(nullptr);
  Variable.setComdat(nullptr);
  Variable.setLinkage(GlobalValue::ExternalLinkage);
}

static uint64_t readNumber(const GlobalVariable &Variable, StringRef Name) {
  uint64_t Number = 0;
  to_integer(Variable.getAttribute(Name).getValueAsString(), Number);
  return Number;
}

static std::string bytesOf(Constant &Value, uint64_t Size,
                           const DataLayout &Layout) {
  if (Value.isNullValue())
    return "";
  std::string Bytes(Size, '\0');
  Type *Byte = Type::getInt8Ty(Value.getContext());
  for (uint64_t Offset : seq(Size))
    if (const auto *Known = dyn_cast_if_present<ConstantInt>(
            ConstantFoldLoadFromConst(&Value, Byte, APInt(64, Offset), Layout)))
      Bytes[Offset] = static_cast<char>(Known->getZExtValue());
  return StringRef(Bytes).rtrim('\0').str();
}

HostVariable HostVariable::of(GlobalVariable &Variable) {
  const DataLayout &Layout = Variable.getDataLayout();
  HostVariable Result;
  Result.Symbol = Variable.getAttribute(SymbolAttribute).getValueAsString();
  Result.Scope = static_cast<ScopeKind>(readNumber(Variable, ScopeAttribute));
  Result.Size = readNumber(Variable, MarkAttribute);
  Result.Alignment = Variable.getAlign().valueOrOne().value();
  if (Variable.hasInitializer())
    Result.InitialValue =
        bytesOf(*Variable.getInitializer(), Result.Size, Layout);
  return Result;
}
