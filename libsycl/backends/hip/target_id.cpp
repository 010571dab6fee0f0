#include "backends/hip/target_id.hpp"

#include <algorithm>

namespace sycl::detail::hip {
namespace {

std::string_view take_word(std::string_view &words, char separator) {
  std::string_view word = words.substr(0, words.find(separator));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

bool covers(const scythe::Device &generic, std::string_view processor) {
  for (std::string_view rest = generic.Covers; !rest.empty();)
    if (take_word(rest, ' ') == processor)
      return true;
  return false;
}

/// "xnack+" or "xnack-", or empty if the target ID leaves the feature open.
std::string_view mode_of(std::string_view feature, std::string_view target_id) {
  while (!target_id.empty()) {
    std::string_view word = take_word(target_id, ':');
    if (word.substr(0, word.size() - 1) == feature)
      return word;
  }
  return {};
}

} // namespace

const scythe::Device *find_processor(std::string_view target_id) {
  const scythe::Device *record = scythe::findDeviceByArch(target_id);
  return record && record->TargetFamily == scythe::FamilyID::AMDGCN ? record
                                                                    : nullptr;
}

unsigned rank_target_id(std::string_view code, std::string_view device) {
  const scythe::Device *built = find_processor(code);
  std::string_view processor = device.substr(0, device.find(':'));
  if (!built || (built->Arch != processor && !covers(*built, processor)))
    return 0;

  // One bit for each feature that the code fixes. The last, xnack, changes the
  // code most.
  unsigned fixed = 0;
  unsigned bit = 1;
  for (std::string_view rest = built->OptionalFeatures; !rest.empty();
       bit *= 2) {
    std::string_view feature = take_word(rest, ' ');
    std::string_view mode = mode_of(feature, code);
    if (mode.empty())
      continue;
    if (mode != mode_of(feature, device))
      return 0;
    fixed |= bit;
  }
  constexpr unsigned generic = 1U << 8;
  constexpr unsigned own_processor = 2 * generic;
  return (built->Arch == processor ? own_processor : generic) + fixed;
}

} // namespace sycl::detail::hip
