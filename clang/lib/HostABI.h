//===- HostABI.h - A device pass follows the host's ABI ---------*- C++ -*-===//

#ifndef SCYTHE_HOSTABI_H
#define SCYTHE_HOSTABI_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Makes a device pass read the source as the host's does, so that both give a
/// type the same bytes and a kernel the same name. Call it before parsing.
void adoptHostABI(clang::CompilerInstance &Compiler);

/// MinGW's <windows.h> defines those that __has_builtin denies. In a device
/// pass that is all of the host's, though Clang declares them.
void hideMicrosoftBuiltins(clang::CompilerInstance &Compiler);

/// Takes out of the pass's IR what only the host's linker and processor know.
void dropHostConventions(const clang::CompilerInstance &Compiler,
                         llvm::Module &M);

} // namespace scythe

#endif
