// A C++20 program may open both sycl and std, and qualify nothing.

// RUN: %{build} -std=c++20 -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

using namespace sycl;
using namespace std;

int main() {
  queue q;
  vector<float> sides(100);
  iota(sides.begin(), sides.end(), 0.0F);
  buffer input(sides);
  buffer<int> total(1);
  buffer<unsigned> bits(1);

  q.submit([&](auto &h) {
    accessor x(input, h, read_only);
    auto sum = reduction(total, h, plus<>(),
                         property::reduction::initialize_to_identity());
    h.parallel_for(range(sides.size()), sum, [=](auto i, auto &partial) {
      partial += min(static_cast<int>(round(sqrt(x[i] * x[i]))), 10);
    });
  });
  q.submit([&](auto &h) {
    accessor x(input, h, read_only);
    accessor out(bits, h, write_only, no_init);
    h.single_task([=] { out[0] = popcount(bit_cast<unsigned>(x[1])); });
  });

  CHECK_EQ(host_accessor(total)[0], 45 + 90 * 10);
  CHECK_EQ(host_accessor(bits)[0], 7);
}
