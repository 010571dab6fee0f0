//===- GridBackend.h - Targets that run a grid of work-items ----*- C++ -*-===//
//
// What CUDA, HIP and OpenCL kernels have in common: their parameters, and the
// guard that masks the padding of a range.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_GRIDBACKEND_H
#define SCYTHE_TARGET_GRIDBACKEND_H

#include "WorkItemLowering.h"
#include "scythe/Target/Backend.h"

namespace scythe {

class GridBackend : public Backend {
public:
  llvm::Error lowerKernel(llvm::Function &Kernel) const final;

protected:
  /// How the target spells the parameters of KernelABI.h.
  struct ParameterConvention {
    /// ByVal or ByRef, and the address space that goes with it.
    llvm::Attribute::AttrKind Passing;
    unsigned ValueAddressSpace;
    unsigned GlobalAddressSpace;
    /// Set if local memory arrives as a parameter.
    std::optional<unsigned> LocalAddressSpace;
  };

  GridBackend(const BuildSettings &Settings, ParameterConvention Convention)
      : Backend(Settings), Convention(Convention) {}

  virtual std::unique_ptr<WorkItemLowering>
  createLowering(llvm::IRBuilderBase &B, llvm::Function &Entry,
                 const KernelProperties &Kernel) const = 0;
  /// Tells the code generator how the kernel is launched.
  virtual void annotate(llvm::Function &Entry,
                        const KernelProperties &Kernel) const = 0;

private:
  llvm::Function *declareEntry(llvm::Function &Kernel,
                               const KernelProperties &Properties) const;

  ParameterConvention Convention;
};

/// The dynamic shared memory of CUDA and HIP.
llvm::GlobalVariable *getDynamicSharedMemory(llvm::Module &M,
                                             unsigned AddressSpace);

/// Calls a function of a library that is linked in later.
llvm::CallInst *emitLibraryCall(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Args);

} // namespace scythe

#endif
