// Part of the stand-in driver. A program that imports it unloads it last.

#include "fake_driver.hpp"

#include <cstdio>

[[gnu::destructor]] static void report() {
  std::printf("%zu calls of the driver at exit\n",
              fake_driver::state().calls.size());
  std::fflush(stdout);
}
