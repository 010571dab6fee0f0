#include "src/options.hpp"

#include "src/immortal.hpp"
#include "src/support.hpp"

#include <cstdlib>
#include <initializer_list>
#include <utility>

namespace sycl::detail {
namespace {

/// The first of \p choices is the default.
template <class T>
T choice_of(const char *variable,
            std::initializer_list<std::pair<std::string_view, T>> choices) {
  const char *value = std::getenv(variable);
  if (!value || !*value)
    return choices.begin()->second;
  if (const T *chosen = look_up(choices, value))
    return *chosen;
  std::string valid = concat("'", choices.begin()->first, "' (the default)");
  for (auto each = choices.begin() + 1; each != choices.end(); ++each)
    valid +=
        concat(each + 1 == choices.end() ? " or '" : ", '", each->first, "'");
  throw invalid_option(
      concat(variable, "='", value, "' is invalid: use ", valid));
}

} // namespace

start_options::start_options()
    : shared_backing(choice_of<usm::alloc>(
          "SCYTHE_SHARED_USM",
          {{"managed", usm::alloc::shared}, {"host", usm::alloc::host}})),
      pools_memory(choice_of<bool>("SCYTHE_MEMORY_POOL",
                                   {{"on", true}, {"off", false}})),
      trace(immortal<settings>().find(trace_variable).value_or(setting())) {}

const start_options &options() { return immortal<start_options>(); }

tuned_entry_use when_to_use_tuned_entries() {
  return choice_of<tuned_entry_use>("SCYTHE_TUNED_KERNELS",
                                    {{"auto", tuned_entry_use::automatic},
                                     {"always", tuned_entry_use::always},
                                     {"never", tuned_entry_use::never}});
}

scythe::format::CPULevel highest_cpu_level() {
  using scythe::format::CPULevel;
  return choice_of<CPULevel>("SCYTHE_CPU_LEVEL",
                             {{"avx512", CPULevel::AVX512},
                              {"avx2", CPULevel::AVX2},
                              {"baseline", CPULevel::Baseline}});
}

} // namespace sycl::detail
