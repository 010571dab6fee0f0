//===- Passes.h - The passes that all targets share -------------*- C++ -*-===//
//
// In the order in which they run: the first six end a device pass, and the link
// stage runs the rest. lib/ScythePasses.so offers each to `opt`.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TRANSFORMS_PASSES_H
#define SCYTHE_TRANSFORMS_PASSES_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

class Backend;

/// Removes the stores that point an object at its virtual table. Kernels may
/// have such objects, but make no virtual call.
void dropVirtualTables(llvm::Module &M);

/// Turns the C library's assert, printf, puts and putchar into Services.h's.
void redirectAssertAndPrintf(llvm::Module &M);

/// Removes all that neither a kernel nor another file can reach. Of the
/// functions, other files reach those that have ExternalAttribute.
void pruneToEntryPoints(llvm::Module &M);

/// Numbers the labels whose address is taken, and makes each `goto *` a switch.
void lowerComputedGotos(llvm::Module &M);

/// Turns the standard library's ways to fail into traps, and calls of memcpy
/// and its kin into intrinsics. Both checks below begin with it.
void replaceLibraryCalls(llvm::Module &M);

/// checkDeviceCode() for one file: it covers what other files may call, and
/// lets them define what is SYCL_EXTERNAL.
llvm::Error checkDeviceFile(llvm::Module &M);

/// Gives each kernel the sub-group size that the functions it reaches require.
llvm::Error applyKernelAttributes(llvm::Module &M);

/// Removes all that no kernel reaches, and makes the rest internal, apart from
/// weak definitions, which checkDeviceCode() refuses.
void pruneToKernels(llvm::Module &M);

/// Fails if a kernel needs something that no target could supply.
llvm::Error checkDeviceCode(llvm::Module &M);

/// Makes one work-item of each group run a hierarchical kernel's outer code,
/// and all of them its parallel regions.
llvm::Error lowerGroupScope(llvm::Module &M, const Backend &Target);

/// Gives each work_group_static local memory in the kernels that use it.
llvm::Error lowerWorkGroupStatics(llvm::Module &M, const Backend &Target);

/// Folds __scythe_runs_in_order and __scythe_can_combine, so that the code for
/// other targets takes neither memory nor time from here on.
llvm::Error answerQuestions(llvm::Module &M, const Backend &Target);

/// Lays out the local and private memory that a kernel's own code asks for.
llvm::Error allocateStaticMemory(llvm::Module &M, const Backend &Target);

/// Inlines into the kernels every function that leads to a work-item or atomic
/// primitive, since those need the kernel's parameters or constant operands.
llvm::Error inlinePrimitiveUsers(llvm::Module &M, const Backend &Target);

/// Adds a tuned entry (see Tuning.h) for each kernel that would gain from one.
llvm::Error tuneKernels(llvm::Module &M, const Backend &Target);

llvm::Error lowerPrintf(llvm::Module &M, const Backend &Target);

llvm::Error lowerAtomics(llvm::Module &M, const Backend &Target);

/// Gives kernels the ABI of KernelABI.h and lowers their work-item primitives.
llvm::Error lowerKernels(llvm::Module &M, const Backend &Target);

} // namespace scythe

#endif
