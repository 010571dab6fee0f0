// libFuzzer's entry points, for the parser that SCYTHE_FUZZ_PARSER names. It
// starts by writing that one's seeds and words into the working directory.

#include "parser.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include <sys/stat.h>

static const fuzz::parser *chosen = nullptr;

static std::string dictionary(const fuzz::texts &words) {
  std::string text;
  for (const std::string &word : words) {
    text += '"';
    for (unsigned char byte : word) {
      char escaped[5];
      std::snprintf(escaped, sizeof escaped, "\\x%02x", byte);
      text += escaped;
    }
    text += "\"\n";
  }
  return text;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names them.

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  const char *name = std::getenv("SCYTHE_FUZZ_PARSER");
  for (const fuzz::parser *each : fuzz::parsers)
    if (name && std::string(name) == each->name)
      chosen = each;
  fuzz::require(chosen != nullptr, "SCYTHE_FUZZ_PARSER names a parser");

  mkdir("corpus", S_IRWXU);
  unsigned number = 0;
  for (const std::string &seed : chosen->seeds())
    fuzz::write_file("corpus/seed-" + std::to_string(++number), seed);
  fuzz::write_file("words", dictionary(chosen->words));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data,
                                      std::size_t size) {
  chosen->check(std::string(data, data + size));
  return 0;
}

// NOLINTEND(readability-identifier-naming)

/// LLVM's allocators poison their slabs in our code, and hand them out in its
/// library, which is not instrumented.
extern "C" const char *__asan_default_options() { // NOLINT(*-naming)
  return "allow_user_poisoning=0";
}
