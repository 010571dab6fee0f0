// One of the two programs that warm the cache.

#include <sycl/sycl.hpp>

#include <array>

int main() {
  sycl::queue queue;
  std::array<int, 64> squares{};
  {
    sycl::buffer<int> buffer(squares.data(), squares.size());
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor square(buffer, handler, sycl::write_only);
      handler.parallel_for(squares.size(),
                           [=](sycl::id<1> i) { square[i] = int(i * i); });
    });
  }
  return squares[7] == 49 ? 0 : 1;
}
