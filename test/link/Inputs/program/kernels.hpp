#ifndef SCYTHE_TEST_KERNELS_HPP
#define SCYTHE_TEST_KERNELS_HPP

#include "evaluate.hpp"
#include "program.hpp"

#ifdef EACH_FILE_STANDS_ALONE
inline int add_hundred(int x) { return x + 100; }
#else
SYCL_EXTERNAL int add_hundred(int x);
#endif

/// Both files hold a copy of its kernel.
inline int in_both() {
  return evaluate([] { return add_hundred(1); });
}

#endif
