//===- Prefix.h - What precedes <sycl/sycl.hpp> -----------------*- C++ -*-===//

#ifndef SCYTHE_PRELUDE_PREFIX_H
#define SCYTHE_PRELUDE_PREFIX_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace scythe {

/// A file up to its first <sycl/sycl.hpp>, through the user's own headers.
struct Prefix {
  /// A line that could matter to a system header.
  struct Directive {
    enum KindType : uint8_t {
      /// Of a standard header or one of Scythe's. They may come in any order.
      IncludeStandard,
      IncludeOther,
      /// #define or #undef.
      Macro,
      /// #pragma clang diagnostic.
      Diagnostic
    } Kind;
    std::string Text;
    /// The header's path, the macro's name, or the pragma's verb.
    std::string Subject;
    /// How many of Prefix::Tested precede it.
    size_t TestsBefore = 0;

    bool isInclude() const {
      return Kind == IncludeStandard || Kind == IncludeOther;
    }
  };

  /// The last one includes <sycl/sycl.hpp>.
  std::vector<Directive> Directives;
  /// The standard headers that are included next, with nothing between.
  std::vector<Directive> Following;
  /// The names whose being macros or not it depends on, in order.
  std::vector<std::string> Tested;
  /// The identifiers in its declarations.
  std::vector<std::string> Code;
};

/// Reads no system header. The error tells why no prelude can serve the pass.
/// \p Args are those that \p Invocation was made from.
llvm::Expected<Prefix> scanPrefix(const clang::CompilerInvocation &Invocation,
                                  llvm::ArrayRef<const char *> Args);

} // namespace scythe

#endif
