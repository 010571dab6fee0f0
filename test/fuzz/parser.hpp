// A parser under test, for libFuzzer and for the quick property tests alike.

#ifndef SCYTHE_TEST_FUZZ_PARSER_HPP
#define SCYTHE_TEST_FUZZ_PARSER_HPP

#include <string>
#include <vector>

namespace fuzz {

using texts = std::vector<std::string>;

struct parser {
  const char *name;
  /// Whether the parser accepts \p input. Throws if a property does not hold.
  bool (*check)(const std::string &input);
  /// Inputs that it accepts.
  texts (*seeds)();
  /// Of its language, for mutations to insert.
  texts words;
};

extern const parser target_list, device_file;
extern const parser selector, allow_list;
extern const parser image_table, section, cache_entry;

inline const parser *const parsers[] = {&target_list, &device_file, &selector,
                                        &allow_list,  &image_table, &section,
                                        &cache_entry};

/// Throws std::logic_error with \p property, unless it holds.
void require(bool holds, const std::string &property);

inline bool contains(const std::string &text, const std::string &part) {
  return text.find(part) != std::string::npos;
}

/// In a folder that goes when the process exits.
std::string scratch_path(const std::string &name);
/// Returns \p path.
std::string write_file(const std::string &path, const std::string &bytes);
std::string read_file(const std::string &path);

} // namespace fuzz

#endif
