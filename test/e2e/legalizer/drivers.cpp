// What a vendor's driver is known to get wrong is kept from it.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0
// RUN: %{run} %t.O0

#include "against_host.hpp"

#include <algorithm>
#include <array>
#include <cstring>

using namespace test;

namespace {

/// A part of a private array keeps the zeros that it was given.
template <class T>
void check_partial_fills(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    T initialised[64] = {};
    for (word i = 0; i != 16; ++i)
      initialised[i] = T((y + i) % 99);
    return digest(initialised[(x + y) % 64]);
  });
  check_against_host(queue, [](word, word y) {
    T stored[8];
    stored[0] = stored[1] = stored[2] = stored[3] = T(y % 99);
    stored[4] = stored[5] = stored[6] = stored[7] = 0;
    return digest(stored[y % 8]);
  });
  check_against_host(queue, [](word, word y) {
    T filled[16];
    filled[0] = filled[1] = filled[2] = filled[3] = T(y % 99);
    std::memset(filled + 4, 0, (y % 12) * sizeof(T));
    return digest(filled[(y % 12) + 3]);
  });
}

void check_other_fills(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    const word *const pointers[8] = {&x, &y, &x, &y};
    return digest(pointers[y % 8] == nullptr);
  });
  check_against_host(queue, [](word x, word y) {
    unsigned words[8] = {1, 2, 3, unsigned(x), 5, 6, 7, 8};
    std::memset(words + 4, int(x % 3), 4 * sizeof(unsigned));
    return digest(words[y % 8]);
  });
  // No store reaches what is read.
  check_against_host(queue, [](word x, word y) {
    unsigned pairs[6] = {};
    pairs[x % 3 * 2] = y;
    return digest(pairs[(y % 2 * 2) + 1]);
  });
  check_against_host(queue, [](word x, word y) {
    std::uint8_t counts[64] = {};
    ++counts[y % 64];
    return digest(counts[(x + y) % 64]);
  });
  // This one is unrolled, and needs no hiding.
  check_against_host(queue, [](word x, word y) {
    word diagonal[6][6] = {};
    for (word i = 0; i != 6; ++i)
      diagonal[i][i] = y + i;
    for (const auto &row : diagonal)
      for (const word each : row)
        x = digest(x, each);
    return x;
  });
}

/// \p compute takes a work-item's id within its row, and a value that all
/// share.
template <class Compute>
void check_rows(sycl::queue &queue, Compute compute) {
  constexpr unsigned rows = 6, columns = 32;
  sycl::buffer<unsigned, 2> results({rows, columns});
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor out(results, cgh, sycl::write_only);
    cgh.parallel_for(results.get_range(), [=](sycl::item<2> item) {
      out[item] = compute(item[1], item.get_range(0));
    });
  });
  sycl::host_accessor out(results);
  for (unsigned column = 0; column != columns; ++column)
    CHECK_EQ(out[rows - 1][column], unsigned(compute(column, rows)));
}

void check_repeated_bytes(sycl::queue &queue) {
  check_rows(queue, [](word id, word shared) {
    std::uint8_t bytes[8];
    bytes[0] = bytes[6] = id;
    bytes[1] = bytes[2] = bytes[3] = bytes[4] = bytes[5] = shared;
    bytes[7] = id * 3;
    return bytes[id * id % 7];
  });
  check_rows(queue, [](word id, word) {
    std::uint8_t bytes[8];
    bytes[0] = bytes[6] = id;
    for (std::uint8_t *each = bytes + 1; each != bytes + 6; ++each)
      *each = 0;
    bytes[7] = id * 3;
    return bytes[id * id % 7];
  });
}

void check_strides(sycl::queue &queue) {
  check_rows(queue, [](word id, word shared) { return shared << id; });
  check_rows(queue, [](word id, word shared) { return (shared * 9 - id) * 3; });
}

/// \p compute gives an `int` that wraps within a work-group.
template <class Compute>
void check_widened(sycl::queue &queue, Compute compute) {
  constexpr unsigned items = 64;
  sycl::buffer<std::int64_t> results(items);
  const unsigned shared = results.size();
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor out(results, cgh, sycl::write_only);
    cgh.parallel_for(sycl::nd_range<1>(items, items), [=](sycl::nd_item<1> at) {
      out[at.get_local_id()] = compute(at.get_local_id(0), shared);
    });
  });
  sycl::host_accessor out(results);
  for (unsigned id = 0; id != items; ++id)
    CHECK_EQ(out[id], std::int64_t(compute(id, shared)));
}

void check_wrapped_ints(sycl::queue &queue) {
  check_widened(queue,
                [](unsigned id, unsigned) { return int(id + 0x7fffffe5); });
  check_widened(queue, [](unsigned id, unsigned shared) {
    return int(id * (shared << 22));
  });
  check_widened(queue, [](word id, unsigned) { return int(id << 26); });
  check_widened(queue, [](unsigned id, unsigned) {
    return int((id & 0x7fffffff) + 0x7fffffe5);
  });
}

/// All work-items agree on the index.
void check_clamped_index(sycl::queue &queue) {
  constexpr unsigned items = 64, last = 6;
  std::array<int, last + 1> table = {0, 1, 2, 3, 4, 5, 6};
  sycl::buffer<int> source(table);
  sycl::buffer<int> results(items);
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor in(source, cgh, sycl::read_only);
    sycl::accessor out(results, cgh, sycl::write_only);
    cgh.parallel_for(sycl::nd_range<1>(items, 32), [=](sycl::nd_item<1> item) {
      const unsigned lanes = item.get_sub_group().get_local_linear_range();
      out[item.get_global_id()] = in[sycl::min(lanes + 5, last)];
    });
  });
  CHECK_EQ(results.get_host_access()[items - 1], table.back());
}

/// A branch on whether a minimum of 16 bits has reached its bound.
void check_narrow_bounds(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    volatile auto narrow = std::int16_t(y);
    volatile word result = x;
    switch (std::clamp<int>(narrow, 0, 5)) {
    case 3:
      return result + 1;
    case 4:
      return result * 3;
    case 5:
      return result ^ y;
    default:
      return y;
    }
  });
}

/// The least integer is its own negative.
void check_negatives(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    volatile auto source = std::int16_t(x << 15 | y >> 63);
    const std::int16_t first = source, second = source;
    volatile auto negative = std::int16_t(std::int16_t(-first) >> 15);
    volatile auto absolute =
        std::int16_t(std::int16_t(second < 0 ? -second : second) >> 3);
    return digest(negative, absolute);
  });
  check_against_host(queue, [](word x, word y) {
    return digest(std::int64_t(0 - x) >> 63, int(0 - unsigned(y >> 32)) >> 31);
  });
}

/// Neighbours enter a loop at different places, and agree on its count.
void check_two_entries(sycl::queue &queue) {
  constexpr unsigned items = 64;
  sycl::buffer<unsigned> results(items);
  const unsigned shared = results.size();
  const auto compute = [=](unsigned id, volatile unsigned &sum) {
    unsigned left = 3;
    sum = id;
    if (id % 3 == 0)
      goto middle;
    do {
      sum = (sum * 33) + shared;
    middle:
      for (unsigned step = 0; step <= shared % 6; step += 2)
        sum = sum + step;
    } while (left-- != 0);
  };
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor out(results, cgh, sycl::write_only);
    cgh.parallel_for(sycl::nd_range<1>(items, 32), [=](sycl::nd_item<1> item) {
      compute(item.get_global_id(0), out[item.get_global_id()]);
    });
  });
  sycl::host_accessor out(results);
  for (unsigned id = 0; id != items; ++id) {
    unsigned expected = 0;
    compute(id, expected);
    CHECK_EQ(out[id], expected);
  }
}

[[gnu::noinline]] word widened_byte(std::int8_t byte) {
  return byte % 2 != 0 ? (std::uint16_t(byte) * 33U) + (byte * 7) : 0;
}

struct signed_bytes {
  std::int8_t first, second;
  word rest[4];
};

[[gnu::noinline]] word scalar_byte(std::int8_t byte, word other) {
  return byte == -2 ? other / 3 : other;
}

[[gnu::noinline]] word member_byte(signed_bytes bytes) {
  volatile std::uint16_t shifted = std::uint16_t(bytes.second) >> 3;
  return shifted + bytes.rest[1];
}

void check_signed_byte_parameters(sycl::queue &queue) {
  check_against_host(queue, [](word x, word y) {
    return digest(scalar_byte(std::int8_t(x), y), widened_byte(std::int8_t(y)),
                  member_byte({std::int8_t(y), std::int8_t(x), {x, y}}));
  });
}

} // namespace

int main() {
  sycl::queue queue;
  check_partial_fills<word>(queue);
  check_partial_fills<float>(queue);
  check_partial_fills<std::uint8_t>(queue);
  check_other_fills(queue);
  check_repeated_bytes(queue);
  check_strides(queue);
  check_wrapped_ints(queue);
  check_clamped_index(queue);
  check_narrow_bounds(queue);
  check_negatives(queue);
  check_two_entries(queue);
  check_signed_byte_parameters(queue);
}
