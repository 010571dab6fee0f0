// Ids, barriers, shuffles, ballots and local memory. work_items.hip has the
// twins.

#include <sycl/sycl.hpp>

#include <cstddef>
#include <cstdint>

using std::size_t;

/// Stores what query(item) gives.
template <class Name, int Dimensions = 3, class Query>
void store(sycl::queue &queue, void *memory, Query query) {
  auto *out = static_cast<size_t *>(memory);
  queue.parallel_for<Name>(
      sycl::nd_range<Dimensions>(sycl::range<Dimensions>(),
                                 sycl::range<Dimensions>()),
      [=](sycl::nd_item<Dimensions> item) { *out = query(item); });
}

// SYCL's last dimension is HIP's x.
void ids(sycl::queue &queue, void *memory) {
  using item = sycl::nd_item<3>;
  store<class local_id_x>(queue, memory,
                          [](item i) { return i.get_local_id(2); });
  store<class local_id_y>(queue, memory,
                          [](item i) { return i.get_local_id(1); });
  store<class local_id_z>(queue, memory,
                          [](item i) { return i.get_local_id(0); });
  store<class group_id_x>(queue, memory, [](item i) { return i.get_group(2); });
  store<class group_id_y>(queue, memory, [](item i) { return i.get_group(1); });
  store<class group_id_z>(queue, memory, [](item i) { return i.get_group(0); });
  store<class global_id_x>(queue, memory,
                           [](item i) { return i.get_global_id(2); });
  store<class global_id_y>(queue, memory,
                           [](item i) { return i.get_global_id(1); });
  store<class global_id_z>(queue, memory,
                           [](item i) { return i.get_global_id(0); });
  store<class local_size_y>(queue, memory,
                            [](item i) { return i.get_local_range(1); });
  store<class group_count_y>(queue, memory,
                             [](item i) { return i.get_group_range(1); });
  store<class global_size_y>(queue, memory,
                             [](item i) { return i.get_global_range(1); });
}

void sub_group_ids(sycl::queue &queue, void *memory) {
  using item = sycl::nd_item<1>;
  store<class lane_id, 1>(queue, memory, [](item i) {
    return i.get_sub_group().get_local_linear_id();
  });
  store<class wave_id, 1>(queue, memory, [](item i) {
    return i.get_sub_group().get_group_linear_id();
  });
  store<class wave_size, 1>(queue, memory, [](item i) {
    return i.get_sub_group().get_max_local_range()[0];
  });
}

/// Replaces each element by exchange(sub-group, element, argument).
template <class Name, class T, class Exchange>
void update(sycl::queue &queue, T *data, unsigned argument, Exchange exchange) {
  queue.parallel_for<Name>(
      sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> item) {
        T &own = data[item.get_local_id(0)];
        own = exchange(item.get_sub_group(), own, argument);
      });
}

void across_lanes(sycl::queue &queue, int *ints, double *doubles,
                  std::uint64_t *masks, unsigned argument) {
  const auto select = [](sycl::sub_group lanes, auto x, unsigned lane) {
    return sycl::select_from_group(lanes, x, lane);
  };
  update<class shuffle_select>(queue, ints, argument, select);
  update<class shuffle_select_double>(queue, doubles, argument, select);
  update<class shuffle_left>(queue, ints, argument,
                             [](sycl::sub_group lanes, int x, unsigned delta) {
                               return sycl::shift_group_left(lanes, x, delta);
                             });
  update<class shuffle_right>(queue, ints, argument,
                              [](sycl::sub_group lanes, int x, unsigned delta) {
                                return sycl::shift_group_right(lanes, x, delta);
                              });
  update<class shuffle_xor>(queue, ints, argument,
                            [](sycl::sub_group lanes, int x, unsigned mask) {
                              return sycl::permute_group_by_xor(lanes, x, mask);
                            });
  update<class ballot>(
      queue, masks, argument, [](sycl::sub_group lanes, std::uint64_t x, int) {
        std::uint64_t bits = 0;
        sycl::ext::oneapi::group_ballot(lanes, x == 7).extract_bits(bits);
        return bits;
      });
}

/// Passes values to a neighbour through both kinds of memory.
template <class Name, class Barrier>
void pass_on(sycl::handler &cgh, int *data, Barrier barrier) {
  const sycl::local_accessor<int> shared(256, cgh);
  cgh.parallel_for<Name>(sycl::nd_range<1>(256, 256),
                         [=](sycl::nd_item<1> item) {
                           const unsigned self = item.get_local_id(0);
                           data[self] = 1;
                           shared[self] = 2;
                           barrier(item);
                           data[self] = data[self / 2] + shared[self / 2];
                         });
}

void barriers(sycl::handler &cgh, int *data) {
  using item = sycl::nd_item<1>;
  pass_on<class barrier_group>(
      cgh, data, [](item i) { sycl::group_barrier(i.get_group()); });
  pass_on<class barrier_device>(cgh, data, [](item i) {
    sycl::group_barrier(i.get_group(), sycl::memory_scope::device);
  });
  pass_on<class barrier_system>(cgh, data, [](item i) {
    sycl::group_barrier(i.get_group(), sycl::memory_scope::system);
  });
  pass_on<class barrier_wave>(
      cgh, data, [](item i) { sycl::group_barrier(i.get_sub_group()); });
}

/// The wide accesses need the second accessor's alignment to be known.
void local_memory(sycl::handler &cgh, sycl::float4 *data, size_t count) {
  const sycl::local_accessor<char> bytes(count, cgh);
  const sycl::local_accessor<sycl::float4> vectors(count, cgh);
  cgh.parallel_for<class dynamic_lds>(
      sycl::nd_range<1>(count, count), [=](sycl::nd_item<1> item) {
        const unsigned self = item.get_local_id(0);
        vectors[self] = data[self];
        bytes[self] = self + 1;
        sycl::group_barrier(item.get_group());
        data[self] = vectors[bytes[self / 2]];
      });
}
