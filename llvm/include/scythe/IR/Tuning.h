//===- Tuning.h - A kernel's second, faster entry ---------------*- C++ -*-===//
//
// A tuned entry is a copy of a kernel that assumes things about its launch. The
// runtime checks them, and otherwise takes the kernel's general entry.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_TUNING_H
#define SCYTHE_IR_TUNING_H

#include "scythe/Format/ImageFormat.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// A format::TunedRecord.
struct Tuning {
  unsigned Items = 1;
  unsigned MinGroups = 0;
  std::vector<format::CapturedValue> Captures;

  /// None for a general entry.
  static std::optional<Tuning> of(const llvm::Function &Entry);
  void attachTo(llvm::Function &Entry) const;
};

std::string tunedSymbol(llvm::StringRef GeneralSymbol);

/// What the front end expects a kernel's function object to hold.
std::vector<format::CapturedValue> likelyCaptures(const llvm::Function &Kernel);
void setLikelyCaptures(llvm::Function &Kernel,
                       llvm::ArrayRef<format::CapturedValue> Captures);

} // namespace scythe

#endif
