//===- Library.h - What the front end knows of SYCL's headers ---*- C++ -*-===//
//
// It knows their classes by name, and answers their questions in the AST.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LIBRARY_H
#define SCYTHE_LIBRARY_H

#include "clang/AST/TypeBase.h"

namespace clang {
class ASTContext;
class CXXRecordDecl;
class FunctionDecl;
class NamedDecl;
class TagDecl;
class VarDecl;
} // namespace clang

namespace scythe {

/// Whether \p D is sycl::detail::Name, or an instance of that.
bool isLibraryEntity(const clang::NamedDecl &D, llvm::StringRef Name);

bool isDeviceGlobal(const clang::VarDecl &Variable);
bool isWorkGroupStatic(const clang::VarDecl &Variable);
/// In either spelling.
bool isLocalAccessor(const clang::CXXRecordDecl &Class);

/// The function that the first template argument of \p Class points to, if
/// \p Class is an instance of the template called sycl::detail::Template.
const clang::FunctionDecl *functionArgumentOf(const clang::NamedDecl &Class,
                                              llvm::StringRef Template);

/// The library asks what no expression could through a class with one
/// enumerator. This gives that its value.
void answerInEnumerator(clang::TagDecl &Class, uint64_t Value);

/// An extern variable with exactly the symbol \p Symbol, which stays within its
/// executable or shared library.
clang::VarDecl *declareHiddenVariable(clang::ASTContext &Context,
                                      llvm::StringRef Symbol,
                                      clang::QualType Type,
                                      clang::SourceLocation Where = {});

/// The same in every pass, whatever the host's ABI.
std::string mangle(clang::ASTContext &Context, clang::QualType Type);

} // namespace scythe

#endif
