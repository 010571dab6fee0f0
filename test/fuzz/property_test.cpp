// Holds each parser to its properties, on a fixed slice of what a fuzzer tries.

#include "parser.hpp"

#include <gtest/gtest.h>

#include <random>

#include <glob.h>

namespace {

using fuzz::parser;

class mutator {
public:
  explicit mutator(const parser &subject)
      : seeds_(subject.seeds()), words_(subject.words) {}

  std::string next() {
    std::string input = pick(seeds_);
    for (unsigned changes = 1 + random_() % 2; changes != 0; --changes)
      change(input, random_() % (input.size() + 1));
    return input;
  }

private:
  const std::string &pick(const fuzz::texts &choices) {
    return choices[random_() % choices.size()];
  }

  void change(std::string &input, std::size_t at) {
    const std::string &word = pick(words_);
    const std::string &other = pick(seeds_);
    std::size_t length = 1 + random_() % 16;
    switch (random_() % 5) {
    case 0:
      input.replace(at, 1, 1, static_cast<char>(random_()));
      break;
    case 1:
      input.erase(at, length);
      break;
    case 2:
      input.insert(at, word);
      break;
    case 3:
      input.replace(at, word.size(), word);
      break;
    default:
      input.insert(at, other, random_() % other.size(), length);
    }
  }

  fuzz::texts seeds_, words_;
  std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed)
};

bool accepts(const parser &subject, const std::string &input) {
  try {
    return subject.check(input);
  } catch (const std::exception &error) {
    ADD_FAILURE() << error.what() << "\nfor " << testing::PrintToString(input);
    return false;
  }
}

class properties : public testing::TestWithParam<std::size_t> {
protected:
  const parser &subject = *fuzz::parsers[GetParam()];
};

TEST_P(properties, HoldNearTheSeeds) {
  for (const std::string &seed : subject.seeds())
    EXPECT_TRUE(accepts(subject, seed)) << testing::PrintToString(seed);

  constexpr int runs = 500;
  mutator inputs(subject);
  int accepted = 0;
  for (int run = 0; run < runs && !HasFailure(); ++run)
    accepted += accepts(subject, inputs.next());
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, runs);
}

std::string name_of(const testing::TestParamInfo<std::size_t> &info) {
  std::string name = fuzz::parsers[info.param]->name;
  for (char &c : name)
    c = c == '-' ? '_' : c;
  return name;
}

INSTANTIATE_TEST_SUITE_P(fuzz, properties,
                         testing::Range(std::size_t{0},
                                        std::size(fuzz::parsers)),
                         name_of);

// A file's folder names its parser.
TEST(fuzz, PropertiesHoldWhereTheyOnceFailed) {
  ASSERT_EQ(chdir(FAILED_INPUTS), 0);
  glob_t files;
  ASSERT_EQ(glob("*/*", 0, nullptr, &files), 0);
  for (std::size_t i = 0; i < files.gl_pathc; ++i) {
    std::string path = files.gl_pathv[i];
    SCOPED_TRACE(path);
    auto *subject = std::find_if(
        std::begin(fuzz::parsers), std::end(fuzz::parsers), [&](auto *each) {
          return path.substr(0, path.find('/')) == each->name;
        });
    ASSERT_NE(subject, std::end(fuzz::parsers));
    accepts(**subject, fuzz::read_file(path));
  }
  globfree(&files);
}

// The header, the entry and the table of strings have no checksum.
TEST(fuzz, NoFlippedBitOfASectionLosesCode) {
  const std::string section = fuzz::section.seeds().front().substr(1);
  for (std::size_t at = 0; at < 160; ++at)
    for (unsigned bit = 0; bit < 8; ++bit)
      accepts(fuzz::section, {'D', static_cast<char>(at), '\0',
                              static_cast<char>(section[at] ^ 1 << bit)});
}

} // namespace
