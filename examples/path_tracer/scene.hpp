// What is drawn: a ring of coloured spheres round three large ones, on a tiled
// floor in the evening sun.

#ifndef PATH_TRACER_SCENE_HPP
#define PATH_TRACER_SCENE_HPP

#include "vec3.hpp"

inline constexpr float two_pi = 6.2831853f;

enum class material { matte, glossy, metal, glass };

struct sphere {
  vec3 centre;
  float radius;
  vec3 colour;
  material surface;
};

struct scene {
  static constexpr int ring_size = 15;

  sphere spheres[3 + ring_size];
  vec3 to_sun;
  vec3 sunlight;
  vec3 eye;
  vec3 look_at;
};

inline vec3 rainbow(float angle) {
  auto channel = [=](float phase) {
    float level = 0.5f + 0.46f * sycl::cos(angle - phase * two_pi);
    return level * level;
  };
  return {channel(0), channel(1.0f / 3), channel(2.0f / 3)};
}

inline scene make_scene() {
  scene world{{{{0.1f, 1, 1.1f}, 1, {0.96f, 0.99f, 1}, material::glass},
               {{-1.6f, 1.1f, -0.7f}, 1.1f, {1, 0.72f, 0.3f}, material::metal},
               {{1.7f, 1, -0.8f}, 1, {0.9f, 0.9f, 0.93f}, material::metal}},
              /*to_sun=*/normalize({-0.75f, 0.5f, 0.3f}),
              /*sunlight=*/{1.9f, 1.5f, 1.05f},
              /*eye=*/{0, 2.5f, 10.8f},
              /*look_at=*/{0, 0.65f, 0.6f}};
  for (int i = 0; i < scene::ring_size; ++i) {
    float angle = two_pi * static_cast<float>(i) / scene::ring_size;
    vec3 centre{3.6f * sycl::cos(angle), 0.42f, 3.6f * sycl::sin(angle)};
    world.spheres[3 + i] = {centre, centre.y, rainbow(angle - 1),
                            material::glossy};
  }
  return world;
}

inline vec3 sky(vec3 direction) {
  float height = sycl::sqrt(sycl::fmax(direction.y, 0.0f));
  return mix({0.9f, 0.68f, 0.55f}, {0.1f, 0.22f, 0.55f}, height);
}

inline vec3 floor_colour(vec3 point) {
  auto tile = static_cast<int>(sycl::floor(point.x * 0.6f + point.z * 0.4f) +
                               sycl::floor(point.z * 0.6f - point.x * 0.4f));
  // The pattern fades with distance, before it gets finer than a pixel.
  float contrast = 0.5f / (1 + dot(point, point) / 300);
  return mix({0.17f, 0.18f, 0.21f}, {0.6f, 0.58f, 0.55f},
             tile % 2 == 0 ? 0.5f + contrast : 0.5f - contrast);
}

#endif
