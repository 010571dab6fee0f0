//===- Kernel.h - Kernels in IR ---------------------------------*- C++ -*-===//
//
// A kernel is known by its calling convention, never by its name. What the
// front end and the link stage know about it travels as function attributes, so
// that each pass can run alone on a file.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_KERNEL_H
#define SCYTHE_IR_KERNEL_H

#include "scythe/Format/KernelABI.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe {

using format::KernelKind;

llvm::StringRef kernelKindName(KernelKind Kind);
std::optional<KernelKind> parseKernelKind(llvm::StringRef Name);

bool isKernel(const llvm::Function &F);
llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &M);

struct KernelProperties {
  /// For messages.
  std::string DisplayName;
  KernelKind Kind = KernelKind::SingleTask;
  unsigned Dimensions = 1;
  uint64_t ObjectSize = 1;
  uint64_t ObjectAlignment = 1;
  /// 0 if the kernel states none.
  unsigned RequiredSubGroupSize = 0;

  static KernelProperties of(const llvm::Function &Kernel);
  void attachTo(llvm::Function &Kernel) const;

  /// How many axes its work-groups extend along.
  unsigned groupAxes() const;
};

/// "kernel 'K'" or "function 'f(int)'", for messages.
std::string describe(const llvm::Function &F);

/// An error about \p F, worded "kernel 'K' " + \p Problem.
llvm::Error errorIn(const llvm::Function &F, const llvm::Twine &Problem);

/// Set on a CPU entry: the bytes that it keeps in scratch memory.
inline constexpr llvm::StringLiteral ScratchSizeAttribute =
    "scythe-scratch-size";

/// The annotation that the front end makes of [[sycl::reqd_sub_group_size]].
inline constexpr llvm::StringLiteral SubGroupSizeAnnotation =
    "sycl.reqd_sub_group_size";

} // namespace scythe

#endif
