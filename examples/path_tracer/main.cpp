// A path tracer: one work-item for each pixel.
//
//   path_tracer [PICTURE.png [PATHS-PER-PIXEL]]

#include "png.hpp"
#include "tracer.hpp"

#include <sycl/sycl.hpp>

#include <charconv>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int width = 960;
constexpr int height = 540;

/// Rolls off the highlights as film does, then corrects for the display.
std::uint8_t develop(float light) {
  float level = light * (2.51f * light + 0.03f) /
                (light * (2.43f * light + 0.59f) + 0.14f);
  return static_cast<std::uint8_t>(255 * sycl::sqrt(sycl::fmin(level, 1.0f)));
}

pixel render_pixel(const scene &world, int row, int column, int paths) {
  random_source random(row * width + column);
  vec3 sum{};
  for (int path = 0; path < paths; ++path) {
    float x = static_cast<float>(column) + random.uniform();
    float y = static_cast<float>(row) + random.uniform();
    ray r = camera_ray(world, (2 * x - width) / height, 1 - 2 * y / height);
    sum = sum + trace(world, r, random);
  }
  constexpr float exposure = 0.7f;
  vec3 light = sum * (exposure / static_cast<float>(paths));
  return {develop(light.x), develop(light.y), develop(light.z)};
}

std::vector<pixel> render(sycl::queue &queue, const scene &world, int paths) {
  std::vector<pixel> pixels(width * height);
  {
    // Each buffer waits for the kernel when it is destroyed, and the picture's
    // copies the result back.
    sycl::buffer<scene> input(&world, sycl::range<1>(1));
    sycl::buffer<pixel, 2> picture(pixels.data(), {height, width});
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor in(input, handler, sycl::read_only);
      sycl::accessor out(picture, handler, sycl::write_only, sycl::no_init);
      handler.parallel_for(picture.get_range(), [=](sycl::id<2> at) {
        out[at] = render_pixel(in[0], at[0], at[1], paths);
      });
    });
  }
  return pixels;
}

int parse_paths(const std::string &text) {
  int paths = 0;
  const char *end = text.data() + text.size();
  if (std::from_chars(text.data(), end, paths).ptr != end || paths < 1)
    throw std::invalid_argument(
        "paths per pixel must be a positive number, not '" + text + "'");
  return paths;
}

} // namespace

int main(int argc, char **argv) try {
  sycl::queue queue;
  sycl::device device = queue.get_device();
  std::string file = argc > 1 ? argv[1] : "demo.png";
  int default_paths = device.is_gpu() ? 1024 : 16;
  int paths = argc > 2 ? parse_paths(argv[2]) : default_paths;
  scene world = make_scene();

  // The first launch loads the kernel, and some drivers compile it then.
  render(queue, world, 1);
  auto start = std::chrono::steady_clock::now();
  std::vector<pixel> pixels = render(queue, world, paths);
  std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  write_png(file, pixels, width);
  std::printf("Device:  %s\n",
              device.get_info<sycl::info::device::name>().c_str());
  std::printf("Traced:  %d x %d pixels, %d paths each, in %.2f s "
              "(%.1f million paths a second)\n",
              width, height, paths, time.count(),
              1e-6 * width * height * paths / time.count());
  std::printf("Picture: %s\n", file.c_str());
} catch (const std::exception &error) {
  std::fprintf(stderr, "path_tracer: %s\n", error.what());
  return 1;
}
