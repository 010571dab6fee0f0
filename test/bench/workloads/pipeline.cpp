#include "pipeline.hpp"
#include "sycl_device.hpp"

namespace {

using picture = sycl::buffer<float, 2>;

struct kernels : bench::sycl_buffer_device {
  using sycl_buffer_device::sycl_buffer_device;

  void blur_rows(picture &to, picture &from, std::size_t n) {
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor in(from, handler, sycl::read_only);
      sycl::accessor out(to, handler, sycl::write_only, sycl::no_init);
      handler.parallel_for(sycl::range<2>(n + 2, n), [=](sycl::id<2> i) {
        std::size_t y = i[0], x = i[1];
        out[i] = bench::blur(in[y][x], in[y][x + 1], in[y][x + 2]);
      });
    });
  }

  void blur_columns(picture &to, picture &from, std::size_t n) {
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor in(from, handler, sycl::read_only);
      sycl::accessor out(to, handler, sycl::write_only, sycl::no_init);
      handler.parallel_for(sycl::range<2>(n, n), [=](sycl::id<2> i) {
        std::size_t y = i[0], x = i[1];
        out[i] = bench::blur(in[y][x], in[y + 1][x], in[y + 2][x]);
      });
    });
  }

  void sharpen(picture &to, picture &from, picture &blurred, std::size_t n) {
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor in(from, handler, sycl::read_only);
      sycl::accessor blur(blurred, handler, sycl::read_only);
      sycl::accessor out(to, handler, sycl::write_only, sycl::no_init);
      handler.parallel_for(sycl::range<2>(n, n), [=](sycl::id<2> i) {
        out[i] = bench::sharpen(in[i[0] + 1][i[1] + 1], blur[i]);
      });
    });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_pipeline(kernels({argc, argv})); }
