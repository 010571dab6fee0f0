//===- SideCompiler.h - A second compiler in one pass -----------*- C++ -*-===//

#ifndef SCYTHE_SIDECOMPILER_H
#define SCYTHE_SIDECOMPILER_H

#include <memory>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace scythe {

/// It has a copy of \p Options, counts its diagnostics but prints none, and
/// writes no file beside its output.
std::unique_ptr<clang::CompilerInstance>
createSideCompiler(const clang::CompilerInvocation &Options);

/// Gives it a target and a preprocessor, as a pass has before it reads its
/// input. False if the options are wrong.
bool createPreprocessor(clang::CompilerInstance &Compiler);

/// Tells that preprocessor of the built-ins, of which there are thousands.
void declareBuiltins(clang::CompilerInstance &Compiler);

} // namespace scythe

#endif
