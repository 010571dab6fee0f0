//===- WorkItemFunction.h - One work-item's code ----------------*- C++ -*-===//
//
// On the CPU, a kernel first becomes a function that runs one work-item, with
// its ids as parameters. The entry then calls it in loops, and inlines it.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_CPU_WORKITEMFUNCTION_H
#define SCYTHE_TARGET_CPU_WORKITEMFUNCTION_H

#include "scythe/IR/Kernel.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class LoadInst;
} // namespace llvm

namespace scythe::cpu {

/// The parameters of a work-item function. It returns the number of the region
/// that the work-item runs next, or Finished.
enum ItemParameter : uint8_t {
  HeaderParameter,
  ObjectParameter,
  LocalMemoryParameter,
  ScratchParameter,
  /// An i32 for each lane: what it gives to the next shuffle, and what it gave
  /// to the last. A lane that is absent or has finished gives 0.
  SentParameter,
  ReceivedParameter,
  /// For each axis.
  GroupIDParameter,
  LocalIDParameter = GroupIDParameter + format::NumAxes,
  LinearLocalIDParameter = LocalIDParameter + format::NumAxes,
  RegionParameter,
  NumItemParameters,
};

/// No barrier leads to the first region, so its number is free for this.
inline constexpr unsigned Finished = 0;

/// Scratch memory holds a flag for each work-item, then the kernel's static
/// local memory, then what work-items keep across barriers.
inline constexpr uint64_t FinishedFlagBytes = format::MaxWorkGroupSize;

/// Otherwise each work-item is a group of its own. A partitioned kernel has
/// groups if it states their size.
inline bool hasGroups(const KernelProperties &Kernel) {
  return Kernel.Kind == KernelKind::NDRange ||
         (Kernel.Kind == KernelKind::Partitioned &&
          Kernel.RequiredGroupSize[0] != 0);
}

/// Replaces \p Kernel. The only primitives left in the result are barriers.
llvm::Function &createWorkItemFunction(llvm::Function &Kernel,
                                       const KernelProperties &Properties,
                                       unsigned SubGroupSize);

/// Whether it reads the header or the function object. Neither changes while
/// the kernel runs.
bool readsLaunch(const llvm::LoadInst &Load);

/// Says as much of the first two parameters of \p F, so that loads of captures
/// and sizes leave loops.
void describeInputs(llvm::Function &F, const KernelProperties &Kernel);

/// The code from the kernel's start, or from a barrier, up to the next
/// barriers.
struct Region {
  bool FollowsSubGroupBarrier = false;
  llvm::SmallVector<unsigned, 2> Successors;
  bool CanFinish = false;
};

struct SplitKernel {
  llvm::SmallVector<Region> Regions;
  uint64_t ScratchSize = 0;
  /// Some work-items may return while others go on to a barrier. Their flags
  /// must then be zero when the group starts.
  bool TracksFinishedItems = false;

  /// Whether a sub-group barrier comes before or after the region.
  bool runsBySubGroup(unsigned Number) const;
};

/// Makes \p Item run the one region that its RegionParameter names, and keep in
/// scratch memory what lives from one region to another.
llvm::Expected<SplitKernel> splitAtBarriers(llvm::Function &Item,
                                            uint64_t StaticLocalBytes,
                                            bool Optimizes);

/// Defines a nameless format::CPUEntry that runs \p Item for each work-item.
/// \p Wide is empty, or has for each region its vectorised form or null.
llvm::Function &createLoops(llvm::Function &Item,
                            const KernelProperties &Properties,
                            const SplitKernel &Split, unsigned SubGroupSize,
                            llvm::ArrayRef<llvm::Function *> Wide);

/// The same with scalar loops, as the kernel's own symbol.
llvm::Function &createEntry(llvm::Function &Item,
                            const KernelProperties &Properties,
                            const SplitKernel &Split, unsigned SubGroupSize);

} // namespace scythe::cpu

#endif
