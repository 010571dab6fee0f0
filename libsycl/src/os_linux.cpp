#include "src/os.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string_view>
#include <thread>

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace sycl::detail::os {

shared_library::shared_library(const library_names &names) {
  std::vector<std::string> problems;
  for (const char *name : names.on_linux) {
    name_ = name;
    handle_ = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (handle_)
      return;
    problems.emplace_back(dlerror());
  }
  fail(errc::runtime, "cannot load ", join(problems, "; "));
}

void *shared_library::find(const char *symbol) const {
  return dlsym(handle_, symbol);
}

static std::uint64_t system_value(int name) {
  return std::max(sysconf(name), 0L);
}

host_facts describe_host() {
  host_facts facts;
  facts.memory_bytes =
      system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
  facts.cache_bytes = std::max(system_value(_SC_LEVEL3_CACHE_SIZE),
                               system_value(_SC_LEVEL2_CACHE_SIZE));
  facts.cache_line_bytes = system_value(_SC_LEVEL1_DCACHE_LINESIZE);

  // An empty line ends the first processor's record.
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line) && !line.empty();) {
    std::size_t colon = line.find(": ");
    if (colon == std::string::npos)
      continue;
    std::string_view key(line.data(), line.find_first_of("\t:"));
    const char *value = &line[colon + 2];
    if (key == "vendor_id")
      facts.cpu_vendor = value;
    else if (key == "cpu MHz")
      facts.clock_mhz = std::strtoul(value, nullptr, 10);
  }
  return facts;
}

unsigned usable_cores() {
  // One cpu_set_t is too small for machines of over 1024 processors.
  cpu_set_t mask[16];
  if (sched_getaffinity(0, sizeof mask, mask) == 0)
    return CPU_COUNT_S(sizeof mask, mask);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void run_in_forked_children(void (*handler)()) {
  pthread_atfork(nullptr, nullptr, handler);
}

void run_at_exit(void (*handler)()) { std::atexit(handler); }

const void *module_holding(const void *address) noexcept {
  Dl_info found;
  return dladdr(address, &found) != 0 ? found.dli_fbase : nullptr;
}

void pause() noexcept {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

} // namespace sycl::detail::os
