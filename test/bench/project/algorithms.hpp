// Each algorithm has one kernel, and returns whether its results are right.

#ifndef BENCH_PROJECT_ALGORITHMS_HPP
#define BENCH_PROJECT_ALGORITHMS_HPP

#include "project.hpp"

namespace project {

template <class T, class Formula>
bool transform(sycl::queue &queue) {
  shared_array<T> array(queue, inputs<T>());
  T *x = array.data();
  queue.parallel_for(count, [=](sycl::id<1> i) { x[i] = Formula{}(x[i]); })
      .wait();
  return matches(x, count, [](auto i) { return Formula{}(input<T>(i)); });
}

template <class T, class Formula>
bool accumulate(sycl::queue &queue) {
  std::vector<T> xs = inputs<T>(), ys = xs;
  {
    sycl::buffer<T> from(xs.data(), count), to(ys.data(), count);
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor x(from, handler, sycl::read_only);
      sycl::accessor y(to, handler, sycl::read_write);
      handler.parallel_for(count,
                           [=](sycl::id<1> i) { y[i] += Formula{}(x[i]); });
    });
  }
  return matches(ys.data(), count,
                 [&](auto i) { return xs[i] + Formula{}(xs[i]); });
}

template <class T, class Formula>
bool smooth(sycl::queue &queue) {
  constexpr std::size_t inner = side - 2;
  std::vector<T> xs = inputs<T>(), ys(inner * inner);
  {
    sycl::buffer<T, 2> from(xs.data(), {side, side});
    sycl::buffer<T, 2> to(ys.data(), {inner, inner});
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor x(from, handler, sycl::read_only);
      sycl::accessor y(to, handler, sycl::write_only, sycl::no_init);
      handler.parallel_for(to.get_range(), [=](sycl::item<2> item) {
        std::size_t i = item[0] + 1, j = item[1] + 1;
        y[item] = Formula{}(
            (x[i - 1][j] + x[i + 1][j] + x[i][j - 1] + x[i][j + 1]) / 4);
      });
    });
  }
  return matches(ys.data(), ys.size(), [&](auto i) {
    const T *x = &xs[(i / inner + 1) * side + i % inner + 1];
    return Formula{}((*(x - side) + x[side] + x[-1] + x[1]) / 4);
  });
}

template <class T, class Formula>
bool total(sycl::queue &queue) {
  shared_array<T> array(queue, inputs<T>()), result(queue, {0});
  const T *x = array.data();
  queue
      .parallel_for(sycl::range<1>(count),
                    sycl::reduction(result.data(), sycl::plus<T>()),
                    [=](sycl::id<1> i, auto &sum) { sum += Formula{}(x[i]); })
      .wait();
  return matches(result.data(), 1,
                 [](auto) { return sum_of<T, Formula>(0, count); });
}

template <class T, class Formula>
bool group_totals(sycl::queue &queue) {
  shared_array<T> array(queue, inputs<T>()), result(queue, inputs<T>());
  T *x = array.data(), *sums = result.data();
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<T> partial(group_size, handler);
    handler.parallel_for(
        sycl::nd_range<1>(count, group_size), [=](sycl::nd_item<1> item) {
          std::size_t i = item.get_local_id(0);
          partial[i] = Formula{}(x[item.get_global_id(0)]);
          for (auto step = item.get_local_range(0) / 2; step > 0; step /= 2) {
            sycl::group_barrier(item.get_group());
            if (i < step)
              partial[i] += partial[i + step];
          }
          if (i == 0)
            sums[item.get_group(0)] = partial[0];
        });
  });
  queue.wait();
  return matches(sums, count / group_size, [](auto i) {
    return sum_of<T, Formula>(i * group_size, group_size);
  });
}

template <class T, class Formula>
bool square_matrix(sycl::queue &queue) {
  constexpr std::size_t tile = 8;
  shared_array<T> array(queue, inputs<T>()), result(queue, inputs<T>());
  T *a = array.data(), *c = result.data();
  std::size_t n = side;
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<T, 2> left({tile, tile}, handler);
    sycl::local_accessor<T, 2> right({tile, tile}, handler);
    handler.parallel_for(
        sycl::nd_range<2>({n, n}, {tile, tile}), [=](sycl::nd_item<2> item) {
          std::size_t row = item.get_global_id(0), i = item.get_local_id(0);
          std::size_t column = item.get_global_id(1), j = item.get_local_id(1);
          T sum = 0;
          for (std::size_t start = 0; start < n; start += tile) {
            left[i][j] = a[row * n + start + j];
            right[i][j] = a[(start + i) * n + column];
            sycl::group_barrier(item.get_group());
            for (std::size_t k = 0; k < tile; ++k)
              sum += left[i][k] * right[k][j];
            sycl::group_barrier(item.get_group());
          }
          c[row * n + column] = Formula{}(sum / T(n));
        });
  });
  queue.wait();
  return matches(c, count, [&](auto i) {
    T sum = 0;
    for (std::size_t k = 0; k < n; ++k)
      sum += a[i / n * n + k] * a[k * n + i % n];
    return Formula{}(sum / T(n));
  });
}

template <class T, class Formula>
bool row_totals(sycl::queue &queue) {
  shared_array<T> array(queue, inputs<T>()), result(queue, inputs<T>());
  T *x = array.data(), *sums = result.data();
  std::size_t n = side;
  queue.parallel_for(n, [=](sycl::id<1> row) {
    T sum = 0;
    for (std::size_t k = 0; k < n; ++k)
      sum += Formula{}(x[row * n + k]);
    sums[row] = sum;
  });
  queue.wait();
  return matches(sums, n, [&](auto i) { return sum_of<T, Formula>(i * n, n); });
}

template <class T, class Formula>
bool histogram(sycl::queue &queue) {
  using counter = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                   sycl::memory_scope::device>;
  constexpr int size = 16;
  shared_array<T> array(queue, inputs<T>());
  shared_array<int> result(queue, std::vector<int>(size));
  const T *x = array.data();
  int *bins = result.data();
  queue.parallel_for(
      sycl::nd_range<1>(count, group_size), [=](sycl::nd_item<1> item) {
        int bin = int(Formula{}(x[item.get_global_id(0)]) * size);
        counter(bins[sycl::clamp(bin, 0, size - 1)]).fetch_add(1);
      });
  queue.wait();
  // Rounding may move a value to the next bin, so only the mean is certain.
  T items = 0, sum = 0;
  for (int bin = 0; bin < size; ++bin) {
    items += T(bins[bin]);
    sum += T(bins[bin]) * (T(bin) + T(0.5)) / size;
  }
  return items == count &&
         std::abs(sum - sum_of<T, Formula>(0, count)) < items / size;
}

template <class T, class Formula>
bool running_totals(sycl::queue &queue) {
  shared_array<T> array(queue, inputs<T>());
  T *x = array.data();
  queue.parallel_for(sycl::nd_range<1>(count, group_size),
                     [=](sycl::nd_item<1> item) {
                       std::size_t i = item.get_global_id(0);
                       x[i] = sycl::inclusive_scan_over_group(
                           item.get_group(), Formula{}(x[i]), sycl::plus<T>());
                     });
  queue.wait();
  return matches(x, count, [](auto i) {
    return sum_of<T, Formula>(i - i % group_size, i % group_size + 1);
  });
}

template <class T, class Formula>
bool mirror(sycl::queue &queue) {
  shared_array<T> array(queue, inputs<T>()), result(queue, inputs<T>());
  T *x = array.data(), *y = result.data();
  int n = count - 3;
  queue.parallel_for(sycl::nd_range<1>(count, group_size),
                     [=](sycl::nd_item<1> item) {
                       int i = int(item.get_global_id(0));
                       if (i < n)
                         y[i] = Formula{}(x[n - 1 - i]);
                     });
  queue.wait();
  return matches(y, n, [&](auto i) { return Formula{}(x[n - 1 - i]); });
}

} // namespace project

#endif
