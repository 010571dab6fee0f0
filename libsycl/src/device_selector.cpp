#include "src/discovery.hpp"
#include "src/module_registry.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>

#include <atomic>
#include <functional>
#include <utility>

namespace sycl {
namespace detail {
namespace {

constexpr int match_score = 1000;
/// Outweighs every difference between types of device.
constexpr int image_bonus = 1000;

int type_score(const device &dev) {
  const device_properties &facts = impl_access::get(dev)->properties;
  switch (facts.type) {
  case info::device_type::gpu:
    return 500;
  case info::device_type::cpu:
    return 300;
  case info::device_type::accelerator:
    return 75;
  default:
    return 0;
  }
}

int bonus(const device &dev) {
  const device_impl &impl = *impl_access::get(dev);
  // The native CPU's code needs no compiling, so it wins among CPUs.
  return (outlook_of_program(impl).image ? image_bonus : 0) +
         (impl.properties.runs_on_host ? 1 : 0);
}

int score_if(bool matches, const device &dev) {
  return matches ? match_score + bonus(dev) : -1;
}

/// Null if the selector accepts none. Ties go to the larger bonus.
device_impl *best_device(const std::function<int(const device &)> &selector) {
  device_impl *best = nullptr;
  std::pair<int, int> best_score;
  for (device_impl *candidate : visible_devices()) {
    auto dev = impl_access::make<device>(candidate);
    std::pair score(selector(dev), bonus(dev));
    if (score.first >= 0 && (!best || score > best_score)) {
      best = candidate;
      best_score = score;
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
  for (const device_impl *dev : visible_devices())
    message += concat("\n  ", backend_label(dev->platform->id),
                      ": the selector rejects '", dev->properties.name, "'");
  for (const std::string &line : explain_missing_devices())
    message += concat("\n  ", line);
  fail(errc::runtime, message);
}

void report_passed_over_gpu(const device_impl &chosen) {
  static std::atomic_flag reported = ATOMIC_FLAG_INIT;
  for (const device_impl *dev : visible_devices()) {
    const device_properties &facts = dev->properties;
    if (facts.type != info::device_type::gpu)
      continue;
    // Of equal devices the first wins, so only the first GPU can be missed.
    if (dev == &chosen || reported.test_and_set())
      return;
    if (std::string why = outlook_of_program(*dev).obstacle; !why.empty())
      warn("using '", chosen.properties.name, "' in place of '", facts.name,
           "', because ", why);
    else
      warn("using '", chosen.properties.name,
           "' because the program has no image for '", facts.name, "' (",
           facts.arch, "); add ", facts.target,
           " to the -fsycl-targets= list to use it");
    return;
  }
}

} // namespace

device_impl *select_device(selector_function *selector) {
  device_impl *chosen = best_device(selector);
  if (!chosen)
    fail_to_select(selector == gpu_selector_v           ? "gpu"
                   : selector == cpu_selector_v         ? "cpu"
                   : selector == accelerator_selector_v ? "accelerator"
                                                        : nullptr);
  if (selector == default_selector_v)
    report_passed_over_gpu(*chosen);
  return chosen;
}

device_impl *select_device(int (*score)(const void *, const device &),
                           const void *selector) {
  device_impl *chosen =
      best_device([&](const device &dev) { return score(selector, dev); });
  if (!chosen)
    fail_to_select(nullptr);
  return chosen;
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
  return detail::type_score(dev) + detail::bonus(dev);
}

int gpu_selector_v(const device &dev) {
  return detail::score_if(dev.is_gpu(), dev);
}

int cpu_selector_v(const device &dev) {
  return detail::score_if(dev.is_cpu(), dev);
}

int accelerator_selector_v(const device &dev) {
  return detail::score_if(dev.is_accelerator(), dev);
}

} // namespace sycl
