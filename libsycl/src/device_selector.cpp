#include "src/discovery.hpp"
#include "src/module_registry.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>

#include <algorithm>
#include <atomic>
#include <climits>
#include <functional>
#include <optional>
#include <tuple>

namespace sycl {
namespace detail {
namespace {

constexpr int match_score = 1000;
/// Outweighs every difference between types of device.
constexpr int image_bonus = 1000;

using info::device_type;

int type_score(device_type type) {
  switch (type) {
  case device_type::gpu:
    return 500;
  case device_type::cpu:
    return 300;
  case device_type::accelerator:
    return 75;
  default:
    return 0;
  }
}

int bonus(backend id, bool has_image) {
  // The native CPU's code needs no compiling, so it wins among CPUs.
  return (has_image ? image_bonus : 0) +
         (id == backend::ext_oneapi_native_cpu ? 1 : 0);
}

int bonus(const device &dev) {
  return bonus(dev.get_backend(),
               outlook_of_program(*impl_access::get(dev)).image.has_value());
}

/// Of the standard selector for \p wanted. The default one wants all types.
int standard_score(device_type wanted, device_type type, int bonus) {
  if (wanted == device_type::all)
    return type_score(type) + bonus;
  return type == wanted ? match_score + bonus : -1;
}

int standard_score(device_type wanted, const device &dev) {
  return standard_score(wanted, impl_access::get(dev)->properties.type,
                        bonus(dev));
}

/// The greater one is chosen, and of equals the first.
struct merit {
  int score;
  int bonus;
  /// Of the back end, among the outlines.
  std::size_t place;

  bool operator>(const merit &other) const {
    return std::tie(score, bonus, other.place) >
           std::tie(other.score, other.bonus, place);
  }
};

/// For each back end, what none of its devices can exceed. Greatest first.
std::vector<merit> ceilings(std::optional<device_type> standard) {
  std::vector<merit> all;
  for (const auto &[id, types, kinds] : backend_outlines()) {
    int most = standard ? bonus(id, std::any_of(kinds.begin(), kinds.end(),
                                                program_has_image))
                        : INT_MAX;
    int score = -1;
    for (device_type type : types)
      score = std::max(score, standard ? standard_score(*standard, type, most)
                                       : INT_MAX);
    all.push_back({score, most, all.size()});
  }
  std::sort(all.begin(), all.end(), std::greater<>());
  return all;
}

/// Null if the selector accepts none. If it never scores more than the standard
/// one for the type \p standard, drivers that cannot win stay closed.
device_impl *best_device(const std::function<int(const device &)> &selector,
                         std::optional<device_type> standard) {
  device_impl *best = nullptr;
  merit to_beat = {-1, INT_MAX, 0};
  for (const merit &ceiling : ceilings(standard)) {
    if (!(ceiling > to_beat))
      break;
    for (device_impl *candidate :
         visible_devices(backend_outlines()[ceiling.place].id)) {
      auto dev = impl_access::make<device>(candidate);
      if (merit own = {selector(dev), bonus(dev), ceiling.place};
          own > to_beat) {
        best = candidate;
        to_beat = own;
      }
    }
  }
  return best;
}

/// Tests written for DPC++ match the first sentence, and older ones expect that
/// of the default selector from every selector.
[[noreturn]] void fail_to_select(const char *type) {
  constexpr char start[] = "No device of requested type ";
  std::string message =
      type ? concat(start, "'info::device_type::", type, "' available.\n",
                    start, "available from any back end:")
           : concat(start, "available.");
  for (const device_impl *dev : visible_devices(device_type::all))
    message += concat("\n  ", backend_label(dev->platform->id),
                      ": the selector rejects '", dev->properties.name, "'");
  for (const std::string &line : explain_missing_devices())
    message += concat("\n  ", line);
  fail(errc::runtime, message);
}

void report_passed_over_gpu(const device_impl &chosen) {
  static std::atomic_flag reported = ATOMIC_FLAG_INIT;
  // Of equal devices the first wins, so only the first GPU can be missed.
  const device_impl *gpu = first_evident_gpu();
  if (!gpu || gpu == &chosen || reported.test_and_set())
    return;
  const device_properties &facts = gpu->properties;
  if (std::string why = outlook_of_program(*gpu).obstacle; !why.empty())
    warn("using '", chosen.properties.name, "' in place of '", facts.name,
         "', because ", why);
  else
    warn("using '", chosen.properties.name,
         "' because the program has no image for '", facts.name, "' (",
         facts.arch, "); add ", facts.target,
         " to the -fsycl-targets= list to use it");
}

struct standard_selector {
  selector_function *function;
  device_type wanted;
  const char *type_name;
};

const standard_selector standard_selectors[] = {
    {default_selector_v, device_type::all, nullptr},
    {gpu_selector_v, device_type::gpu, "gpu"},
    {cpu_selector_v, device_type::cpu, "cpu"},
    {accelerator_selector_v, device_type::accelerator, "accelerator"}};

device_impl *require_device(device_impl *chosen, const char *type = nullptr) {
  if (!chosen)
    fail_to_select(type);
  return chosen;
}

} // namespace

device_impl *select_device(selector_function *selector) {
  for (const auto &[function, wanted, type_name] : standard_selectors) {
    if (function != selector)
      continue;
    device_impl *chosen =
        require_device(best_device(selector, wanted), type_name);
    if (wanted == device_type::all)
      report_passed_over_gpu(*chosen);
    return chosen;
  }
  return require_device(best_device(selector, std::nullopt));
}

device_impl *select_device(int (*score)(const void *, const device &),
                           const void *selector) {
  return require_device(best_device(
      [&](const device &dev) { return score(selector, dev); }, std::nullopt));
}

device_impl *select_by_aspects(std::uint64_t required, std::uint64_t denied) {
  return require_device(best_device(
      [&](const device &dev) { return score_aspects(dev, required, denied); },
      device_type::all));
}

int score_aspects(const device &dev, std::uint64_t required,
                  std::uint64_t denied) {
  scythe::AspectSet present = impl_access::get(dev)->properties.aspects;
  if ((required & ~present) != 0 || (denied & present) != 0)
    return -1;
  return default_selector_v(dev);
}

} // namespace detail

int default_selector_v(const device &dev) {
  return detail::standard_score(info::device_type::all, dev);
}

int gpu_selector_v(const device &dev) {
  return detail::standard_score(info::device_type::gpu, dev);
}

int cpu_selector_v(const device &dev) {
  return detail::standard_score(info::device_type::cpu, dev);
}

int accelerator_selector_v(const device &dev) {
  return detail::standard_score(info::device_type::accelerator, dev);
}

} // namespace sycl
