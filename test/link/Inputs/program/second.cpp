#include "kernels.hpp"

static int local() {
  return evaluate([] { return 2; });
}

int second() {
  return local() + evaluate([] { return 20; }) + in_both();
}
