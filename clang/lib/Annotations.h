//===- Annotations.h - Attributes, as the headers encode them ---*- C++ -*-===//
//
// See sycl/detail/attributes.hpp.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_ANNOTATIONS_H
#define SCYTHE_ANNOTATIONS_H

#include "scythe/IR/Kernel.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace scythe {

/// [[sycl::...]], and SYCL_EXT_ONEAPI_FUNCTION_PROPERTY.
inline constexpr llvm::StringLiteral AttributeAnnotation = "sycl.attribute";
inline constexpr llvm::StringLiteral PropertyAnnotation = "sycl.property";

struct Annotation {
  /// Matches sycl::detail::attribute_kind, which describes each one's Code.
  enum KindType : uint8_t {
    FreeFunctionKernel,
    SubGroupSize,
    WorkGroupSize,
    WorkGroupSizeHint,
    DeviceHas,
  };

  KindType Kind;
  uint64_t Code;
  clang::SourceLocation Where;

  /// How many sizes it has. 0 if one of them is not positive.
  unsigned rank() const;
  /// 1 on the axes past its rank.
  GroupSize sizes() const;
};

/// Those with the text \p Text, on any declaration of \p F.
llvm::SmallVector<Annotation> annotationsOf(const clang::FunctionDecl &F,
                                            llvm::StringRef Text);

} // namespace scythe

#endif
