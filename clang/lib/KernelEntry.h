//===- KernelEntry.h - A kernel in the AST ----------------------*- C++ -*-===//

#ifndef SCYTHE_KERNELENTRY_H
#define SCYTHE_KERNELENTRY_H

#include "scythe/IR/Kernel.h"
#include "clang/AST/TypeBase.h"
#include "clang/Basic/SourceLocation.h"

#include <optional>

namespace clang {
class ClassTemplateSpecializationDecl;
class CXXRecordDecl;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace scythe {

/// An instance of sycl::detail::kernel_entry.
class KernelEntry {
public:
  static std::optional<KernelEntry> of(const clang::FunctionDecl &EntryPoint);

  clang::QualType name() const;
  /// What get_kernel_id() knows the kernel by.
  clang::QualType nameOrFunctionObject() const;
  clang::QualType body() const;
  KernelKind kind() const;
  unsigned dimensions() const;
  bool isUnnamed() const;

  /// Another file may have another kernel with the same spelling.
  bool isLocalToFile() const;
  /// Whether the name means this kernel in every file.
  bool hasSharedName() const;

  /// The user's lambda or functor, or the arguments of a free function.
  const clang::CXXRecordDecl &functionObject() const;
  /// Null for any other kind of kernel. The definition, if the file has it.
  const clang::FunctionDecl *freeFunction() const;
  /// Of the one or the other.
  clang::SourceRange source() const;

  /// The body of get(), or null if nothing launches the kernel.
  clang::Stmt *launchSite() const;

private:
  explicit KernelEntry(const clang::ClassTemplateSpecializationDecl &Class)
      : Class(&Class) {}

  const clang::ClassTemplateSpecializationDecl *Class;
};

} // namespace scythe

#endif
