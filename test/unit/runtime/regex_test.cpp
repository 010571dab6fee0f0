// Holds the allow list's regular expressions against the standard library's.

#include "src/regex.hpp"

#include <gtest/gtest.h>

#include <iterator>
#include <random>
#include <regex>
#include <stdexcept>
#include <string>

namespace {

using sycl::detail::matches_regex;

class generator {
public:
  explicit generator(unsigned seed) : random_(seed) {}

  std::string text() {
    std::string made;
    for (unsigned length = random_() % 5; length != 0; --length)
      made += pick({"a", "a", "b", "1", ".", " "});
    return made;
  }

  std::string pattern(int depth = 0) {
    std::string made;
    for (unsigned parts = 1 + random_() % 3; parts != 0; --parts)
      made += random_() % 8 == 0
                  ? pick({"|", "^", "$", "\\b"})
                  : atom(depth) + pick({"", "", "", "*", "+", "?", "*?", "{2}",
                                        "{1,2}", "{2,}", "{0,6}"});
    return made;
  }

private:
  std::string pick(std::initializer_list<const char *> choices) {
    return std::data(choices)[random_() % choices.size()];
  }

  std::string atom(int depth) {
    if (depth == 0 && random_() % 4 == 0)
      return pick({"(", "(?:"}) + pattern(depth + 1) + ")";
    return pick({"a", "b", ".", "\\.", "\\d", "\\W", "\\s", "[ab]", "[^a]",
                 "[0-9.]", "[a-]", "[\\w ]", "[[:alpha:]]", "\\x61"});
  }

  std::mt19937 random_;
};

TEST(regex, AgreesWithTheStandardLibrary) {
  int matches = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    generator make(seed);
    const std::string pattern = make.pattern();
    const std::regex reference(pattern);
    for (int i = 0; i < 10; ++i) {
      const std::string text = make.text();
      bool expected = std::regex_match(text, reference);
      matches += expected;
      ASSERT_EQ(matches_regex(pattern, text), expected)
          << "'" << pattern << "' on '" << text << "'";
    }
  }
  EXPECT_GT(matches, 3000);
}

TEST(regex, LooksAhead) {
  EXPECT_TRUE(matches_regex("(?!.*Radeon).*", "AMD Instinct MI300A"));
  EXPECT_FALSE(matches_regex("(?!.*Radeon).*", "AMD Radeon RX 7900"));
  EXPECT_TRUE(matches_regex("(?=.*H100)NVIDIA.*", "NVIDIA H100 80GB"));
  EXPECT_FALSE(matches_regex("(?=.*H100)NVIDIA.*", "NVIDIA A100"));
}

TEST(regex, MatchesAccentsAsBytes) {
  EXPECT_TRUE(matches_regex("Intel® .*", "Intel® Arc™"));
  EXPECT_FALSE(matches_regex("Intel™ .*", "Intel® Arc™"));
}

// Backtracking would not end on these.
TEST(regex, DoesNotBacktrack) {
  const std::string text(80, 'a');
  EXPECT_FALSE(matches_regex("((a*)*)*b", text));
  EXPECT_TRUE(matches_regex("(((a?){999999}){999999}){999999}", text));
}

TEST(regex, RefusesAMalformedPatternWhateverTheText) {
  for (const std::string &pattern : std::initializer_list<std::string>{
           "(a", "a)", "[a", "[b-a]", "[[:none:]]", "*a", "a|+", "a{", "a{2,1}",
           "a{,2}", "a\\", "\\xg", "(a)\\1", "(?<name>a)",
           std::string(200, '(') + std::string(200, ')')})
    for (const char *text : {"", "aa"})
      EXPECT_THROW(matches_regex(pattern, text), std::invalid_argument)
          << pattern;
}

} // namespace
