//===- Pass.h - What Scythe adds to a pass ----------------------*- C++ -*-===//

#ifndef SCYTHE_PASS_H
#define SCYTHE_PASS_H

#include "KernelEntry.h"
#include "PassOptions.h"

#include "scythe/Object/KernelReport.h"

#include <functional>
#include <memory>
#include <set>

namespace clang {
class ASTConsumer;
class CodeGenerator;
class CompilerInstance;
class FrontendAction;
class NamedDecl;
class Token;
class VarDecl;
} // namespace clang

namespace scythe {

class PrecompiledPrelude;
class SharingTarget;

inline constexpr char NarrowIDsMacro[] = "__SYCL_ID_QUERIES_FIT_IN_INT__";

/// Preprocessed text carries these: see Notes.h.
struct PassNotes {
  std::string Source = {};
  std::string FileHash = {};
  /// What findUse() found in the source, and NarrowIDsMacro if it defined that.
  std::set<std::string> Uses = {};
};

/// One run of the front end over one file.
struct Pass {
  clang::CompilerInstance &Compiler;
  const PassOptions &Options;
  /// The other triples that a device pass may generate code for.
  llvm::MutableArrayRef<std::unique_ptr<SharingTarget>> Sharers = {};
  /// Stands for the headers at the start of the source, if it is set.
  const PrecompiledPrelude *Prelude = nullptr;
  /// Those that the user names. Two builds of a file may differ in these alone.
  std::vector<llvm::StringRef> SystemFolders = {};
  /// As they are without a precompiled header.
  std::string Predefines = {};
  /// Whether the source may have any of SYCL's kernel attributes.
  bool HasAttributes = false;
  PassNotes Notes = {};
  /// The library's functions that the source names, and whose text depends on
  /// the target. Only a pass that does not parse needs them.
  std::set<llvm::StringRef> TargetFunctions = {};
  /// Of the sharers that this pass's preprocessed text serves.
  std::vector<std::string> OtherOutputs = {};
  /// In the order of Report.Kernels.
  std::vector<KernelEntry> Kernels = {};
  KernelReport Report = {};
  /// The device_globals that the file defines.
  std::vector<clang::VarDecl *> DeviceGlobals = {};

  bool hasNotes() const { return !Notes.Source.empty(); }
  /// The user's file, also if the pass reads preprocessed text.
  llvm::StringRef sourceName() const;
  bool readsPreprocessed() const;
  /// The file's id: of all that could make this compilation differ from
  /// another.
  std::string hashFile() const;

  void error(clang::SourceLocation Where, const llvm::Twine &Text) const;
  void note(clang::SourceLocation Where, const llvm::Twine &Text) const;
  /// Both follow -ffile-prefix-map, so that builds can be reproduced elsewhere.
  std::string mappedPath(llvm::StringRef Path) const;
  SourceLine lineOf(clang::SourceLocation Where) const;
  /// The first declaration that a name such as "sycl::detail::pack" finds.
  clang::NamedDecl *lookUp(llvm::StringRef QualifiedName) const;
};

/// In hexadecimal. Objects store such hashes, so the method must not change.
std::string hashParts(llvm::ArrayRef<llvm::StringRef> Parts);

using TokenWatcher = std::function<void(const clang::Token &)>;

// In the order in which they see the file.

void showWarningDirectives(const Pass &P);

/// Lets Clang parse SYCL's kernel attributes.
TokenWatcher watchForKernelAttributes(Pass &P);
/// Moves those attributes to where templates instantiate them.
std::unique_ptr<clang::ASTConsumer> createKernelAttributeConsumer(Pass &P);

/// Answers the traits of free function kernels, and makes each a kernel.
std::unique_ptr<clang::ASTConsumer> createFreeFunctionConsumer(Pass &P);

/// Gives each specialization constant its key.
std::unique_ptr<clang::ASTConsumer> createConstantConsumer(Pass &P);

/// Finds, checks and reports the kernels, and names their descriptors.
std::unique_ptr<clang::ASTConsumer> createKernelIdentityConsumer(Pass &P);
void checkCaptures(const Pass &P, const KernelEntry &Kernel,
                   llvm::StringRef DisplayName);

/// Finds the device_globals, and lets the link stage refer to the host's.
std::unique_ptr<clang::ASTConsumer> createDeviceGlobalConsumer(Pass &P);

/// Stands in for Clang's own action in a device pass that generates IR, or only
/// checks the source.
std::unique_ptr<clang::FrontendAction> createDeviceCodeAction(Pass &P);
/// Prunes and checks the IR that \p Generator has made for \p Target.
void finishModule(Pass &P, clang::CodeGenerator &Generator,
                  const clang::CompilerInstance &Target);

/// Runs \p Main with all of the above.
std::unique_ptr<clang::FrontendAction>
createSYCLAction(std::unique_ptr<clang::FrontendAction> Main, Pass &P);

} // namespace scythe

#endif
