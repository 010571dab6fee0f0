//===- LayoutSummary.h - What passes must see alike -------------*- C++ -*-===//

#ifndef SCYTHE_LAYOUTSUMMARY_H
#define SCYTHE_LAYOUTSUMMARY_H

#include <string>

namespace clang {
class ASTContext;
class CXXRecordDecl;
} // namespace clang

namespace scythe {

/// Text that differs between two passes if they put the members of \p Object at
/// other offsets, or mean another lambda by the name of one that it depends on.
/// Code under #ifdef can do both: captures are ordered by first use, and
/// lambdas are named by number.
std::string summarizeLayout(const clang::ASTContext &Context,
                            const clang::CXXRecordDecl &Object);

} // namespace scythe

#endif
