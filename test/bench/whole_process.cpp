// Runs a program, and reports its wall time and its peak memory. Python cannot:
// a child's peak starts at its parent's size.

#include "workloads/measure.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc < 2)
    bench::fail("usage: whole-process PROGRAM [ARGUMENT...]");
  rusage usage{};
  double seconds = bench::seconds_of([&] {
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, argv[1], nullptr, nullptr, argv + 1, environ) !=
            0 ||
        wait4(child, &status, 0, &usage) != child || status != 0)
      bench::fail(argv[1] + std::string(" failed"));
  });
  bench::report("start", seconds);
  bench::report("start-memory", usage.ru_maxrss * 1024.0);
}
