//===- Backend.h - The interface of a target --------------------*- C++ -*-===//
//
// Each folder of lib/Target implements this for families of the device table.
// The passes and the link stage know targets through it alone.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_BACKEND_H
#define SCYTHE_TARGET_BACKEND_H

#include "scythe/Format/ImageFormat.h"
#include "scythe/IR/Kernel.h"
#include "scythe/IR/Primitives.h"
#include "scythe/Target/BuildSettings.h"
#include "llvm/ADT/StringMap.h"

#include <memory>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace scythe {

/// Finished code, in its vendor's format. For the CPU, an object file.
struct Binary {
  format::ImageKind Kind;
  std::string Bytes;
  /// For the driver that compiles it when it is loaded.
  std::string BuildOptions = {};
  /// By the symbol of the kernel.
  llvm::StringMap<format::ResourceUsage> Usage = {};
};

class Backend {
public:
  /// \p Settings must outlive the back end.
  static std::unique_ptr<Backend> create(const BuildSettings &Settings);
  virtual ~Backend();

  const BuildSettings &settings() const { return Settings; }
  const Device &device() const { return *Settings.Dev; }

  /// 0 if the driver chooses it.
  unsigned subGroupSize(const KernelProperties &Kernel) const;
  bool passesObjectByPointer(const KernelProperties &Kernel) const;

  /// See scythe::checkSettings().
  virtual llvm::Error checkSettings() const { return llvm::Error::success(); }
  /// See scythe::findVendorFiles(). The cache notices a change in these alone.
  virtual std::vector<std::string> vendorFiles() const { return {}; }

  /// Makes \p M this device's, and creates the target machine.
  llvm::Error retarget(llvm::Module &M);
  llvm::TargetMachine &targetMachine() const { return *Machine; }

  /// Replaces \p Kernel, which has no parameters and holds all its calls to
  /// work-item primitives, by a function of the same name that follows
  /// KernelABI.h.
  virtual llvm::Error lowerKernel(llvm::Function &Kernel) const = 0;

  /// The answer to __scythe_runs_in_order().
  virtual bool runsWorkItemsInOrder() const { return false; }
  /// The answer to __scythe_can_combine().
  virtual bool canCombine(const Collective &) const { return false; }
  /// Whether code that makes an `int` of a global id is much slower unless the
  /// id is known to fit. Such kernels then get a tuned entry.
  virtual bool needsNarrowIDs() const { return false; }

  /// Returns the value that was in memory, or null for a store or a fence.
  virtual llvm::Value *emitAtomic(llvm::IRBuilderBase &B,
                                  const AtomicOperation &Op) const = 0;

  virtual bool hasCLibrary() const { return false; }
  /// Whether a call to this function of the C library can stay as it is.
  virtual bool keepsMathCall(llvm::StringRef) const { return false; }
  /// Computes the MathFunction called \p Name. An output argument points to an
  /// alloca.
  virtual llvm::Value *emitMath(llvm::IRBuilderBase &B, llvm::StringRef Name,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Args) const = 0;

  /// \p Args are those of PrintfService. By default, libsycl prints.
  virtual llvm::Expected<llvm::Value *>
  emitPrintf(llvm::IRBuilderBase &B,
             llvm::SmallVector<llvm::Value *> Args) const;

  /// Ends a kernel's block for a work-item that has failed. Unless it
  /// \p HasReported, another may still be writing the report. By default,
  /// libsycl aborts.
  virtual void emitAbort(llvm::IRBuilderBase &B, bool HasReported) const;

  /// Defines the functions that emitMath() declared, where that is our job.
  virtual llvm::Error linkLibraries(llvm::Module &) const {
    return llvm::Error::success();
  }

  /// By default, with LLVM's standard pipeline.
  virtual void optimize(llvm::Module &M) const;

  /// Rewrites what the code generator would refuse, get wrong or do poorly.
  virtual llvm::Error legalize(llvm::Module &) const {
    return llvm::Error::success();
  }

  /// Best first.
  virtual llvm::Expected<std::vector<Binary>>
  assemble(llvm::Module &M) const = 0;

protected:
  explicit Backend(const BuildSettings &Settings);

  /// Sets what the target wants on the module and on its functions.
  virtual void stamp(llvm::Module &M) const;

  /// See generateCode() for \p OmittedPass.
  llvm::Expected<std::string>
  generateAssembly(llvm::Module &M, const void *OmittedPass = nullptr) const;
  llvm::Expected<std::string> generateObject(llvm::Module &M) const;

private:
  const BuildSettings &Settings;
  std::unique_ptr<llvm::TargetMachine> Machine;
};

} // namespace scythe

#endif
