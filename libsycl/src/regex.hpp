// ECMAScript's regular expressions, less back-references, for short texts.
// std::regex would bring in std::locale, which the runtime must not name.

#ifndef LIBSYCL_SRC_REGEX_HPP
#define LIBSYCL_SRC_REGEX_HPP

#include <string_view>

namespace sycl::detail {

/// Whether all of \p text matches. A malformed pattern throws
/// std::invalid_argument, whatever the text. The time is linear in the pattern.
bool matches_regex(std::string_view pattern, std::string_view text);

} // namespace sycl::detail

#endif
