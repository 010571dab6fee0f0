//===- Prelude.h - Precompiled headers, unasked -----------------*- C++ -*-===//
//
// A prelude is <sycl/sycl.hpp>, with those lines before it that it depends on.
// A pass starts from the precompiled prelude and then reads its whole file,
// where include guards skip those headers. So the prelude moves ahead of the
// rest of the prefix, which is sound only if neither can notice the other.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_PRELUDE_PRELUDE_H
#define SCYTHE_PRELUDE_PRELUDE_H

#include "PrecompiledPrelude.h"
#include "Prefix.h"

namespace scythe {

/// Of the standard headers. It changes no meaning, but debug information tells
/// which of them declared a type such as ssize_t.
enum class HeaderOrder : uint8_t { Free, Kept };

/// From the cache. It is precompiled when it is wanted for the second time. The
/// error tells why the pass must read the headers' text.
llvm::Expected<PrecompiledPrelude>
findPrelude(const Prefix &Start, const clang::CompilerInvocation &Invocation,
            HeaderOrder Order);

using PreludeLines = llvm::ArrayRef<const Prefix::Directive *>;

/// Returns a cache entry, which may only tell that it cannot be done.
std::string precompile(PreludeLines Lines,
                       const clang::CompilerInvocation &Invocation);

/// Whether a header of \p Lines defines or undefines any of \p Macros.
bool changesAnyMacro(PreludeLines Lines, llvm::ArrayRef<std::string> Macros,
                     const clang::CompilerInvocation &Invocation);

} // namespace scythe

#endif
