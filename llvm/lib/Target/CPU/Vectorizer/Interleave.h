//===- Interleave.h - Private arrays, element by element --------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_INTERLEAVE_H
#define SCYTHE_TARGET_CPU_VECTORIZER_INTERLEAVE_H

#include <cstdint>
#include <optional>

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace scythe::cpu {

/// Multiplies every offset into \p Array by \p Copies, so that the same element
/// of that many work-items' arrays can lie side by side. The caller must then
/// replace \p Array. Returns the size of an element, or changes nothing unless
/// all accesses are in plain sight and of one size.
std::optional<uint64_t> interleave(llvm::AllocaInst &Array, unsigned Copies);

} // namespace scythe::cpu

#endif
