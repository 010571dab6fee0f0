// A table is valid SPIR-V, however many of its elements differ in their type.
// REQUIRES: spirv-val
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -O2 -c %s -o kernels.o
// RUN: %sycl_inspect kernels.o --extract .
// RUN: spirv-val *.spv

#include <sycl/sycl.hpp>

/// Clang gives one that ends in zeros a type of its own.
struct row {
  int values[12];
};

struct table {
  row rows[17000] = {};

  constexpr table() {
    for (int i = 0; i != std::size(rows); ++i)
      rows[i] = {{i}};
  }
};

constexpr table numbers;

void look_up(sycl::queue &queue, int *data) {
  queue.single_task([=] { *data = numbers.rows[*data].values[0]; });
}
