#include "kernels.hpp"

static int local() {
  return evaluate([] { return 1; });
}

int first() { return local() + in_both(); }
