//===- WorkItemLowering.h - Work-item primitives ----------------*- C++ -*-===//
//
// A target supplies a work-item's place in the hardware's grid. All the other
// queries follow from that and the launch header, and are written here once.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_WORKITEMLOWERING_H
#define SCYTHE_TARGET_WORKITEMLOWERING_H

#include "scythe/IR/Kernel.h"
#include "scythe/IR/Primitives.h"
#include "scythe/IR/Tuning.h"

namespace scythe {

/// Loads from a format::LaunchHeader. All values are i64.
class LaunchHeaderReader {
public:
  LaunchHeaderReader(llvm::IRBuilderBase &B, llvm::Value *Header)
      : B(B), Header(Header) {}

  llvm::Value *range(unsigned Axis) const;
  /// For a range that fits in an int.
  llvm::Value *narrowRange(unsigned Axis) const;
  llvm::Value *offset(unsigned Axis) const;
  llvm::Value *firstGroup(unsigned Axis) const;
  llvm::Value *groupCount(unsigned Axis) const;
  llvm::Value *localSize(unsigned Axis) const;
  llvm::Value *sliceLength() const;
  llvm::Value *workspace(llvm::Type *PointerType) const;

private:
  llvm::LoadInst *load(llvm::Type *Ty, size_t Offset, unsigned Axis) const;

  llvm::IRBuilderBase &B;
  llvm::Value *Header;
};

class WorkItemLowering {
public:
  /// \p Entry's first parameters are the header and the function object.
  /// \p SubGroupSize is 0 if the target overrides the sub-group queries.
  WorkItemLowering(llvm::IRBuilderBase &B, llvm::Function &Entry,
                   const KernelProperties &Kernel, unsigned SubGroupSize)
      : B(B), Entry(Entry), Header(B, Entry.getArg(0)), Kernel(Kernel),
        SubGroupSize(SubGroupSize), IsTuned(Tuning::of(Entry)) {}
  virtual ~WorkItemLowering() = default;

  /// Replaces every call to a work-item primitive.
  void lowerCalls();

  /// Whether this work-item of a range kernel is not padding.
  virtual llvm::Value *isInRange();

protected:
  /// Ids and sizes are i64. Only axes that the kernel uses are asked for.
  virtual llvm::Value *hardwareLocalID(unsigned Axis) = 0;
  virtual llvm::Value *hardwareGroupID(unsigned Axis) = 0;
  /// In any address space.
  virtual llvm::Value *localMemory() = 0;
  virtual void groupBarrier() = 0;
  virtual void subGroupBarrier() = 0;
  virtual llvm::Value *shuffle(llvm::Value *V, llvm::Value *Lane) = 0;
  /// An integer of any width, with the i1 \p Predicate of each lane.
  virtual llvm::Value *ballot(llvm::Value *Predicate) = 0;
  /// Only what the back end canCombine(). The values are integers of that
  /// width.
  virtual llvm::Value *combine(llvm::Value *, const Collective &) {
    llvm_unreachable("the target has no such instruction");
  }

  /// The kernel's StaticLocalBytes. By default they are a variable in the
  /// address space of localMemory(), which the driver accounts for.
  virtual llvm::Value *staticLocalMemory();
  virtual llvm::Value *localSize(unsigned Axis);
  virtual llvm::Value *groupID(unsigned Axis);
  virtual llvm::Value *globalID(unsigned Axis);
  /// An i32.
  virtual llvm::Value *subGroupQuery(WorkItemPrimitive Query);
  /// How many work-items of a partitioned kernel share a run of consecutive
  /// iterations. Null for the whole group; otherwise a power of two.
  virtual llvm::Value *sliceWidth() { return nullptr; }

  llvm::Value *localID(unsigned Axis);
  llvm::Value *linearLocalID();
  llvm::Value *addInRange(llvm::Value *X, llvm::Value *Y);
  llvm::Value *mulInRange(llvm::Value *X, llvm::Value *Y);

  llvm::IRBuilderBase &B;
  llvm::Function &Entry;
  LaunchHeaderReader Header;
  const KernelProperties &Kernel;
  unsigned SubGroupSize;
  bool IsTuned;

private:
  llvm::Value *lower(WorkItemPrimitive Primitive, llvm::CallInst &Call);
  llvm::Value *range(unsigned Axis);
  /// Tells the optimiser of -fsycl-id-queries-fit-in-int.
  llvm::Value *narrowed(llvm::Value *Index);
  llvm::Value *axisQuery(WorkItemPrimitive Query, unsigned Axis);
  llvm::Value *sliceQuery(WorkItemPrimitive Query);

  llvm::GlobalVariable *StaticVariable = nullptr;
};

/// Moves the name, the body and the attributes of \p Kernel to \p Entry, and
/// erases \p Kernel.
void moveKernelBody(llvm::Function &Kernel, llvm::Function &Entry);

} // namespace scythe

#endif
