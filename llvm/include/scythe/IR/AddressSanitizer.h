//===- AddressSanitizer.h - -fsanitize=address in kernels -------*- C++ -*-===//
//
// Objects hold no instrumentation, only attributes. One parse serves every
// target, so Clang's own attribute is on all their functions, and the driver
// adds another to the CPU's.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_ADDRESSSANITIZER_H
#define SCYTHE_IR_ADDRESSSANITIZER_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace llvm {
class Function;
class IRBuilderBase;
class Module;
class Value;
} // namespace llvm

namespace scythe {

/// The driver's attributes: one that asks for checks, and one for each option.
inline constexpr llvm::StringLiteral ASanAttribute = "scythe-asan";
inline constexpr llvm::StringLiteral ASanRecoversAttribute =
    "scythe-asan-recovers";
inline constexpr llvm::StringLiteral ASanScopesAttribute = "scythe-asan-scopes";

/// The least gap between two variables that share a block of memory.
inline constexpr uint64_t RedZoneBytes = 32;
/// The bytes that AddressSanitizer keeps one state for.
inline constexpr uint64_t ShadowGranule = 8;

/// Code that tests for the sanitizer may call its interface, as to poison an
/// arena. Other targets share that code, so in a kernel the calls do nothing.
void dropSanitizerCalls(llvm::Module &M);

/// Settles which accesses get checks, whatever is inlined where later on.
void chooseSanitizedCode(llvm::Module &M);
/// Valid after that.
bool isSanitized(const llvm::Function &F);

/// Makes the RedZoneBytes on each side of a variable inaccessible, until the
/// next launch. It starts at a multiple of ShadowGranule.
void emitRedZones(llvm::IRBuilderBase &B, llvm::Value *Variable, uint64_t Size);

} // namespace scythe

#endif
