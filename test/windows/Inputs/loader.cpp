// Knows nothing of SYCL. Usage: loader PLUGIN cycle|keep|abandon|free

#include "check.hpp"

#include <string_view>

#include <windows.h>

template <class Function>
static Function *find(HMODULE plugin, const char *name) {
  auto *address = reinterpret_cast<void *>(GetProcAddress(plugin, name));
  CHECK(address);
  return reinterpret_cast<Function *>(address);
}

static std::size_t heap_bytes() {
  HANDLE heaps[16];
  std::size_t bytes = 0;
  for (DWORD i = 0, count = GetProcessHeaps(16, heaps); i < count; ++i)
    for (PROCESS_HEAP_ENTRY entry = {}; HeapWalk(heaps[i], &entry);)
      bytes += (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) ? entry.cbData : 0;
  return bytes;
}

static void cycle(const char *path, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    int count = 0;
    HMODULE plugin = LoadLibraryA(path);
    find<void(int *)>(plugin, "run")(&count);
    CHECK(FreeLibrary(plugin) && !GetModuleHandleA(path));
    CHECK_EQ(count, 3);
  }
}

int main(int argc, char **argv) {
  CHECK_EQ(argc, 3);
  const char *path = argv[1];
  const std::string_view mode = argv[2];
  if (mode == "cycle") {
    // A leak shows in every batch, and a thread that starts late in one.
    int flat_batches = 0;
    for (int batch = 0; batch < 4; ++batch) {
      const std::size_t before = heap_bytes();
      cycle(path, 50);
      flat_batches += before != 0 && heap_bytes() <= before;
    }
    CHECK(flat_batches > 0);
    return 0;
  }

  HMODULE plugin = LoadLibraryA(path);
  find<void(int *)>(plugin, "run")(nullptr);
  if (mode == "abandon")
    find<void()>(plugin, "abandon_thread")();
  if (mode == "free") {
    FreeLibrary(plugin);
    std::puts(GetModuleHandleA(path) ? "still loaded" : "unloaded");
  }
  return 7;
}
