//===- WideConversions.h - Floating point and wide integers -----*- C++ -*-===//

#ifndef SCYTHE_IR_WIDECONVERSIONS_H
#define SCYTHE_IR_WIDECONVERSIONS_H

namespace llvm {
class Instruction;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace scythe {

/// Code generators call a library to convert to or from an integer of over 64
/// bits, and GPUs have none. Returns what replaces \p I, or null if it is no
/// such conversion.
llvm::Value *expandWideConversion(llvm::IRBuilderBase &B, llvm::Instruction &I);

} // namespace scythe

#endif
