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
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <optional>

namespace llvm {
class Function;
class GlobalValue;
class Instruction;
class Module;
} // namespace llvm

namespace scythe {

using format::KernelKind;

llvm::StringRef kernelKindName(KernelKind Kind);
std::optional<KernelKind> parseKernelKind(llvm::StringRef Name);

bool isKernel(const llvm::GlobalValue &Global);
/// Whether it is a function that the kernels of other files may call.
bool isExported(const llvm::GlobalValue &Global);
llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &M);

/// The functions other than kernels that lead, through calls, to one of
/// \p Callees. Those may be null.
llvm::SetVector<llvm::Function *>
transitiveCallers(llvm::ArrayRef<llvm::Function *> Callees);

/// Inlines the functions that \p Selects picks, whatever their attributes,
/// until \p Kernel calls none.
void inlineInto(llvm::Function &Kernel,
                llvm::function_ref<bool(llvm::Function &)> Selects);

/// By axis. Zeroes stand for no size.
using GroupSize = std::array<uint32_t, format::NumAxes>;

struct KernelProperties {
  /// For messages.
  std::string DisplayName;
  /// "file:line" of the user's function object.
  std::string Location;
  /// The file that was compiled.
  std::string Source;
  KernelKind Kind = KernelKind::SingleTask;
  unsigned Dimensions = 1;
  uint64_t ObjectSize = 1;
  uint64_t ObjectAlignment = 1;
  /// 0 if the kernel states none.
  unsigned RequiredSubGroupSize = 0;
  GroupSize RequiredGroupSize = {};
  GroupSize GroupSizeHint = {};
  bool IDsFitInInt = false;
  /// The local memory that it takes for itself, apart from the launch's.
  uint64_t StaticLocalBytes = 0;

  static KernelProperties of(const llvm::Function &Kernel);
  void attachTo(llvm::Function &Kernel) const;

  /// How many axes its work-groups extend along.
  unsigned groupAxes() const;
  /// \p Size in SYCL's order of dimensions, as "{4, 16}".
  std::string show(const GroupSize &Size) const;
};

/// "kernel 'K'" or "function 'f(int)'", for messages.
std::string describe(const llvm::Function &F);

/// An error about \p F, worded "kernel 'K' " + \p Problem.
llvm::Error errorIn(const llvm::Function &F, const llvm::Twine &Problem);
/// The same, at the user's line for \p I if that is known.
llvm::Error errorIn(const llvm::Instruction &I, const llvm::Twine &Problem);

/// Set on a CPU entry: the bytes that it keeps in scratch memory.
inline constexpr llvm::StringLiteral ScratchSizeAttribute =
    "scythe-scratch-size";

/// Set on an entry that has the format::VariantFlags of these names.
inline constexpr llvm::StringLiteral PrefersLargeGroupsAttribute =
    "scythe-prefers-large-groups";
inline constexpr llvm::StringLiteral AwaitsEarlierKernelsAttribute =
    "scythe-awaits-earlier-kernels";

/// These may stand on any function, and hold for each kernel that reaches it:
/// [[sycl::reqd_sub_group_size]], and the AspectSet of [[sycl::device_has]].
inline constexpr llvm::StringLiteral SubGroupSizeAttribute =
    "scythe-sub-group-size";
inline constexpr llvm::StringLiteral DeviceHasAttribute = "scythe-device-has";

/// Set on a function that another file may define or call.
inline constexpr llvm::StringLiteral ExternalAttribute = "scythe-external";

} // namespace scythe

#endif
