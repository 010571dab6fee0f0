// A link that builds this file's kernel fails.

#include "evaluate.hpp"

SYCL_EXTERNAL int defined_nowhere();

int unused() {
  return evaluate([] { return defined_nowhere(); });
}
