//===- CodeGen.h - LLVM's optimiser and code generator ----------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CODEGEN_H
#define SCYTHE_TARGET_CODEGEN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
class Triple;
} // namespace llvm

namespace scythe {

class Backend;

/// Call once, before any thread makes a target machine.
void initializeTargets();

/// For position-independent code.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(const llvm::Triple &Triple, llvm::StringRef CPU,
                    llvm::StringRef Features, unsigned OptLevel);

/// What Clang runs at that level.
std::string standardPipeline(unsigned OptLevel);

using FunctionFilter = llvm::function_ref<bool(const llvm::Function &)>;

/// Runs LLVM's passes, named as for `opt -passes`. Those on functions and on
/// loops leave out a function that \p Skips.
void runPasses(llvm::Module &M, const Backend &Target, llvm::StringRef Passes,
               FunctionFilter Skips = nullptr);
/// For a pass with options that its name cannot hold.
void runPasses(llvm::Module &M, const Backend &Target,
               llvm::ModulePassManager Passes);
void runFunctionPasses(llvm::ArrayRef<llvm::Function *> Functions,
                       const Backend &Target, llvm::StringRef Passes);

/// \p OmittedPass is the ID of one that the code generator must not run.
llvm::Expected<std::string> generateCode(llvm::Module &M,
                                         llvm::TargetMachine &Machine,
                                         llvm::CodeGenFileType Type,
                                         const void *OmittedPass = nullptr);

std::string writeBitcode(const llvm::Module &M);

} // namespace scythe

#endif
