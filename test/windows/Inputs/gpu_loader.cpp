// Watches the stand-in driver while it loads and frees gpu_plugin.dll.

#include "check.hpp"
#include "fake_driver.hpp"

#include <algorithm>

#include <windows.h>

static auto &calls = fake_driver::state().calls;

static int count(const char *function) {
  return static_cast<int>(std::count(calls.begin(), calls.end(), function));
}

static HMODULE load_and_run(const char *path) {
  HMODULE plugin = LoadLibraryA(path);
  auto *run = reinterpret_cast<void *>(GetProcAddress(plugin, "run"));
  CHECK(run);
  reinterpret_cast<void (*)(int *)>(run)(nullptr);
  return plugin;
}

int main() {
  // The first to be registered is the last to run before Windows takes over.
  std::atexit([] { calls.clear(); });

  constexpr int rounds = 20;
  int allocations = 0;
  int events = 0;
  for (int round = 0; round < rounds; ++round) {
    HMODULE plugin = load_and_run("gpu_plugin.dll");
    const std::size_t before = calls.size();
    CHECK(FreeLibrary(plugin) && !GetModuleHandleA("gpu_plugin.dll"));
    CHECK_EQ(calls.size(), before);
    // The second queue is made in the loader, before anything is released.
    if (round == 1) {
      allocations = count("cuMemAlloc_v2");
      events = count("cuEventCreate");
    }
  }
  // Each round released what the one before had left, or used it again.
  CHECK_EQ(count("cuLaunchKernelEx"), rounds);
  CHECK_EQ(count("cuModuleUnload"), rounds - 1);
  CHECK_EQ(count("cuStreamDestroy_v2"), rounds - 1);
  CHECK_EQ(count("cuMemAlloc_v2"), allocations);
  CHECK_EQ(count("cuEventCreate"), events);

  load_and_run("gpu_plugin.dll");
  load_and_run("plugin.dll");
}
