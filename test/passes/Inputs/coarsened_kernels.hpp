// What coarsened_kernels.cpp shares with the program that runs it.

#ifndef SCYTHE_TEST_COARSENED_KERNELS_HPP
#define SCYTHE_TEST_COARSENED_KERNELS_HPP

#include <sycl/detail/primitives.hpp>

struct captures {
  unsigned *data;
  unsigned *other;
  const unsigned *input;
  size_t limit;
};

#endif
