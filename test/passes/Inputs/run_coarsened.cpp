// Runs both entries of each kernel that is named, as a GPU's threads would, and
// compares what they leave in memory.

#include "coarsened_kernels.hpp"

#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include <dlfcn.h>

namespace {

/// Of a coarsened entry with one dimension.
constexpr size_t group_size = 256;

std::array<size_t, 2> range, thread;
captures object;

std::vector<unsigned> run(void *entry, bool aliased) {
  // Each array has room past its end, to show a stray store.
  const size_t length = range[0] * range[1] + 4096;
  std::vector<unsigned> memory(3 * length);
  for (size_t i = 0; i < memory.size(); ++i)
    memory[i] = i * 2654435761U >> 7;
  object = {memory.data(), &memory[aliased ? 0 : length], &memory[2 * length],
            range[0] * range[1] * 2 / 3};
  // A tuned entry needs fewer threads, and the others must do nothing.
  for (thread[1] = 0; thread[1] < range[1]; ++thread[1])
    for (thread[0] = 0; thread[0] < range[0]; ++thread[0])
      reinterpret_cast<void (*)()>(entry)();
  return memory;
}

bool entries_agree(const std::string &name, bool is_flat) {
  void *general = dlsym(RTLD_DEFAULT, name.c_str());
  void *tuned = dlsym(RTLD_DEFAULT, (name + "$tuned").c_str());
  if (!tuned)
    return false;
  for (size_t size : {1, 2, 7, 255, 256, 257, 769, 1024, 2047, 4099}) {
    range = {is_flat ? size : 5, is_flat ? 1 : size};
    for (bool aliased : {false, true})
      if (run(general, aliased) != run(tuned, aliased))
        return false;
  }
  return true;
}

} // namespace

size_t __scythe_global_id(int axis) noexcept { return thread[axis]; }
size_t __scythe_global_size(int axis) noexcept { return range[axis]; }
size_t __scythe_group_id(int) noexcept { return thread[0] / group_size; }
size_t __scythe_local_id(int) noexcept { return thread[0] % group_size; }
const void *__scythe_kernel_object() noexcept { return &object; }

/// Takes the number of dimensions, then the kernels.
int main(int argc, char **argv) {
  int status = 0;
  for (int i = 2; i < argc; ++i) {
    if (!entries_agree(argv[i], *argv[1] == '1')) {
      std::printf("%s has no tuned entry, or a wrong one\n", argv[i]);
      status = 1;
    }
  }
  return status;
}
