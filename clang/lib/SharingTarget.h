//===- SharingTarget.h - One parse for several triples ----------*- C++ -*-===//
//
// Every device takes the host's data model, so a file's AST is the same for all
// of them unless the source can tell them apart. Only IR generation differs.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SHARINGTARGET_H
#define SCYTHE_SHARINGTARGET_H

#include "Pass.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace scythe {

/// Another triple's pass, which need not run if this one can do its work.
class SharingTarget {
public:
  /// Null if the options are wrong.
  static std::unique_ptr<SharingTarget>
  create(const clang::CompilerInvocation &Invocation, PassOptions Options);
  ~SharingTarget();

  /// Call it before \p P reads the source.
  void watch(const Pass &P);
  /// Why the AST of \p P cannot serve this target, or "".
  std::string findObstacle(const Pass &P) const;
  /// Meanwhile, the AST of \p P is one for this target.
  void borrowAST(const Pass &P, llvm::function_ref<void()> Work) const;

  clang::CompilerInstance &compiler() const { return *Compiler; }
  const PassOptions &options() const { return Options; }

private:
  SharingTarget(std::unique_ptr<clang::CompilerInstance> Compiler,
                PassOptions Options);

  std::unique_ptr<clang::CompilerInstance> Compiler;
  PassOptions Options;
};

} // namespace scythe

#endif
