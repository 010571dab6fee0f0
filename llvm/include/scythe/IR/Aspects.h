//===- Aspects.h - The optional features that code needs --------*- C++ -*-===//

#ifndef SCYTHE_IR_ASPECTS_H
#define SCYTHE_IR_ASPECTS_H

#include "scythe/IR/SourceLines.h"
#include "scythe/Target/DeviceTable.h"

#include <map>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Each aspect that the root of \p Reached uses or declares, anywhere in its
/// call graph, and what brought it in.
std::map<Aspect, Diagnostic> findAspects(const Reach &Reached);

/// For each function with [[sycl::device_has]], the aspects that it needs but
/// does not list.
std::vector<Diagnostic> findUndeclaredAspects(llvm::Module &M);

} // namespace scythe

#endif
