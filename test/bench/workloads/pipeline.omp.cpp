#include "pipeline.hpp"
#include "openmp_device.hpp"

namespace {

template <class Pixel>
void draw(float *out, std::size_t rows, std::size_t columns, Pixel pixel) {
#pragma omp parallel for firstprivate(pixel)
  for (std::size_t y = 0; y < rows; ++y)
#pragma omp simd
    for (std::size_t x = 0; x < columns; ++x)
      out[y * columns + x] = pixel(y, x);
}

struct kernels : bench::openmp_device {
  using openmp_device::openmp_device;

  static void blur_rows(float *out, const float *in, std::size_t n) {
    draw(out, n + 2, n, [=](std::size_t y, std::size_t x) {
      std::size_t i = y * (n + 2) + x;
      return bench::blur(in[i], in[i + 1], in[i + 2]);
    });
  }
  static void blur_columns(float *out, const float *in, std::size_t n) {
    draw(out, n, n, [=](std::size_t y, std::size_t x) {
      std::size_t i = y * n + x;
      return bench::blur(in[i], in[i + n], in[i + 2 * n]);
    });
  }
  static void sharpen(float *out, const float *in, const float *blur,
                      std::size_t n) {
    draw(out, n, n, [=](std::size_t y, std::size_t x) {
      return bench::sharpen(in[(y + 1) * (n + 2) + x + 1], blur[y * n + x]);
    });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_pipeline(kernels({argc, argv})); }
